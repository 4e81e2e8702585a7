/* Best-first search over real states, with every option of a request: A*, weighted A*, and with no
 * greediness Dijkstra's algorithm. A label is expanded a slice at a time.
 *
 * More fuel is not always better, since a light ship jumps farther. So the tank is divided into
 * bands, and a system keeps the cheapest and the fullest label of each. A pass that finds nothing
 * is repeated with finer bands. */
#ifndef JC_SEARCH_ASTAR_H
#define JC_SEARCH_ASTAR_H

#include "graph/task.h"

/* So much that the cost so far only breaks ties. */
#define JC_SHEER_GREEDINESS 1000.0

/* Just enough to see progress in a plain jump, with some to spare. */
double jc_steady_greediness(const struct jc_rules *rules);

struct jc_astar {
    /* Labels are taken by their cost so far plus this many times a lower bound on the rest. So up
     * to 1, a fixed range gets the best route there is. */
    double greediness;
    uint64_t most_work;
    bool refines;        /* Having found a path, go on to finer bands for a better one. */
    bool skips_revisits; /* The first pass does not come back to a system for more fuel. */

    /* May be NULL. If no route is found, this empty path gets the way that came nearest to the
     * end. The caller releases it. */
    struct jc_path *nearest;

    bool finished, spent_work; /* Set by the search. The first: no limit ended it. */
};

/* Fills the path or, if it holds one, replaces that by a better one if it can. Fails, only with an
 * empty path, with JC_E_NO_ROUTE if every state was tried, or with JC_E_GAVE_UP; or as a view
 * does. */
JC_MUST_USE enum jc_status jc_astar(const struct jc_query *query, struct jc_astar *options,
                                    struct jc_path *path);

#endif
