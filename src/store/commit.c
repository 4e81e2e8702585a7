#include "store/commit.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/text.h"
#include "view/names.h"
#include "view/stack.h"

enum { SLOTS_LEAST = 64, NAMESAKES_MAX = 32 };

/* What this commit has done, which no view shows yet: the latest change to a system, under its
 * id64, or that the feed gave a system some name, under a hash with this bit. */
static const uint64_t NAME_KEY = UINT64_C(1) << 63;

struct jc_recent {
    uint64_t key;
    uint64_t number; /* 0 for a free slot. */
};

static struct jc_recent *slot_for(const struct jc_commit *commit, uint64_t key)
{
    size_t at = jc_mix(key) & (commit->slots - 1);

    while (commit->recent[at].number != 0 && commit->recent[at].key != key)
        at = (at + 1) & (commit->slots - 1);
    return &commit->recent[at];
}

static enum jc_status grow(struct jc_commit *commit, struct jc_error *err)
{
    struct jc_recent *old = commit->recent;
    const size_t old_slots = commit->slots, slots = JC_MAX(4 * old_slots, SLOTS_LEAST);
    struct jc_recent *recent = calloc(slots, sizeof *recent);

    if (recent == NULL)
        return jc_fail_nomem(err);
    commit->recent = recent;
    commit->slots = slots;
    for (size_t i = 0; i < old_slots; i++)
        if (old[i].number != 0)
            *slot_for(commit, old[i].key) = old[i];
    free(old);
    return JC_OK;
}

static enum jc_status remember(struct jc_commit *commit, uint64_t key, struct jc_error *err)
{
    if (2 * ++commit->used > commit->slots)
        JC_TRY(grow(commit, err));
    *slot_for(commit, key) = (struct jc_recent){key, commit->txn.head.latest};
    return JC_OK;
}

enum jc_status jc_commit_begin(struct jc_commit *commit, struct jc_store *store,
                               struct jc_error *err)
{
    *commit = (struct jc_commit){0};
    JC_TRY(grow(commit, err));

    /* While we hold the write transaction nobody else commits, so the view stays the latest. */
    JC_TRY(jc_txn_begin(store->log, true, &commit->txn, err));
    return jc_store_view(store, &commit->view, err);
}

enum jc_status jc_commit_load(const struct jc_commit *commit, uint64_t id64, struct jc_delta *delta,
                              struct jc_error *err)
{
    const uint64_t number = slot_for(commit, id64)->number;
    struct jc_entry entry;

    if (number != 0) {
        JC_TRY(jc_txn_get(&commit->txn, number, &entry, err));
        jc_system_copy(&delta->after, &entry.delta.after);
        delta->replaces = true;
    } else {
        JC_TRY(jc_view_record(commit->view, id64, &delta->after, &delta->replaces, err));
    }
    if (delta->replaces)
        jc_system_copy(&delta->before, &delta->after);
    return JC_OK;
}

static uint64_t name_key(const struct jc_system *system, char name[JC_NAME_BUFFER])
{
    return NAME_KEY | jc_text_hash(name, jc_name_spell(&system->name, system->star.id64, name));
}

enum jc_status jc_commit_has_namesake(const struct jc_commit *commit,
                                      const struct jc_system *system, bool *has,
                                      struct jc_error *err)
{
    struct jc_system namesake;
    struct jc_matches matches = {&namesake, 0, 1};
    char name[JC_NAME_BUFFER];

    *has = slot_for(commit, name_key(system, name))->number != 0;
    if (!*has)
        JC_TRY(jc_view_named(commit->view, name, &matches, err));
    *has |= matches.count > 0;
    return JC_OK;
}

enum jc_status jc_commit_append(struct jc_commit *commit, struct jc_entry *entry,
                                struct jc_error *err)
{
    const struct jc_delta *delta = &entry->delta;
    char name[JC_NAME_BUFFER];

    JC_TRY(jc_txn_append(&commit->txn, entry, err));
    commit->has_news = true;
    if (!entry->has_delta)
        return JC_OK;
    if (jc_delta_founds(delta) && jc_star_doubts(&delta->after.star, JC_NAMED_BY_FEED, 0))
        JC_TRY(remember(commit, name_key(&delta->after, name), err));
    return remember(commit, delta->after.star.id64, err);
}

