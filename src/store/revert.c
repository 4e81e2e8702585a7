#include "store/revert.h"

#include "base/clock.h"
#include "store/coverage.h"

struct revert {
    struct jc_commit *commit;
    const struct jc_selection *selection;
    struct jc_reverted *reverted;
    int64_t uncovered_ms;

    struct jc_batch touched; /* Only its keys matter: the id64s of the selected entries. */
    struct jc_batch entries; /* All of those systems', by id64 and then in order. */
    struct jc_batch names;   /* That the selected changes gave, each with its NUL. */
};

static bool is_selected(const struct jc_selection *selection, const struct jc_entry *entry)
{
    if (selection->last_imported != 0 &&
        (entry->number > selection->last_imported || entry->source.kind != JC_SOURCE_IMPORT))
        return false;
    return entry->number > selection->after && entry->time_s >= selection->since_s &&
           (selection->sender == NULL || jc_source_matches(&entry->source, selection->sender));
}

static bool takes_everything(const struct jc_selection *selection)
{
    return selection->sender == NULL && selection->last_imported == 0;
}

static bool note_name(struct revert *revert, const struct jc_entry *entry)
{
    const struct jc_delta *delta = &entry->delta;
    char name[JC_NAME_BUFFER];

    if (!entry->has_delta ||
        (!jc_delta_founds(delta) && jc_name_equal(&delta->before.name, &delta->after.name)))
        return true;
    return jc_batch_add(&revert->names, 0, name,
                        jc_name_spell(&delta->after.name, jc_entry_id64(entry), name) + 1);
}

static enum jc_status note_if_selected(void *context, const struct jc_entry *entry,
                                       struct jc_error *err)
{
    struct revert *revert = context;

    if (revert->reverted->log_begins_s == 0)
        revert->reverted->log_begins_s = entry->time_s;
    if (!is_selected(revert->selection, entry))
        return JC_OK;
    revert->reverted->changes += entry->has_delta && !entry->is_reverted;
    revert->uncovered_ms = JC_MIN(revert->uncovered_ms, 1000 * (int64_t)entry->time_s);
    if (entry->covers_from_ms != 0)
        revert->uncovered_ms = JC_MIN(revert->uncovered_ms, entry->covers_from_ms - 1);
    return note_name(revert, entry) && jc_batch_add(&revert->touched, jc_entry_id64(entry), "", 1)
               ? JC_OK
               : jc_fail_nomem(err);
}

static enum jc_status keep_if_touched(void *context, const struct jc_entry *entry,
                                      struct jc_error *err)
{
    struct revert *revert = context;

    return jc_batch_has(&revert->touched, jc_entry_id64(entry))
               ? jc_entries_add(&revert->entries, entry, err)
               : JC_OK;
}

/* A system as it would be without the entries that are left out. */
struct rework {
    uint64_t from; /* The number of the first change that is; 0 until there is one. */
    bool known, was_new;
    struct jc_system system;
};

/* It starts before what earlier reverts took back too, since the record after that held it. Going
 * back in time needs no such care: the record of that time is what is asked for. */
static enum jc_status take_entry(struct revert *revert, struct jc_entry *entry,
                                 struct rework *rework, struct jc_error *err)
{
    struct jc_txn *txn = &revert->commit->txn;
    const bool selected = is_selected(revert->selection, entry);

    if (selected && !entry->is_reverted) {
        entry->is_reverted = revert->commit->has_news = true;
        JC_TRY(jc_txn_rewrite(txn, entry, err));
    }
    if (rework->from != 0) {
        if (!jc_entry_is_void(entry, txn->head.oldest))
            jc_entry_replay(entry, &rework->system, &rework->known);
    } else if (entry->has_delta &&
               (takes_everything(revert->selection) ? selected : entry->is_reverted)) {
        rework->from = entry->number;
        rework->known = entry->delta.replaces;
        rework->was_new = jc_delta_founds(&entry->delta);
        if (rework->known)
            jc_system_copy(&rework->system, &entry->delta.before);
    }
    return JC_OK;
}

static void withdraw(struct jc_system *system)
{
    system->star.flags = JC_REMOVED | JC_WITHDRAWN;
    system->star.doubts = 0;
}

static enum jc_status put_right(struct revert *revert, uint64_t id64, const struct rework *rework,
                                struct jc_error *err)
{
    struct jc_reverted *reverted = revert->reverted;
    struct jc_entry entry;
    struct jc_delta *delta = &entry.delta;

