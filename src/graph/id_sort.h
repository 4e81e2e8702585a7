/* Sorting millions of systems within a task's limits: in place, and stopping when it fails. */
#ifndef JC_GRAPH_ID_SORT_H
#define JC_GRAPH_ID_SORT_H

#include "graph/task.h"

/* Each item is a struct that begins with its id64. */
void jc_sort_by_id64(struct jc_task *task, void *items, size_t count, size_t size);

int jc_compare_by_id64(const void *a, const void *b);

#endif