enum jc_status jc_commit_pass_name_on(struct jc_commit *commit, const char *name,
                                      const struct jc_source *source, struct jc_error *err)
{
    struct jc_system namesakes[NAMESAKES_MAX];
    struct jc_matches matches = {namesakes, 0, NAMESAKES_MAX};
    struct jc_entry entry;
    uint64_t heir = 0;

    JC_TRY(jc_view_named(commit->view, name, &matches, err));
    for (size_t i = matches.count; i-- > 0;) {
        const struct jc_system *now = &entry.delta.after;

        JC_TRY(jc_commit_load(commit, namesakes[i].star.id64, &entry.delta, err));
        if ((now->star.flags & JC_REMOVED) != 0 || !jc_name_equal(&now->name, &namesakes[i].name))
            continue;
        if ((now->star.flags & JC_NAME_WAS_TAKEN) == 0)
            return JC_OK;
        heir = now->star.id64;
    }
    if (heir == 0)
        return JC_OK;
    jc_entry_init(&entry, source);
    JC_TRY(jc_commit_load(commit, heir, &entry.delta, err));
    entry.delta.after.star.flags &= (uint16_t)~JC_NAME_WAS_TAKEN;
    return jc_commit_append(commit, &entry, err);
}

enum jc_status jc_commit_displace(struct jc_commit *commit, struct jc_entry *entry,
                                  struct jc_error *err)
{
    struct jc_system *real = &entry->delta.after;
    struct jc_entry stand_in;

    JC_TRY(jc_commit_load(commit, jc_id64_stand_in(real->star.at), &stand_in.delta, err));
    if ((real->star.flags & JC_WITHDRAWN) != 0 || !jc_delta_displace(&stand_in.delta, real))
        return JC_OK;
    jc_entry_init(&stand_in, &entry->source);
    stand_in.time_s = entry->time_s;
    return jc_commit_append(commit, &stand_in, err);
}

enum jc_status jc_commit_save(struct jc_commit *commit, struct jc_entry *entry,
                              struct jc_error *err)
{
    if (jc_delta_arrives(&entry->delta))
        JC_TRY(jc_commit_displace(commit, entry, err));
    return jc_commit_append(commit, entry, err);
}

enum jc_status jc_commit_replay(struct jc_commit *commit, const struct jc_entry *entry,
                                struct jc_error *err)
{
    struct jc_entry again = *entry;
    struct jc_delta *delta = &again.delta;

    JC_TRY(jc_commit_load(commit, jc_entry_id64(entry), delta, err));
    bool known = delta->replaces;
    jc_entry_replay(entry, &delta->after, &known);

    again.reverts_from = 0; /* That was a number of another history. */
    again.has_delta = known && !(delta->replaces && jc_system_equal(&delta->before, &delta->after));
    if (again.has_delta)
        return jc_commit_save(commit, &again, err);
    return known && again.has_report ? jc_commit_append(commit, &again, err) : JC_OK;
}

static enum jc_status collect(void *entries, const struct jc_entry *entry, struct jc_error *err)
{
    return jc_entries_add(entries, entry, err);
}

static enum jc_status switch_generation(struct jc_commit *commit, struct jc_generation *generation,
                                        struct jc_error *err)
{
    struct jc_head *head = &commit->txn.head;

    JC_TRY(jc_txn_start_history(&commit->txn, err));
    head->root = generation->digest;
    head->generation++;
    commit->has_news = true;
    commit->used = 0;
    memset(commit->recent, 0, commit->slots * sizeof *commit->recent);
    jc_view_unpin(commit->view);
    return jc_view_open(generation, (struct jc_cursor){head->history, head->latest}, &commit->view,
                        err);
}

/* A stand-in gives way again when its real system is replayed, if it is still there. */
static bool is_displacement(const struct jc_entry *entry)
{
    return entry->has_delta && (entry->delta.after.star.flags & JC_DISPLACED) != 0;
}

enum jc_status jc_commit_rebase(struct jc_commit *commit, struct jc_generation *generation,
                                uint64_t after, struct jc_error *err)
{
    struct jc_batch entries = {0};
    struct jc_entry entry;

    enum jc_status status = jc_txn_each(&commit->txn, after, collect, &entries, err);
    if (status == JC_OK)
        status = switch_generation(commit, generation, err);
    for (size_t i = 0; status == JC_OK && i < entries.entries.count; i++) {
        jc_entries_get(&entries, i, &entry);
        if (!jc_entry_is_void(&entry, after) && !is_displacement(&entry))
            status = jc_commit_replay(commit, &entry, err);
    }
    jc_batch_release(&entries);
    return status;
}

enum jc_status jc_commit_end(struct jc_commit *commit, enum jc_status status, struct jc_error *err)
{
    if (status == JC_OK && commit->has_news)
        status = jc_txn_commit(&commit->txn, err);
    jc_txn_end(&commit->txn);
    jc_view_unpin(commit->view);
    free(commit->recent);
    return status;
}