    jc_entry_init(&entry, &(struct jc_source){.kind = JC_SOURCE_REVERT});
    entry.reverts_from = rework->from;
    JC_TRY(jc_commit_load(revert->commit, id64, delta, err));
    if (!delta->replaces)
        return jc_fail(err, JC_E_CORRUPT, "the log has a system that the index lacks; run verify");
    if (rework->known && (rework->system.star.flags & JC_WITHDRAWN) == 0)
        jc_system_copy(&delta->after, &rework->system);
    else
        withdraw(&delta->after);

    /* The stand-in that it once displaced may have just come back. */
    if (rework->was_new && !jc_id64_is_stand_in(id64))
        JC_TRY(jc_commit_displace(revert->commit, &entry, err));
    if (jc_system_equal(&delta->before, &delta->after))
        return JC_OK;

    JC_TRY(jc_commit_append(revert->commit, &entry, err));
    reverted->removals += (delta->after.star.flags & ~delta->before.star.flags & JC_REMOVED) != 0;
    return reverted->systems++ < JC_EXAMPLES_MAX ? jc_entries_add(&reverted->examples, &entry, err)
                                                 : JC_OK;
}

/* From the highest id64 down, so that stand-ins come before the systems that displace them. */
static enum jc_status rework_all(struct revert *revert, struct jc_error *err)
{
    const struct jc_batch *entries = &revert->entries;
    struct jc_entry entry;

    for (size_t end = entries->entries.count, first; end > 0; end = first) {
        const uint64_t id64 = entries->entries.items[end - 1].key;
        struct rework rework;

        rework.from = 0;
        first = jc_batch_search(entries, id64);
        for (size_t i = first; i < end; i++) {
            jc_entries_get(entries, i, &entry);
            JC_TRY(take_entry(revert, &entry, &rework, err));
        }
        if (rework.from != 0)
            JC_TRY(put_right(revert, id64, &rework, err));
    }
    return JC_OK;
}

static enum jc_status run(struct revert *revert, struct jc_error *err)
{
    const struct jc_txn *txn = &revert->commit->txn;

    JC_TRY(jc_head_check_writable(&txn->head, err));
    JC_TRY(jc_txn_each(txn, txn->head.oldest, note_if_selected, revert, err));
    if (!jc_batch_sort(&revert->touched, NULL))
        return jc_fail_nomem(err);
    if (revert->touched.entries.count > 0)
        JC_TRY(jc_txn_each(txn, txn->head.oldest, keep_if_touched, revert, err));
    JC_TRY(jc_batch_sort(&revert->entries, NULL) ? rework_all(revert, err) : jc_fail_nomem(err));
    for (size_t i = 0; i < revert->names.entries.count; i++)
        JC_TRY(jc_commit_pass_name_on(revert->commit,
                                      (const char *)jc_batch_record(&revert->names, i).bytes,
                                      &(struct jc_source){.kind = JC_SOURCE_REVERT}, err));
    return JC_OK;
}

enum jc_status jc_commit_revert(struct jc_commit *commit, const struct jc_selection *selection,
                                struct jc_reverted *reverted, int64_t *uncovered_ms,
                                struct jc_error *err)
{
    struct revert revert = {commit, selection, reverted, .uncovered_ms = INT64_MAX};
    const enum jc_status status = run(&revert, err);

    *uncovered_ms = revert.uncovered_ms;
    jc_batch_release(&revert.touched);
    jc_batch_release(&revert.entries);
    jc_batch_release(&revert.names);
    return status;
}

enum jc_status jc_store_revert(struct jc_store *store, const struct jc_selection *selection,
                               bool is_dry_run, struct jc_reverted *reverted, struct jc_error *err)
{
    struct jc_commit commit;
    int64_t uncovered_ms = INT64_MAX;

    enum jc_status status = jc_commit_begin(&commit, store, err);
    const struct jc_cursor before = {commit.txn.head.history, commit.txn.head.latest};
    if (status == JC_OK)
        status = jc_commit_revert(&commit, selection, reverted, &uncovered_ms, err);
    if (status == JC_OK && takes_everything(selection) && uncovered_ms != INT64_MAX)
        status = jc_txn_uncover(&commit.txn, (struct jc_span){uncovered_ms, jc_wall_ms()}, err);
    reverted->cursor =
        is_dry_run ? before : (struct jc_cursor){commit.txn.head.history, commit.txn.head.latest};
    commit.has_news &= !is_dry_run;
    return jc_commit_end(&commit, status, err);
}
