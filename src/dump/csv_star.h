/* What one row of a table says of a star, and of how the table writes its numbers. */
#ifndef JC_DUMP_CSV_STAR_H
#define JC_DUMP_CSV_STAR_H

#include "dump/csv_header.h"
#include "events/sink.h"

/* Set the first four, and zero the rest. */
struct jc_csv_star {
    const struct jc_csv_header *header;
    const struct jc_csv_row *row;
    char decimal_mark;
    uint16_t today;

    const char *misfit;        /* A cell that is a number only under the other decimal mark. */
    const char *strange_class; /* A cell that should have been a star's class. */
};

JC_MUST_USE enum jc_reject jc_csv_star_read(struct jc_csv_star *star, struct jc_report *report);

/* What rows show of a table's decimal mark. Zero it first. */
struct jc_mark_evidence {
    char proved;           /* The mark, or 0. */
    char doubted;          /* The mark in `doubtful`, or 0. */
    char doubtful[16];     /* The first number such as 25,900, which either mark can read. */
    bool has_whole;        /* Some coordinate has no mark at all. */
    bool has_odd_fraction; /* Some doubtful number is no coordinate as the game gives them. */
};

void jc_csv_star_weigh(const struct jc_csv_header *header, const struct jc_csv_row *row,
                       struct jc_mark_evidence *evidence);

/* The decimal mark, or 0 where that would be a guess. */
char jc_mark_decide(const struct jc_mark_evidence *evidence, char delimiter);

#endif
