/* Where a pilot is, and with what, by the journal folder. */
#ifndef JC_JOURNAL_PILOT_H
#define JC_JOURNAL_PILOT_H

#include "base/array.h"
#include "galaxy/report.h"
#include "pilot/roster.h"

/* How many of the latest journals are read at least, and at most. */
enum { JC_PILOT_JOURNALS_MIN = 8, JC_PILOT_JOURNALS_MAX = 256 };

struct jc_pilot_query {
    const char *dir;
    const char *commander;        /* As jc_roster_find() takes it. */
    bool wants_carrier;           /* Rather than the ship, */
    enum jc_carrier_kind carrier; /* and which. */
};

struct jc_pilot {
    struct jc_roster roster;
    struct jc_commander *commander;
    bool is_jumping; /* Whoever played last has yet to arrive, though the fuel may be burnt. */

    /* What those journals and the plotted route say of systems. */
    JC_ARRAY(struct jc_report) reports;

    struct jc_supplies journal_supplies; /* The commander's, without what Status.json says. */
};

/* Reads as few of the latest journals as will do. A folder that has none, or none of that
 * commander, is JC_E_INPUT. Release the pilot even after a failure. */
JC_MUST_USE enum jc_status jc_pilot_read(struct jc_pilot *pilot, const struct jc_pilot_query *query,
                                         struct jc_error *err);
void jc_pilot_release(struct jc_pilot *pilot);

/* Brings a pilot who has been read up to date, with the whole lines that the newest journal has
 * gained from *offset on, and moves that past them. It empties the reports. JC_E_NOT_FOUND means
 * that the journal does not go on from there. After any failure, read the pilot afresh. */
JC_MUST_USE enum jc_status jc_pilot_read_on(struct jc_pilot *pilot,
                                            const struct jc_pilot_query *query, const char *name,
                                            uint64_t *offset, struct jc_error *err);

/* Reads a system as struct jc_whereabouts holds it. If it has a position there, it is added to the
 * reports as of today; otherwise it gets that of its boxel. Fails with JC_E_INPUT. */
JC_MUST_USE enum jc_status jc_pilot_locate(struct jc_pilot *pilot, const json_t *held,
                                           struct jc_system *system, struct jc_error *err);

/* Gets each event, with its text, which is padded as jc_scanner_init() asks. */
typedef enum jc_status jc_event_visitor(void *context, const struct jc_pilot_event *event,
                                        const char *text, struct jc_error *err);

JC_MUST_USE enum jc_status jc_journal_replay(const char *dir, const char *name,
                                             jc_event_visitor *visit, void *context,
                                             struct jc_error *err);

#endif
