/* A run of a path's jumps as a problem of its own, so that any search can plan it again. */
#ifndef JC_PLAN_SECTION_H
#define JC_PLAN_SECTION_H

#include "graph/task.h"

/* It points into itself, so it is not to be copied. */
struct jc_section {
    size_t first, last; /* Steps of the whole path, with no stop between them. */
    struct jc_request request;
    struct jc_rules rules;
    struct jc_query query;
    struct jc_path path; /* At first, the whole path's own steps. */
};

/* The ship sets out as it does in the whole path, and may inject no more than it does there.
 * Close the section even after a failure. */
JC_MUST_USE enum jc_status jc_section_open(struct jc_section *section, const struct jc_query *query,
                                           const struct jc_path *whole, size_t first, size_t last);
void jc_section_close(struct jc_section *section);

/* Puts the section's path into the whole, if that can then be flown, and for less. Steps before
 * the section keep their numbers. */
JC_MUST_USE enum jc_status jc_section_splice(const struct jc_section *section,
                                             const struct jc_query *query, struct jc_path *whole);

#endif
