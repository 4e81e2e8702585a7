/* The root file of a generation: its packs, and the top level of each table's directory. */
#ifndef JC_INDEX_ROOT_H
#define JC_INDEX_ROOT_H

#include "base/digest.h"
#include "index/card.h"

#define JC_ROOT_EXTENSION "root"
#define JC_ROOT_MAGIC "jetcone"

enum { JC_FORMAT = 2, JC_PACKS_MAX = 4096 };

/* The order is stored. */
enum jc_table_id {
    JC_TABLE_SYSTEMS,
    JC_TABLE_HIGHWAY, /* The systems that can supercharge, again. */
    JC_TABLE_NAMES,
    JC_TABLE_PLACES,
    JC_TABLE_CARDS, /* agg250's level 0; the others follow. */
    JC_TABLES = JC_TABLE_CARDS + JC_CARD_LEVELS,
};

/* Where a page is. */
struct jc_link {
    uint32_t offset;
    uint32_t pack; /* An index into the root's packs. */
};

/* A place in the list of packs. It is vacant if its size is 0. */
struct jc_pack_entry {
    struct jc_digest digest;
    uint32_t size;
    uint32_t live_bytes; /* Of the pages that this generation uses. */
};

/* The pack entries follow. Then for each table come the first rank of each of its directory
 * pages, and then the links to those. */
struct jc_root {
    uint32_t checksum; /* See jc_seal(). */
    uint32_t format;
    char magic[8];
    uint32_t pack_count;
    uint32_t directory_counts[JC_TABLES];
};

_Static_assert(sizeof(struct jc_root) == 80 && sizeof(struct jc_pack_entry) == 40 &&
                   sizeof(struct jc_link) == 8,
               "the root's layout");

#endif
