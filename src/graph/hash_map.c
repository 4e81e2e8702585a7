#include "graph/hash_map.h"

#include "base/random.h"

enum { FIRST_CAPACITY = 256 };

/* The key is split so that an entry takes 12 bytes. */
struct jc_hash_map_entry {
    uint32_t low, high, number;
};

static uint64_t key_of(const struct jc_hash_map_entry *entry)
{
    return (uint64_t)entry->high << 32 | entry->low;
}

static struct jc_hash_map_entry *probe(const struct jc_hash_map *map, uint64_t key)
{
    assert(map->count < map->capacity);
    for (size_t at = jc_mix(key);; at++) {
        struct jc_hash_map_entry *entry = &map->entries[at & (map->capacity - 1)];

        if (entry->number == 0 || key_of(entry) == key)
            return entry;
    }
}

static bool grow(struct jc_task *task, struct jc_hash_map *map)
{
    struct jc_hash_map grown = {.capacity = JC_MAX(FIRST_CAPACITY, 2 * map->capacity)};

    grown.entries = jc_task_alloc(task, grown.capacity, sizeof *grown.entries);
    if (grown.entries == NULL)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].number != 0) {
            *probe(&grown, key_of(&map->entries[i])) = map->entries[i];
            grown.count++;
        }
    }
    jc_hash_map_clear(task, map);
    *map = grown;
    return true;
}

uint32_t *jc_hash_map_at(struct jc_task *task, struct jc_hash_map *map, uint64_t key)
{
    if (3 * map->count >= 2 * map->capacity && !grow(task, map))
        return NULL;

    struct jc_hash_map_entry *entry = probe(map, key);

    if (entry->number == 0) {
        *entry = (struct jc_hash_map_entry){(uint32_t)key, (uint32_t)(key >> 32), 0};
        map->count++;
    }
    return &entry->number;
}

uint32_t jc_hash_map_get(const struct jc_hash_map *map, uint64_t key)
{
    return map->capacity > 0 ? probe(map, key)->number : 0;
}

void jc_hash_map_clear(struct jc_task *task, struct jc_hash_map *map)
{
    jc_task_free(task, map->entries);
    *map = (struct jc_hash_map){0};
}
