/* A system as the lines of each export format. These spell by hand what wire/system.h builds with
 * jansson, for speed; tests hold the two to the same bytes. */
#ifndef JC_EXPORT_LINES_H
#define JC_EXPORT_LINES_H

#include "galaxy/system.h"

/* The most that one system takes in any format: four rows, each with an escaped name. */
enum { JC_LINES_MAX_BYTES = 8 << 10 };

/* What the lines of one export remember. A zeroed one is ready. */
struct jc_speller {
    bool for_spreadsheet;
    bool never_quotes; /* For CSV that is only hashed. */
    uint64_t rows;

    struct jc_box near; /* Around the last system. */
    bool knows_near, locks_near;
    struct jc_spelled_day {
        uint16_t day;
        char date[sizeof "2026-08-30" - 1];
    } days[4096]; /* Filled as they are met. The game is about that many days old. */
};

/* Returns the end of what it wrote, or NULL if the name is not UTF-8 or memory is short. */
typedef char *jc_line_writer(char *out, const struct jc_system *system, struct jc_speller *speller);

jc_line_writer jc_put_jsonl, jc_put_csv, jc_put_spansh, jc_put_edlrr;

#define JC_CSV_HEADER                                                                  \
    "id64,name,x,y,z,class,scoopable,companion_ls,neutron_ls,dwarf_ls,permit,updated," \
    "unconfirmed,pinned,disputed,one_source\n"
#define JC_EDLRR_HEADER "id,star_type,system,body,mult,distance,x,y,z\n"

#endif
