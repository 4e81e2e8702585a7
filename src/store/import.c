#include "store/import.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/phrase.h"
#include "index/builder.h"
#include "store/compact.h"
#include "store/coverage.h"
#include "store/last_import.h"
#include "store/revert.h"
#include "view/stack.h"

/* An import is refused if it is at odds with this many known systems, and this share of them. */
enum { AT_ODDS_LEAST = 10, AT_ODDS_SHARE = 4 };

struct import {
    struct jc_store *store;
    const struct jc_import_options *options;
    struct jc_view *base;

    /* The changes are in one or the other, unless it is a dry run. */
    struct jc_batch few; /* Entries. */
    struct jc_builder *many;
    struct jc_generation *built;
    size_t example_counts[2];
};

/* A real import is worked out against a generation alone, since it may write the next. */
static enum jc_status open_base(struct import *import, struct jc_error *err)
{
    struct jc_compaction compaction;
    struct jc_view *view;

    JC_TRY(jc_store_compact_locked(import->store, &compaction, err));
    JC_TRY(jc_store_view(import->store, &view, err));
    const enum jc_status status =
        jc_view_open(jc_view_generation(view), compaction.cursor, &import->base, err);
    jc_view_unpin(view);
    return status;
}

static enum jc_status bypass_log(struct import *import, struct jc_error *err)
{
    struct jc_entry entry;

    JC_TRY(jc_builder_open(jc_view_generation(import->base), import->store->index_dir,
                           &import->many, err));
    for (size_t i = 0; i < import->few.entries.count; i++) {
        jc_entries_get(&import->few, i, &entry);
        JC_TRY(jc_builder_change(import->many, jc_delta_before(&entry.delta), &entry.delta.after,
                                 err));
    }
    jc_batch_release(&import->few);
    return JC_OK;
}

static enum jc_status add_entry(const struct import *import, struct jc_batch *entries,
                                const struct jc_delta *delta, const struct jc_report *report,
                                struct jc_error *err)
{
    const struct jc_import_options *options = import->options;
    struct jc_entry entry;

    jc_entry_init(&entry, &(struct jc_source){.kind = options->is_fetched ? JC_SOURCE_DUMP
                                                                          : JC_SOURCE_IMPORT});
    entry.delta = *delta;
    entry.has_report = report != NULL;
    if (report != NULL)
        entry.report = *report;
    if (options->cover != NULL)
        entry.covers_from_ms = options->cover->span.from_ms + 1;
    return jc_entries_add(entries, &entry, err);
}

static enum jc_status take_change(void *context, const struct jc_delta *delta,
                                  const struct jc_report *report, struct jc_error *err)
{
    struct import *import = context;

    if (import->many == NULL && import->few.entries.count == import->options->logged_max)
        JC_TRY(bypass_log(import, err));
    if (import->many != NULL)
        return jc_builder_change(import->many, jc_delta_before(delta), &delta->after, err);
    return add_entry(import, &import->few, delta, report, err);
}

/* Some of each kind: a dump's new systems would otherwise crowd out what it changes. */
static enum jc_status take_example(void *context, const struct jc_delta *delta,
                                   const struct jc_report *report, struct jc_error *err)
{
    struct import *import = context;
    size_t *count = &import->example_counts[jc_delta_founds(delta)];

    if (*count == JC_EXAMPLES_MAX / 2)
        return JC_OK;
    ++*count;
    return add_entry(import, &import->few, delta, report, err);
}

static enum jc_status check_wanted(const struct jc_import_options *options, struct jc_error *err)
{
    if (options->cancelled != NULL && options->cancelled(options->context))
        return jc_fail(err, JC_E_BUSY, "the import was cancelled");
    return JC_OK;
}

static enum jc_status settle(void *context, uint64_t key, struct jc_error *err)
{
    struct import *import = context;

    JC_TRY(check_wanted(import->options, err));
    return import->many != NULL ? jc_builder_settle(import->many, key, err) : JC_OK;
}

/* A system that the feed has changed meanwhile is merged again. */
static enum jc_status append_few(struct import *import, struct jc_commit *commit,
                                 struct jc_error *err)
{
    struct jc_batch meanwhile = {0};
    struct jc_entry entry;
    struct jc_delta fed;

    enum jc_status status = jc_view_deltas(commit->view, &meanwhile, err);
    for (size_t i = 0; status == JC_OK && i < import->few.entries.count; i++) {
        jc_entries_get(&import->few, i, &entry);
        entry.time_s = (uint32_t)jc_wall_s();
        status = jc_deltas_find(&meanwhile, jc_entry_id64(&entry), &fed)
                     ? jc_commit_replay(commit, &entry, err)
                     : jc_txn_append(&commit->txn, &entry, err);
    }
    jc_batch_release(&meanwhile);
    return status;
}

static enum jc_status cover(const struct import *import, struct jc_txn *txn,
                            enum jc_coverage_of which, struct jc_error *err)
{
    const int64_t now_ms = jc_wall_ms();
    struct jc_coverage coverage;

    JC_TRY(jc_txn_coverage(txn, which, &coverage, err));
    jc_coverage_doubt(&coverage);
    if (import->options->cover != NULL)
        jc_coverage_add(&coverage, *import->options->cover);
    if (jc_spans_end_ms(&coverage.systems) == 0) /* So that the gap has an end. */
        jc_spans_add(&coverage.systems, (struct jc_span){now_ms, now_ms}, 0);
    if (coverage.dumped_ms > 0)
        txn->head.seeding = false;
    return jc_txn_set_coverage(txn, which, &coverage, NULL, err);
}

