/* Reports laid over a view in memory, for a pilot who knows more than the store, and whose word
 * stays out of it. */
#ifndef JC_VIEW_OVERLAY_H
#define JC_VIEW_OVERLAY_H

#include "galaxy/merge.h"
#include "view/layer.h"
#include "view/view.h"

/* A zeroed one is empty. It is for one thread at a time, and fits the view that it was last given.
 * A call that fails leaves it as it was. */
struct jc_overlay {
    struct jc_batch deltas; /* Folded. Only where it differs from the view. */
    struct jc_layer *layer; /* Of those, once it has been asked for. */
};

void jc_overlay_release(struct jc_overlay *overlay);

/* Merges them as first-hand reports, with those that give a position first. Those for which an
 * address had to be made up are left out. `outcomes` may be NULL. */
JC_MUST_USE enum jc_status jc_overlay_add(struct jc_overlay *overlay, const struct jc_view *view,
                                          const struct jc_report *reports, size_t count,
                                          enum jc_merged *outcomes, struct jc_error *err);

/* Fits it to a later view. The keys of `changed` are the id64s of all that differ between the two;
 * NULL stands for every system. */
JC_MUST_USE enum jc_status jc_overlay_refit(struct jc_overlay *overlay, const struct jc_view *view,
                                            const struct jc_batch *changed, struct jc_error *err);

/* The view with the overlay on it. That has the same cursor for other stars, so it must not be
 * shared. The caller unpins it. */
JC_MUST_USE enum jc_status jc_overlay_view(struct jc_overlay *overlay, const struct jc_view *view,
                                           struct jc_view **out, struct jc_error *err);

/* All of that, for a single use. */
JC_MUST_USE enum jc_status jc_view_overlay(const struct jc_view *view,
                                           const struct jc_report *reports, size_t count,
                                           struct jc_view **out, struct jc_error *err);

#endif
