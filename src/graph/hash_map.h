/* A hash table from 64-bit keys to non-zero numbers. A zeroed one is empty. */
#ifndef JC_GRAPH_HASH_MAP_H
#define JC_GRAPH_HASH_MAP_H

#include "graph/task.h"

struct jc_hash_map {
    struct jc_hash_map_entry *entries;
    size_t count, capacity;
};

/* Where the key's number is kept, until the next call. If it is 0 the key is new, and the caller
 * may store one. NULL when the task fails. */
uint32_t *jc_hash_map_at(struct jc_task *task, struct jc_hash_map *map, uint64_t key);

/* 0 if the key has no number. */
uint32_t jc_hash_map_get(const struct jc_hash_map *map, uint64_t key);

/* Leaves it empty, and gives its memory back to the task. */
void jc_hash_map_clear(struct jc_task *task, struct jc_hash_map *map);

#endif