static enum jc_status fill_commit(struct import *import, struct jc_commit *commit,
                                  struct jc_error *err)
{
    struct jc_txn *txn = &commit->txn;
    struct jc_last_import last = {.time_s = (uint32_t)jc_wall_s(), .after = txn->head.latest};

    JC_TRY(import->built != NULL ? jc_commit_rebase(commit, import->built, txn->head.covered, err)
                                 : append_few(import, commit, err));
    JC_TRY(cover(import, txn, JC_OF_STORE, err));
    if (import->few.entries.count == 0)
        JC_TRY(cover(import, txn, JC_OF_GENERATION, err));
    commit->has_news = true;
    if (import->options->is_fetched)
        return JC_OK;

    last.history = txn->head.history;
    last.last = txn->head.latest;
    last.replaced_a_generation = import->built != NULL;
    last.replaced_root = jc_view_generation(import->base)->digest;
    if (import->options->cover != NULL)
        last.cover = import->options->cover->span;
    return jc_txn_set_last_import(txn, &last, err);
}

static enum jc_status commit(struct import *import, struct jc_error *err)
{
    struct jc_commit commit;

    enum jc_status status = jc_commit_begin(&commit, import->store, err);
    if (status == JC_OK)
        status = fill_commit(import, &commit, err);
    return jc_commit_end(&commit, status, err);
}

/* A full dump reads each page of the base once, and would end with all of them resident. */
static void shed_and_tell(void *context, const char *stage, uint64_t done, uint64_t total)
{
    const struct import *import = context;

    jc_generation_shed(jc_view_generation(import->base));
    jc_progress_step(import->options->progress, stage, done, total);
}

enum jc_status jc_import_check_counts(const struct jc_import_counts *counts, struct jc_error *err)
{
    const uint64_t at_odds = counts->contradicted + counts->duplicated;

    if (at_odds < AT_ODDS_LEAST || AT_ODDS_SHARE * at_odds <= counts->known + counts->duplicated)
        return JC_OK;
    return jc_fail(err, JC_E_INPUT,
                   "of the %s that the import names, it contradicts %s and puts %s somewhere else; "
                   "are its columns in order? See `import --dry-run`, or give --force",
                   jc_counted(counts->known + counts->duplicated, "known system").text,
                   jc_grouped(counts->contradicted).text, jc_grouped(counts->duplicated).text);
}

static enum jc_status run(struct import *import, struct jc_spool *spool,
                          struct jc_import_counts *counts, struct jc_error *err)
{
    const struct jc_progress progress = {shed_and_tell, import};
    const struct jc_change_taker taker = {take_change, settle, import};
    struct jc_compaction compaction;

    JC_TRY(open_base(import, err));
    JC_TRY(jc_spool_merge(spool, import->base, taker, &progress, counts, err));
    if (!import->options->is_forced)
        JC_TRY(jc_import_check_counts(counts, err));
    if (import->many != NULL) {
        JC_TRY(jc_builder_finish(import->many, &progress, &import->built, err));
        return commit(import, err);
    }
    if (import->few.entries.count == 0) {
        const bool is_of_use =
            counts->unchanged > 0 || counts->no_position + counts->misplaced == 0;

        return import->options->cover != NULL && is_of_use ? commit(import, err) : JC_OK;
    }

    JC_TRY(commit(import, err));
    jc_batch_release(&import->few);
    if (jc_store_compact_locked(import->store, &compaction, err) != JC_OK)
        jc_log(JC_LOG_WARNING, "the import is committed, but not yet compacted: %s", err->text);
    return JC_OK;
}

static enum jc_status lock_index(struct jc_store *store, const struct jc_import_options *options,
                                 int *lock, struct jc_error *err)
{
    enum jc_status status = JC_E_BUSY;

    for (int waited_s = 0; status == JC_E_BUSY && waited_s < JC_INDEX_LOCK_WAIT_S; waited_s++) {
        JC_TRY(check_wanted(options, err));
        status = jc_store_lock_index(store, 1, lock, err);
    }
    return status;
}

enum jc_status jc_store_import(struct jc_store *store, struct jc_spool *spool,
                               const struct jc_import_options *options,
                               struct jc_import_counts *counts, struct jc_error *err)
{
    struct import import = {.store = store, .options = options};
    int lock;

    JC_TRY(lock_index(store, options, &lock, err));
    const enum jc_status status = run(&import, spool, counts, err);
    jc_builder_close(import.many);
    jc_store_sweep(store);
    close(lock);

    jc_batch_release(&import.few);
    jc_generation_unpin(import.built);
    jc_view_unpin(import.base);
    return status;
}

enum jc_status jc_import_preview(struct jc_view *view, struct jc_spool *spool,
                                 const struct jc_import_options *options,
                                 struct jc_import_counts *counts, struct jc_batch *examples,
                                 struct jc_error *err)
{
    struct import import = {.options = options, .base = view};
    const enum jc_status status =
        jc_spool_merge(spool, view, (struct jc_change_taker){take_example, settle, &import},
                       &(struct jc_progress){shed_and_tell, &import}, counts, err);

    *examples = import.few;
    return status;
}
