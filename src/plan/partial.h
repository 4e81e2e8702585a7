/* How far a ship gets where there is no route, and how far it can go and still come back. */
#ifndef JC_PLAN_PARTIAL_H
#define JC_PLAN_PARTIAL_H

#include "model/route.h"
#include "plan/trials.h"
#include "view/view.h"

/* The searches are bounded, so a ship might get farther. None gets as far as the end. */
struct jc_gap {
    size_t stop;        /* The first that was not reached; 0 if no gap was found. */
    uint64_t from_id64; /* The system nearest to that stop which was. */
    uint64_t to_id64;   /* The next known system that is nearer still, barred or not. */
};

struct jc_partial {
    struct jc_gap gap;
    struct jc_request request; /* The stops that are passed, and the end. It borrows the lists. */
    struct jc_route route;     /* From its end a route back to the start was found, on the fuel and
                                  injections left. It may have no jumps. */
};

/* For a request that has no route. The caller frees route.hops, which is NULL if the time ran out
 * first. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_partial_find(const struct jc_view *view,
                                           const struct jc_request *request,
                                           struct jc_trials *trials, struct jc_partial *partial,
                                           struct jc_error *err);

#endif
