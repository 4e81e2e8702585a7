/* Best-first search over real flights, with every option of a request: A*, its greedier kin, and
 * with no greed breadth-first search.
 *
 * More fuel is not always better, since a light ship jumps farther. So the tank is divided into
 * grades, and a system keeps the cheapest and the fullest flight of each. A pass that finds nothing
 * is repeated with finer grades. */
#ifndef JC_SEARCH_ASTAR_H
#define JC_SEARCH_ASTAR_H

#include "graph/trial.h"

/* So much greed that the cost so far only breaks ties. */
#define JC_SHEER_GREED 1000.0

/* Just enough to see progress in an ordinary jump, with some to spare. */
double jc_steady_greed(const struct jc_rules *rules);

struct jc_order {
    /* Flights are taken by their cost so far plus this many times an estimate of the rest. That
     * never overestimates, so up to 1 a fixed range gets the best route there is. */
    double greed;
    bool polish; /* Having found a path, go on to finer grades for a better one. */
    bool hasty;  /* The first pass does not come back to a system for the sake of more fuel. */
    uint64_t most_work;

    bool finished, wants_more_work; /* Set by the search. The first: no limit ended it. */
};

/* Fills the path or, if it holds one, replaces that by a better one if it can. Fails, only with an
 * empty path, with JC_E_NO_ROUTE if every flight was tried, or with JC_E_GAVE_UP; or as a view
 * does. */
JC_MUST_USE enum jc_status jc_best_first(const struct jc_search *search, struct jc_order *order,
                                         struct jc_path *path);

#endif
