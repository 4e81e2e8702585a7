/* The searches that a request can name in place of the beam: bfs, bidirectional, astar and greedy.
 * They count jumps. */
#ifndef JC_SEARCH_NAMED_H
#define JC_SEARCH_NAMED_H

#include "graph/task.h"

/* Fills an empty path, and sets *proved if it proves a least number of jumps. Fails with
 * JC_E_NO_ROUTE, which is a proof, with JC_E_GAVE_UP, or as a view does. */
JC_MUST_USE enum jc_status jc_named_search(const struct jc_query *query, struct jc_path *path,
                                           uint32_t *proved);

#endif
