/* One beam's copy of the boost stars that it comes near, each valued once by the field. They lie
 * in patches, best first, so that a search can stop early and never sees how pages are cut. */
#ifndef JC_BEAM_BOOST_CACHE_H
#define JC_BEAM_BOOST_CACHE_H

#include "beam/tuning.h"
#include "graph/hash_map.h"

/* Set the first two and zero the rest. */
struct jc_boost_cache {
    struct jc_task *task;
    const struct jc_cost_field *field;

    struct jc_hash_map block_numbers;
    JC_ARRAY(struct jc_boost_block) blocks;
    JC_ARRAY(struct jc_patch) patches;
    JC_ARRAY(struct jc_octet) octets;
    JC_ARRAY(struct jc_run) runs;
    JC_ARRAY(struct jc_boost_star) loading;
    JC_ARRAY(uint64_t) ranks;

    /* What the last call of each function found. */
    JC_ARRAY(uint64_t) found; /* Ranks of patches. */
    JC_ARRAY(uint32_t) kept;  /* Places in octets. */
};

/* Lists the patches that the filter may keep something of, the most promising first. */
void jc_boost_cache_find(struct jc_boost_cache *cache, const struct jc_octet_filter *filter);

/* Filters a patch that was found. Returns its octets, which last until the next call. */
const struct jc_octet *jc_boost_cache_filter(struct jc_boost_cache *cache, uint64_t found,
                                             const struct jc_octet_filter *filter);

/* jc_admit() for a star of an octet. */
bool jc_boost_cache_admit(const struct jc_boost_cache *cache, uint32_t origin,
                          struct jc_node *node);

#endif
