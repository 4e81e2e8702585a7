/* A hash table from 64-bit keys to non-zero numbers. A zeroed one is empty, and free(map.entries)
 * releases it. */
#ifndef JC_FLIGHT_MAP_H
#define JC_FLIGHT_MAP_H

#include "flight/task.h"

struct jc_map {
    struct jc_map_entry *entries;
    size_t count, capacity;
};

/* Where the key's number is kept, until the next call. If it is 0 the key is new, and the caller
 * may store one. NULL when the task fails. */
uint32_t *jc_map_at(struct jc_task *task, struct jc_map *map, uint64_t key);

/* 0 if the key has no number. */
uint32_t jc_map_get(const struct jc_map *map, uint64_t key);

/* Leaves it empty, and gives its memory back to the task's allowance. */
void jc_map_release(struct jc_task *task, struct jc_map *map);

#endif
