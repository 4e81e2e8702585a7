/* A run of a path's jumps as a problem of its own, so that any search can plan it again. */
#ifndef JC_PLAN_SECTION_H
#define JC_PLAN_SECTION_H

#include "graph/task.h"

/* It points into itself, so it is not to be copied. */
struct jc_section {
    size_t first; /* A step of the whole path. */
    struct jc_request request;
    struct jc_rules rules;
    struct jc_query query;
    struct jc_path path; /* At first, the whole path's own steps. */
};

/* No stop may lie between the two steps.
 * The ship sets out as it does in the whole path, and may inject no more than it does there.
 * Close the section even after a failure. */
JC_MUST_USE enum jc_status jc_section_open(struct jc_section *section, const struct jc_query *query,
                                           const struct jc_path *whole, size_t first, size_t last);

/* From that step to a new end instead, with all the injections that are left. Its path is empty. */
void jc_section_branch(struct jc_section *section, const struct jc_query *query,
                       const struct jc_path *whole, size_t first, const struct jc_node *end);
void jc_section_close(struct jc_section *section);

/* Puts a stretch in place of the whole path's steps from first to last, if that can then be flown,
 * and for less. Earlier steps keep their numbers. */
JC_MUST_USE enum jc_status jc_splice(const struct jc_query *query, struct jc_path *whole,
                                     size_t first, size_t last, const struct jc_path *stretch);

/* Puts a branch's path in place of all that follows its first step. */
JC_MUST_USE enum jc_status jc_section_graft(const struct jc_section *section,
                                            const struct jc_query *query, struct jc_path *whole);

#endif
