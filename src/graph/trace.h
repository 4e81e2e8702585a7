/* Building a path from the systems that a search at a fixed range went through. The path is not
 * the task's, and outlives it. */
#ifndef JC_GRAPH_TRACE_H
#define JC_GRAPH_TRACE_H

#include "graph/task.h"

/* Adds a system, and leaves the one before it in the plainest way that gets there. A system that
 * already ends the path is not added again. */
void jc_trace_node(struct jc_task *task, struct jc_path *path, const struct jc_node *node);

/* The same, by id64. False if the view has no such system, or the rules bar it. */
bool jc_trace_id64(struct jc_task *task, struct jc_path *path, uint64_t id64);

#endif
