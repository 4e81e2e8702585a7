/* A layer of a view: the generation, or pending changes that lie over it. Those are built into
 * tables of the same kind, in memory, so that one reader serves every layer. */
#ifndef JC_VIEW_LAYER_H
#define JC_VIEW_LAYER_H

#include "index/generation.h"
#include "index/run.h"
#include "view/delta.h"

struct jc_layer {
    atomic_uint pins;
    struct jc_generation *tables;
    struct jc_batch deltas; /* Folded. Empty for the generation. */

    /* For the two star tables: the records of lower layers that this one replaces, by key. */
    struct jc_batch replaced[JC_TABLE_HIGHWAY + 1];
};

/* Pins the generation. */
JC_MUST_USE enum jc_status jc_layer_wrap(struct jc_generation *generation, struct jc_layer **out,
                                         struct jc_error *err);

/* Takes over the batch of deltas, which are oldest first, and leaves it empty. */
JC_MUST_USE enum jc_status jc_layer_build(struct jc_batch *deltas, struct jc_layer **out,
                                          struct jc_error *err);

/* Accepts NULL. */
void jc_layer_unpin(struct jc_layer *layer);

/* Hides what the layer replaces in a lower layer's run, whose keys are from `first` to `last`. */
void jc_layer_hide(const struct jc_layer *layer, enum jc_table_id table, uint64_t first,
                   uint64_t last, struct jc_run *run);

#endif
