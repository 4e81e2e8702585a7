/* Stores and views. */
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "library/library.h"

/* LMDB's locks belong to the process, so closing a second handle on a log would drop the first
 * one's. The mutex is held across opening and closing for the same reason. */
static LIST_HEAD(, jetcone_store) open_stores = LIST_HEAD_INITIALIZER(open_stores);
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static enum jc_status open_once(struct jetcone_store *handle, const char *dir, struct jc_error *err)
{
    char path[PATH_MAX]; /* Absolute, since the caller may change directory later. */

    if (realpath(dir, path) == NULL)
        return jc_fail_errno(err, "open", dir);
    for (const struct jetcone_store *other = LIST_FIRST(&open_stores); other != NULL;
         other = LIST_NEXT(other, link))
        if (other->store->log != NULL && strcmp(other->store->dir, path) == 0)
            return jc_fail(err, JC_E_REQUEST, "%.500s is already open: share that handle", path);
    JC_TRY(jc_store_open(path, JC_STORE_READ, &handle->store, err));
    LIST_INSERT_HEAD(&open_stores, handle, link);
    return JC_OK;
}

enum jetcone_status jetcone_open(const char *dir, struct jetcone_store **store,
                                 struct jetcone_error *err)
{
    struct jc_error cause;

    jc_json_prepare();
    *store = malloc(sizeof **store);
    if (*store == NULL)
        return jc_library_outcome(jc_fail_nomem(&cause), &cause, err);

    pthread_mutex_lock(&mutex);
    const enum jc_status status = open_once(*store, dir, &cause);
    pthread_mutex_unlock(&mutex);
    if (status != JC_OK) {
        free(*store);
        *store = NULL;
    }
    return jc_library_outcome(status, &cause, err);
}

void jetcone_close(struct jetcone_store *store)
{
    if (store == NULL)
        return;
    pthread_mutex_lock(&mutex);
    LIST_REMOVE(store, link);
    jc_store_close(store->store);
    pthread_mutex_unlock(&mutex);
    free(store);
}

enum jetcone_status jetcone_pin(struct jetcone_store *store, struct jetcone_view **view,
                                struct jetcone_error *err)
{
    struct jc_error cause;

    *view = malloc(sizeof **view);
    if (*view == NULL)
        return jc_library_outcome(jc_fail_nomem(&cause), &cause, err);

    const enum jc_status status = jc_store_view(store->store, &(*view)->stars, &cause);
    if (status == JC_OK) {
        jc_cursor_spell(jc_view_cursor((*view)->stars), (*view)->cursor);
    } else {
        free(*view);
        *view = NULL;
    }
    return jc_library_outcome(status, &cause, err);
}

void jetcone_unpin(struct jetcone_view *view)
{
    if (view != NULL)
        jc_view_unpin(view->stars);
    free(view);
}

const char *jetcone_cursor(const struct jetcone_view *view)
{
    return view->cursor;
}

uint64_t jetcone_count(const struct jetcone_view *view)
{
    return jc_view_total(view->stars).counts[JC_TALLY_SYSTEMS];
}
