#include "store/changes.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/coverage.h"

enum { POLL_US = 20000 };

enum jc_status jc_store_head(const struct jc_store *store, struct jc_head *head,
                             struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL) {
        *head = store->head;
        return JC_OK;
    }
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *head = txn.head;
    jc_txn_end(&txn);
    return JC_OK;
}

enum jc_status jc_store_read_since(const struct jc_store *store, const char *text,
                                   struct jc_cursor *since, struct jc_error *err)
{
    const bool now = strcmp(text, "now") == 0;
    struct jc_head head;

    if (jc_cursor_parse(text, since))
        return JC_OK;
    if (!now && strcmp(text, "oldest") != 0)
        return jc_fail(err, JC_E_REQUEST,
                       "since: give a cursor such as 7f3a9c21-81234, or now or oldest, not "
                       "\"%.100s\"",
                       text);
    JC_TRY(jc_store_head(store, &head, err));
    *since = (struct jc_cursor){head.history, now ? head.latest : head.oldest};
    return JC_OK;
}

static enum jc_status check_cursor(struct jc_cursor since, const struct jc_head *head,
                                   struct jc_error *err)
{
    const char *fault = since.history != head->history
                            ? "is of another store, or an earlier history"
                        : since.number < head->oldest ? "is older than the changes that are kept"
                        : since.number > head->latest ? "is ahead of this store"
                                                      : NULL;

    if (fault == NULL)
        return JC_OK;
    return jc_fail(err, JC_E_CURSOR_EXPIRED,
                   "the cursor %s; start again from a snapshot or an export", fault);
}

enum jc_status jc_store_changes(const struct jc_store *store, struct jc_cursor since, size_t limit,
                                struct jc_batch *deltas, struct jc_head *head,
                                struct jc_coverage *coverage, struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL) {
        *head = store->head;
        if (coverage != NULL)
            *coverage = store->snapshot_coverage;
        return check_cursor(since, head, err);
    }
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *head = txn.head;

    enum jc_status status = check_cursor(since, head, err);
    if (status == JC_OK && coverage != NULL)
        status = jc_txn_coverage(&txn, JC_OF_STORE, coverage, err);
    if (status == JC_OK) {
        txn.head.latest = JC_MIN(head->latest, since.number + limit);
        status = jc_txn_read(&txn, since.number, deltas, err);
    }
    jc_txn_end(&txn);
    return status;
}

void jc_store_await(const struct jc_store *store, struct jc_cursor cursor, double wait_s,
                    bool (*cancelled)(void *context), void *context)
{
    const double deadline_s = jc_monotonic_s() + wait_s;
    struct jc_error ignored;
    struct jc_head head;

    while (jc_store_head(store, &head, &ignored) == JC_OK && head.history == cursor.history &&
           head.latest == cursor.number && jc_monotonic_s() < deadline_s && !cancelled(context))
        usleep(POLL_US);
}
