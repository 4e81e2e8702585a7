/* One JSON record of a file: the members that matter in any format, and which format they show.
 * The systems and bodies of Spansh's and EDSM's dumps become reports here. */
#ifndef JC_DUMP_RECORD_H
#define JC_DUMP_RECORD_H

#include "events/sink.h"
#include "input/scanner.h"

enum jc_record_kind {
    JC_RECORD_UNKNOWN,
    JC_RECORD_SPANSH_GALAXY,
    JC_RECORD_SPANSH_SYSTEM,
    JC_RECORD_EDSM_SYSTEM,
    JC_RECORD_EDSM_API,
    JC_RECORD_EDSM_BODY,
    JC_RECORD_ENVELOPE,
    JC_RECORD_EVENT,
    JC_RECORD_EXPORTED,
};

struct jc_body {
    struct jc_token type, sub_type, distance_ls;
    bool is_main;
};

/* What a list of bodies comes to. */
struct jc_stars {
    uint32_t companion_ls[JC_COMPANIONS];
    uint8_t main_class;
    uint8_t class_at_arrival; /* Of a star at no distance that is not marked as the main one. */
    bool has_main, has_any;
};

/* The tokens point into the scanner's text. */
struct jc_record {
    enum jc_record_kind kind;
    struct jc_token id64, name, date, update_time, main_star, needs_permit;
    double x, y, z; /* If it has coords; NaN for one that is no number. */
    struct jc_stars stars;
    struct jc_token system_id64; /* With `body`, if the record is itself a body. */
    struct jc_body body;
    bool has_coords, has_bodies, has_edsm_id, has_primary_star, has_schema, has_event, has_x;
};

/* Scans one value. The record means nothing if the scanner then has a fault. */
void jc_record_scan(struct jc_scanner *scanner, struct jc_record *record);

/* Reports a system, or a body that is a star. */
JC_MUST_USE enum jc_status jc_record_report(const struct jc_record *record, uint16_t today,
                                            const struct jc_sink *sink, uint64_t line,
                                            struct jc_error *err);

#endif
