/* One beam's copy of the boost stars that it comes near, each valued once by the field. They lie
 * in patches, best first, so that a search can stop early and never sees how pages are cut. */
#ifndef JC_BEAM_BOOST_CACHE_H
#define JC_BEAM_BOOST_CACHE_H

#include "field/cost_to_go.h"
#include "graph/hash_map.h"

/* The search of the highway takes too long beyond this. */
#define JC_HIGHWAY_SIGHT_LY 8000

/* Set the first three and zero the rest. */
struct jc_highway {
    struct jc_task *task;
    const struct jc_rules *rules;
    const struct jc_cost_field *field;

    struct jc_hash_map block_numbers;
    JC_ARRAY(struct jc_highway_block) blocks;
    JC_ARRAY(struct jc_patch) patches;
    JC_ARRAY(struct jc_octet) octets;
    JC_ARRAY(struct jc_run) runs;
    JC_ARRAY(struct jc_boost_star) loading;
    JC_ARRAY(uint64_t) ranks;

    /* What the last call of each function found. */
    JC_ARRAY(uint64_t) found; /* Ranks of patches. */
    JC_ARRAY(uint32_t) kept;  /* Places in octets. */
};

/* Lists the patches that the mesh may keep something of, the most promising first. */
void jc_highway_find(struct jc_highway *highway, const struct jc_octet_mesh *mesh);

/* Sifts a patch that was found. Returns its octets, which last until the next call. */
const struct jc_octet *jc_highway_sift(struct jc_highway *highway, uint64_t found,
                                       const struct jc_octet_mesh *mesh);

/* jc_rules_admit() for a star of an octet. */
bool jc_highway_admit(const struct jc_highway *highway, uint32_t origin, struct jc_site *site);

void jc_highway_release(struct jc_highway *highway);

#endif
