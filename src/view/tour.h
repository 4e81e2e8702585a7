/* Every system of a box, in order of Morton key and then id64. Unlike a scan's, that order depends
 * only on the cursor. A tour holds a copy of the pending changes, and nothing else that grows.
 *
 *     jc_tour_start(&tour, view, box, classes, err);
 *     while (jc_tour_next(&tour, &system))
 *         use(&system);
 *     return jc_tour_end(&tour); */
#ifndef JC_VIEW_TOUR_H
#define JC_VIEW_TOUR_H

#include "base/batch.h"
#include "view/scan.h"

/* All of it is private. */
struct jc_tour {
    struct jc_box box;
    uint64_t classes;

    struct jc_scan scan; /* Of the generation. */
    uint8_t slots[JC_RUN_MAX];
    uint32_t slot_count, next_slot;
    bool scanned;

    struct jc_batch pending; /* Packed systems. */
    size_t next_pending;
};

/* `classes` has a bit for each class of arrival star that is wanted. */
void jc_tour_start(struct jc_tour *tour, const struct jc_view *view, struct jc_box box,
                   uint64_t classes, struct jc_error *err);

/* False at the end, or on failure. */
bool jc_tour_next(struct jc_tour *tour, struct jc_system *system);

/* May come at any time. A failure is explained in the tour's err. */
JC_MUST_USE enum jc_status jc_tour_end(struct jc_tour *tour);

#endif
