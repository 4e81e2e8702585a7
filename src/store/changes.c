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

enum jc_status jc_head_check_cursor(const struct jc_head *head, struct jc_cursor since,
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
                                struct jc_batch *entries, struct jc_head *head,
                                struct jc_coverage *coverage, struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL) {
        *head = store->head;
        if (coverage != NULL)
            *coverage = store->snapshot_coverage;
        return jc_head_check_cursor(head, since, err);
    }
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *head = txn.head;

    enum jc_status status = jc_head_check_cursor(head, since, err);
    if (status == JC_OK && coverage != NULL)
        status = jc_txn_coverage(&txn, JC_OF_STORE, coverage, err);
    for (uint64_t number = since.number + 1;
         status == JC_OK && number <= JC_MIN(head->latest, since.number + limit); number++) {
        struct jc_entry entry;

        status = jc_txn_get(&txn, number, &entry, err);
        if (status == JC_OK)
            status = jc_entries_add(entries, &entry, err);
    }
    jc_txn_end(&txn);
    return status;
}

struct history {
    uint64_t id64;
    const char *name;
    struct jc_batch *entries;
};

static enum jc_status keep_if_about(void *context, const struct jc_entry *entry,
                                    struct jc_error *err)
{
    const struct history *history = context;
    const struct jc_system *system = &entry->delta.after;
    char name[JC_NAME_BUFFER];

    if (!entry->has_delta || (history->id64 != 0 && system->star.id64 != history->id64))
        return JC_OK;
    jc_name_spell(&system->name, system->star.id64, name);
    return history->id64 != 0 || strcasecmp(name, history->name) == 0
               ? jc_entries_add(history->entries, entry, err)
               : JC_OK;
}

enum jc_status jc_store_history(const struct jc_store *store, uint64_t id64, const char *name,
                                struct jc_batch *entries, struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL)
        return JC_OK;
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    const enum jc_status status = jc_txn_each(&txn, txn.head.oldest, keep_if_about,
                                              &(struct history){id64, name, entries}, err);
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
