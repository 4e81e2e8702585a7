/* Finding the systems of an import that are known already, but somewhere else. */
#ifndef JC_STORE_NAMESAKES_H
#define JC_STORE_NAMESAKES_H

#include "base/batch.h"
#include "galaxy/report.h"
#include "view/view.h"

/* A zeroed one is ready. */
struct jc_namesakes {
    /* Hashes of the procedural names that came with no id64 and do not fit their place. Each
     * record is a byte, which is set once a system with an address has that name. */
    struct jc_batch misfits;
    bool is_sorted;
    uint64_t samples[2]; /* Taken of real addresses, and of stand-ins. */
};

enum jc_namesake {
    JC_NAMESAKE_NONE,
    JC_NAMESAKE_DUPLICATE, /* Some names are shared, so it may be right. */
    JC_NAMESAKE_MISPLACED, /* A procedural name is not, and there was no id64 to say otherwise. */
};

void jc_namesakes_release(struct jc_namesakes *namesakes);

/* First show it every report, then every system that has an address. False when memory is short. */
JC_MUST_USE bool jc_namesakes_note_report(struct jc_namesakes *namesakes,
                                          const struct jc_report *report);
JC_MUST_USE bool jc_namesakes_note_system(struct jc_namesakes *namesakes,
                                          const struct jc_system *system);

/* For a system that would be new to the base. Duplicates are looked for only in a sample. */
JC_MUST_USE enum jc_status jc_namesakes_find(struct jc_namesakes *namesakes,
                                             const struct jc_view *base,
                                             const struct jc_system *system, bool came_unaddressed,
                                             enum jc_namesake *found, struct jc_error *err);

#endif
