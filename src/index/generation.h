/* One immutable state of the index: a root and the packs that it names. Any number of threads may
 * read it at once. */
#ifndef JC_INDEX_GENERATION_H
#define JC_INDEX_GENERATION_H

#include "index/table.h"

struct jc_generation {
    atomic_uint pins;
    struct jc_digest digest; /* Of the root. All zeros if there is no file. */
    struct jc_card total;
    struct jc_table tables[JC_TABLES];

    struct jc_mapping root;
    bool in_memory;
    const struct jc_pack_entry *entries;
    struct jc_pack **packs; /* NULL where the entry is vacant. */
    uint32_t pack_count;
};

/* Reads the root and checks each pack's size, and nothing more. A digest of all zeros opens an
 * empty generation. Packs that `previous`, which may be NULL, has open are shared with it.
 * Fails with JC_E_NOT_FOUND if a file has gone. */
JC_MUST_USE enum jc_status jc_generation_open(const char *dir, const struct jc_digest *digest,
                                              const struct jc_generation *previous,
                                              struct jc_generation **out, struct jc_error *err);

/* Takes over an allocated root and its one pack, on failure too. */
JC_MUST_USE enum jc_status jc_generation_adopt(uint8_t *root, size_t root_size,
                                               struct jc_pack *pack, struct jc_generation **out,
                                               struct jc_error *err);

/* The last unpin closes it; it accepts NULL. */
struct jc_generation *jc_generation_pin(struct jc_generation *generation);
void jc_generation_unpin(struct jc_generation *generation);

/* A generation with nothing in it, which is never closed. */
struct jc_generation *jc_generation_empty(void);

/* See jc_mapping_shed(). Other threads may go on reading. */
void jc_generation_shed(const struct jc_generation *generation);

/* Deletes the roots and packs in `dir` that neither generation has. The other may be NULL. */
void jc_generation_sweep(const struct jc_generation *generation, const struct jc_generation *other,
                         const char *dir);

#endif
