/* A pilot's own stars, kept in memory over a store's. Nothing of them is written anywhere: the
 * journal that they come from is read again at each start. Any thread may use them. */
#ifndef JC_STORE_PRIVATE_STARS_H
#define JC_STORE_PRIVATE_STARS_H

#include "store/store.h"
#include "view/overlay.h"

struct jc_private_stars {
    struct jc_store *store; /* Borrowed. */

    pthread_mutex_t mutex;
    struct jc_overlay overlay;
    struct jc_cursor fitted; /* Of the view that it fits. */
};

void jc_private_stars_init(struct jc_private_stars *stars, struct jc_store *store);
void jc_private_stars_release(struct jc_private_stars *stars);

/* As jc_store_ingest(). */
JC_MUST_USE enum jc_status jc_private_stars_add(struct jc_private_stars *stars,
                                                const struct jc_report *reports, size_t count,
                                                enum jc_merged *outcomes, struct jc_error *err);

/* As jc_store_view(), with them. */
JC_MUST_USE enum jc_status jc_private_stars_view(struct jc_private_stars *stars,
                                                 struct jc_view **view, struct jc_error *err);

#endif
