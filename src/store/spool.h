/* The first half of an import: reports are spooled in any order, and then come back as changes,
 * one system at a time. Its memory does not grow with their number. */
#ifndef JC_STORE_SPOOL_H
#define JC_STORE_SPOOL_H

#include "base/progress.h"
#include "galaxy/merge.h"
#include "view/delta.h"
#include "view/view.h"

/* Of systems, by what all their reports together did. */
struct jc_import_counts {
    uint64_t added, changed, unchanged;
    uint64_t no_position; /* Of reports, for systems that nothing places. */
    uint64_t misplaced;   /* Of reports with no id64, whose procedural name is known elsewhere. */

    uint64_t known;        /* That the base had. */
    uint64_t contradicted; /* Of those. */
    uint64_t duplicated;   /* New or misplaced, with the name of one that it had. */
};

/* Where the changes go. The report is NULL unless the change alone would not tell what it said. See
 * jc_builder_settle(). */
struct jc_change_taker {
    enum jc_status (*take)(void *context, const struct jc_delta *delta,
                           const struct jc_report *report, struct jc_error *err);
    enum jc_status (*settle)(void *context, uint64_t key, struct jc_error *err);
    void *context;
};

struct jc_spool;

/* Its nameless files go in the borrowed `dir`. */
JC_MUST_USE enum jc_status jc_spool_open(const char *dir, struct jc_spool **out,
                                         struct jc_error *err);

/* Accepts NULL. */
void jc_spool_close(struct jc_spool *spool);

/* A system's reports are merged in the order given, but those with no position last. */
JC_MUST_USE enum jc_status jc_spool_add(struct jc_spool *spool, const struct jc_report *report,
                                        struct jc_error *err);

/* Merges everything with the base, once, and hands over each change. The progress may be NULL. */
JC_MUST_USE enum jc_status jc_spool_merge(struct jc_spool *spool, const struct jc_view *base,
                                          struct jc_change_taker taker,
                                          const struct jc_progress *progress,
                                          struct jc_import_counts *counts, struct jc_error *err);

#endif
