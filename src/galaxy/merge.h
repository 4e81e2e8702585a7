/* The merge rules: how a report changes what is known. Feed, journal and import all come here. */
#ifndef JC_GALAXY_MERGE_H
#define JC_GALAXY_MERGE_H

#include "galaxy/report.h"

enum jc_merged {
    JC_MERGED_UNCHANGED,
    JC_MERGED_CHANGED,
    JC_MERGED_DISPUTED, /* Changed, by a contradiction. */
    JC_MERGED_ADDED,
    JC_MERGED_NO_POSITION, /* The system is unknown, and the report cannot found it. */
};

static inline bool jc_merged_is_change(enum jc_merged merged)
{
    return merged != JC_MERGED_UNCHANGED && merged != JC_MERGED_NO_POSITION;
}

/* Merges the report into *system, which holds a record if *known. Adding one sets *known. A
 * report under a stand-in address may be merged into the real system at its place. */
enum jc_merged jc_merge(struct jc_system *system, bool *known, const struct jc_report *report);

/* Whether it denies a position, class or name about which there is no doubt. */
bool jc_merge_contradicts(const struct jc_system *system, const struct jc_report *report);

/* A real system takes what it lacks from the stand-in at its place, which is marked removed. */
void jc_merge_stand_in(struct jc_system *real, struct jc_system *stand_in);

/* The dump's report that turned `before`, which may be NULL, into `after`. It lets an import's
 * result be merged again, into a record that the feed has changed meanwhile. */
void jc_merge_difference(const struct jc_system *before, const struct jc_system *after,
                         struct jc_report *report);

#endif
