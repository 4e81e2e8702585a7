/* What a view is made of, for those who build views or read through their layers. */
#ifndef JC_VIEW_STACK_H
#define JC_VIEW_STACK_H

#include "view/cursor.h"
#include "view/layer.h"

/* The generation; a large layer, which many views share; and a small one, which each commit
 * builds anew until it is big enough to be worth merging into the large one. Over those may
 * lie two overlays: a pilot's journal, and the stars of one request. */
enum { JC_LAYERS = 5 };

struct jc_view {
    atomic_uint pins;
    struct jc_cursor cursor;
    struct jc_layer *layers[JC_LAYERS];
    unsigned layer_count;
    bool seeding; /* Views that extend this one inherit it. */
};

/* A view of the generation alone, which it pins. */
JC_MUST_USE enum jc_status jc_view_open(struct jc_generation *generation, struct jc_cursor cursor,
                                        struct jc_view **out, struct jc_error *err);

/* A view of no stars, in no history. */
static inline enum jc_status jc_view_empty(struct jc_view **out, struct jc_error *err)
{
    return jc_view_open(jc_generation_empty(), (struct jc_cursor){0}, out, err);
}

/* A new view that has these deltas too, oldest first. */
JC_MUST_USE enum jc_status jc_view_extend(const struct jc_view *view, const struct jc_batch *deltas,
                                          struct jc_cursor cursor, struct jc_view **out,
                                          struct jc_error *err);

/* A new view with the layer, which may be NULL, on top. It is only for queries. */
JC_MUST_USE enum jc_status jc_view_add_layer(const struct jc_view *view, struct jc_layer *layer,
                                             struct jc_view **out, struct jc_error *err);

static inline struct jc_generation *jc_view_generation(const struct jc_view *view)
{
    return view->layers[0]->tables;
}

/* The number of systems with changes that the generation lacks. */
size_t jc_view_pending(const struct jc_view *view);

/* Fills an empty batch with those changes, folded. The caller releases it, on failure too. */
JC_MUST_USE enum jc_status jc_view_deltas(const struct jc_view *view, struct jc_batch *deltas,
                                          struct jc_error *err);

/* As jc_view_get(), but a removed system is found too. */
JC_MUST_USE enum jc_status jc_view_record(const struct jc_view *view, uint64_t id64,
                                          struct jc_system *system, bool *found,
                                          struct jc_error *err);

/* The cards of `count` cubes of one block, from `first` on. */
JC_MUST_USE enum jc_status jc_view_cards(const struct jc_view *view, unsigned level, uint64_t first,
                                         unsigned count, struct jc_card *cards,
                                         struct jc_error *err);

#endif
