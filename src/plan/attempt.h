/* The search for a route at one effort and for one objective, under the strictest rules that have
 * one. */
#ifndef JC_PLAN_ATTEMPT_H
#define JC_PLAN_ATTEMPT_H

#include "graph/task.h"

struct jc_attempt {
    enum jc_status status;
    struct jc_path path; /* The caller releases it. */
    uint32_t proved;     /* The jumps that the search itself has proved, if any. */
    unsigned relaxed;    /* The rules of the path, or the last that were tried. */
    unsigned ruled_out;  /* So many of the strictest rules are proved to have no route. */
};

/* What an earlier attempt at the same request came to saves work. The plot's rules are unused. */
struct jc_attempt jc_attempt(const struct jc_query *plot, const struct jc_request *request,
                             enum jc_effort effort, enum jc_objective objective,
                             const struct jc_attempt *earlier);

/* Whether such an attempt does all that one at `quick` does, and so cannot come out worse. */
bool jc_attempt_covers_quick(const struct jc_request *request);

#endif
