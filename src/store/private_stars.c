#include "store/private_stars.h"

#include "store/changes.h"

void jc_private_stars_init(struct jc_private_stars *stars, struct jc_store *store)
{
    *stars = (struct jc_private_stars){.store = store};
    pthread_mutex_init(&stars->mutex, NULL);
}

void jc_private_stars_release(struct jc_private_stars *stars)
{
    jc_overlay_release(&stars->overlay);
    pthread_mutex_destroy(&stars->mutex);
}

/* Looks at the store's changes or at every private system, whichever are fewer. */
static enum jc_status refit(struct jc_private_stars *stars, const struct jc_view *view,
                            struct jc_error *err)
{
    const struct jc_cursor now = jc_view_cursor(view);
    const uint64_t count = now.number - stars->fitted.number;
    struct jc_batch changes = {0};
    struct jc_head head;

    const bool has_changes =
        now.history == stars->fitted.history && count < stars->overlay.deltas.entries.count &&
        jc_store_changes(stars->store, stars->fitted, count, &changes, &head, NULL, err) == JC_OK;
    const enum jc_status status =
        jc_overlay_refit(&stars->overlay, view, has_changes ? &changes : NULL, err);
    if (status == JC_OK)
        stars->fitted = now;
    jc_batch_release(&changes);
    return status;
}

/* The caller ends it, on failure too. */
static enum jc_status begin(struct jc_private_stars *stars, struct jc_view **shared,
                            struct jc_error *err)
{
    pthread_mutex_lock(&stars->mutex);
    JC_TRY(jc_store_view(stars->store, shared, err));
    return refit(stars, *shared, err);
}

static enum jc_status end(struct jc_private_stars *stars, struct jc_view *shared,
                          enum jc_status status)
{
    pthread_mutex_unlock(&stars->mutex);
    jc_view_unpin(shared);
    return status;
}

enum jc_status jc_private_stars_add(struct jc_private_stars *stars, const struct jc_report *reports,
                                    size_t count, enum jc_merged *outcomes, struct jc_error *err)
{
    struct jc_view *shared;

    enum jc_status status = begin(stars, &shared, err);
    if (status == JC_OK)
        status = jc_overlay_add(&stars->overlay, shared, reports, count, outcomes, err);
    return end(stars, shared, status);
}

enum jc_status jc_private_stars_view(struct jc_private_stars *stars, struct jc_view **view,
                                     struct jc_error *err)
{
    struct jc_view *shared;

    *view = NULL;
    enum jc_status status = begin(stars, &shared, err);
    if (status == JC_OK)
        status = jc_overlay_view(&stars->overlay, shared, view, err);
    return end(stars, shared, status);
}
