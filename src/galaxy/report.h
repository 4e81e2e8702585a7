/* What one message, journal event or dump record says about one system. */
#ifndef JC_GALAXY_REPORT_H
#define JC_GALAXY_REPORT_H

#include "galaxy/source.h"
#include "galaxy/system.h"

/* Why a message or record was not used. */
enum jc_reject {
    JC_REJECT_NONE,
    JC_REJECT_TOO_LARGE,
    JC_REJECT_BAD_COMPRESSION,
    JC_REJECT_BAD_JSON,
    JC_REJECT_BAD_RECORD, /* Well-formed, but not shaped like its kind. */
    JC_REJECT_BAD_ID64,
    JC_REJECT_BAD_NAME,
    JC_REJECT_BAD_POSITION,
    JC_REJECT_BAD_DATE,
    JC_REJECT_OUTSIDE_BOXEL,
    JC_REJECT_WRONG_SYSTEM, /* Its names contradict its id64. */
    JC_REJECT_UNKNOWN_SCHEMA,
    JC_REJECT_GAME_VERSION,
    JC_REJECT_NO_POSITION, /* It cannot place a system that we do not know. */
    JC_REJECT_BLOCKED,
    JC_REJECT_COUNT,
};

/* The key under which it is counted, such as "bad_json". */
const char *jc_reject_name(enum jc_reject reason);

/* The values are stored. */
enum jc_report_flag {
    JC_REPORT_FROM_DUMP = 1 << 0, /* Otherwise from the feed or a journal. */
    JC_REPORT_HAS_POSITION = 1 << 1,
    JC_REPORT_LISTS_STARS = 1 << 2, /* Its companions are all that there are. */
    JC_REPORT_STATES_PERMIT = 1 << 3,
    JC_REPORT_FIRST_HAND = 1 << 4,  /* A pilot's own, for that pilot's routes alone. */
    JC_REPORT_UNADDRESSED = 1 << 5, /* Its id64 was worked out, or made up. */
};

/* The system's JC_WEAK_ flags rank its facts. An unknown class and an empty name say nothing. */
struct jc_report {
    struct jc_system system;
    unsigned flags;
    uint16_t program;               /* See jc_source_program(). */
    uint16_t body;                  /* For a scan, a hash of which body it is; otherwise 0. */
    const struct jc_source *source; /* Borrowed, for the log. May be NULL. */
};

/* Whether it needs no second source. */
static inline bool jc_report_is_trusted(const struct jc_report *report)
{
    return (report->flags & (JC_REPORT_FROM_DUMP | JC_REPORT_FIRST_HAND)) != 0;
}

/* Only an import can tell whether such a system is known under its real address. */
static inline bool jc_report_has_made_up_address(const struct jc_report *report)
{
    return (report->flags & JC_REPORT_UNADDRESSED) != 0 &&
           jc_id64_is_stand_in(report->system.star.id64);
}

/* Starts a report that says nothing yet. The day must be no later than today. */
JC_MUST_USE enum jc_reject jc_report_init(struct jc_report *report, uint64_t id64, uint16_t day,
                                          unsigned flags);

/* The same for a system that came with no address, setting its position and name too. It gets
 * the address that its name implies, or else a stand-in. */
JC_MUST_USE enum jc_reject jc_report_init_unaddressed(struct jc_report *report, struct jc_point at,
                                                      const char *name, size_t name_length,
                                                      uint16_t day, unsigned flags);

JC_MUST_USE enum jc_reject jc_report_set_position(struct jc_report *report, struct jc_point at);
JC_MUST_USE enum jc_reject jc_report_set_name(struct jc_report *report, const char *text,
                                              size_t length);

/* The star at no distance is the arrival star. Another is left out if it is of no use, or at no
 * sane distance. */
void jc_report_add_star(struct jc_report *report, uint8_t star_class, double distance_ls);

#endif
