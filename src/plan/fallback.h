/* What stands behind the beam, which is fast but can die where a route exists. For each set of
 * rules, from the strictest leeway to the widest, the planner does this:
 *
 *     if (jc_search_is_cut_off(&search))  the rules have no route
 *     else if (the beam finds a path)     jc_search_improve(&search, &path)
 *     else                                jc_search_fallback(&search, &path)
 *
 * If the widest rules have no route, jc_search_explain() says why. Every result depends on a fixed
 * amount of work, never on the clock, unless the watch says to stop. */
#ifndef JC_PLAN_FALLBACK_H
#define JC_PLAN_FALLBACK_H

#include "bound/lower_bound.h"
#include "bound/reachability.h"
#include "model/route.h"

/* Fills an empty path. Fails with JC_E_NO_ROUTE, which is a proof, with JC_E_GAVE_UP, or as a view
 * does. */
JC_MUST_USE enum jc_status jc_search_fallback(const struct jc_search *search, struct jc_path *path);

/* At `thorough`, searches a small problem to the end, and replaces the path if there is a better
 * one. Returns at once from a large problem. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_search_improve(const struct jc_search *search, struct jc_path *path);

/* For rules that were proved to have no route: sets the route's obstacle and min_range_ly, and
 * fails with JC_E_NO_ROUTE and a sentence for the pilot, or as a view does. */
JC_MUST_USE enum jc_status jc_search_explain(const struct jc_search *search,
                                             struct jc_route *route);

#endif
