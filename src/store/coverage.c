#include "store/coverage.h"

#include "galaxy/system.h"
#include "store/notes.h"

/* It is stored only as far as its spans are used: those of systems, then those of companions. */
struct stored {
    int64_t dumped_ms;
    uint32_t system_count, companion_count;
    struct jc_span spans[2 * JC_SPANS_MAX];
};

/* What format 1 kept instead. */
struct stored_gaps {
    int64_t known_ms; /* Up to which all was either heard or in a gap. */
    uint64_t count;
    struct jc_span gaps[64];
};

_Static_assert(sizeof(struct stored) <= JC_NOTE_MAX, "the coverage fits a note");

static const uint64_t KEYS[] = {
    [JC_OF_STORE] = JC_NOTE_COVERAGE, [JC_OF_GENERATION] = JC_NOTE_GENERATION_COVERAGE};

static size_t size_with(size_t span_count)
{
    return offsetof(struct stored, spans) + span_count * sizeof(struct jc_span);
}

static size_t pack(const struct jc_coverage *coverage, struct stored *stored)
{
    const struct jc_spans *systems = &coverage->systems, *companions = &coverage->companions;

    stored->dumped_ms = coverage->dumped_ms;
    stored->system_count = (uint32_t)systems->count;
    stored->companion_count = (uint32_t)companions->count;
    memcpy(stored->spans, systems->items, systems->count * sizeof *stored->spans);
    memcpy(stored->spans + systems->count, companions->items,
           companions->count * sizeof *stored->spans);
    return size_with(systems->count + companions->count);
}

static bool unpack(const struct stored *stored, size_t size, struct jc_coverage *coverage)
{
    struct jc_spans *systems = &coverage->systems, *companions = &coverage->companions;

    if (size < size_with(0) || stored->system_count > JC_SPANS_MAX ||
        stored->companion_count > JC_SPANS_MAX ||
        size != size_with(stored->system_count + stored->companion_count))
        return false;
    coverage->dumped_ms = stored->dumped_ms;
    systems->count = stored->system_count;
    companions->count = stored->companion_count;
    memcpy(systems->items, stored->spans, systems->count * sizeof *stored->spans);
    memcpy(companions->items, stored->spans + systems->count,
           companions->count * sizeof *stored->spans);
    return jc_coverage_is_sound(coverage);
}

/* Format 1 did not say when the feed was first heard: only that it was, just before each gap. */
static enum jc_status read_format_1(const struct jc_txn *txn, struct jc_coverage *coverage,
                                    struct jc_error *err)
{
    struct stored_gaps old = {0};
    struct jc_spans heard = {0};
    size_t size;

    JC_TRY(jc_note_get(&txn->rows, JC_NOTE_FORMAT_1_GAPS, &old, sizeof old, &size, err));
    if (old.known_ms <= 0 || old.count > JC_COUNT(old.gaps))
        return JC_OK;

    int64_t from_ms = (old.count > 0 ? old.gaps[0].from_ms : old.known_ms) - 1;
    for (size_t i = 0; i <= old.count; i++) {
        const int64_t to_ms = i < old.count ? old.gaps[i].from_ms : old.known_ms;

        if (from_ms <= to_ms)
            jc_spans_add(&heard, (struct jc_span){from_ms, to_ms}, 0);
        from_ms = i < old.count ? old.gaps[i].to_ms : from_ms;
    }
    jc_coverage_hear(coverage, &heard);
    return JC_OK;
}

enum jc_status jc_txn_coverage(const struct jc_txn *txn, enum jc_coverage_of which,
                               struct jc_coverage *coverage, struct jc_error *err)
{
    struct stored stored;
    size_t size;

    JC_TRY(jc_note_get(&txn->rows, KEYS[which], &stored, sizeof stored, &size, err));
    if (unpack(&stored, size, coverage))
        return JC_OK;

    /* The store is new, or of format 1, or the note is damaged. */
    *coverage = (struct jc_coverage){0};
    if (txn->head.generation > 0 || (which == JC_OF_STORE && txn->head.latest > 0))
        jc_coverage_doubt(coverage);
    return which == JC_OF_STORE ? read_format_1(txn, coverage, err) : JC_OK;
}

enum jc_status jc_txn_set_coverage(struct jc_txn *txn, enum jc_coverage_of which,
                                   const struct jc_coverage *coverage, bool *changed,
                                   struct jc_error *err)
{
    struct stored old, new;
    const size_t size = pack(coverage, &new);
    size_t old_size;

    JC_TRY(jc_note_get(&txn->rows, KEYS[which], &old, sizeof old, &old_size, err));
    if (size == old_size && memcmp(&old, &new, size) == 0)
        return JC_OK;
    if (changed != NULL)
        *changed = true;
    if (old_size == 0 && which == JC_OF_STORE)
        JC_TRY(jc_note_put(&txn->rows, JC_NOTE_FORMAT_1_GAPS, NULL, 0, err));
    return jc_note_put(&txn->rows, KEYS[which], &new, size, err);
}

enum jc_status jc_txn_uncover(struct jc_txn *txn, struct jc_span span, struct jc_error *err)
{
    struct jc_coverage coverage;

    JC_TRY(jc_txn_coverage(txn, JC_OF_STORE, &coverage, err));
    jc_coverage_remove(&coverage, span);
    JC_TRY(jc_txn_set_coverage(txn, JC_OF_STORE, &coverage, NULL, err));
    return jc_note_put(&txn->rows, JC_NOTE_MERGED_DUMPS, NULL, 0, err);
}

enum jc_status jc_store_coverage(const struct jc_store *store, enum jc_coverage_of which,
                                 struct jc_coverage *coverage, struct jc_head *head,
                                 struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL) {
        *coverage = store->snapshot_coverage;
        *head = store->head;
        return JC_OK;
    }
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    *head = txn.head;
    const enum jc_status status = jc_txn_coverage(&txn, which, coverage, err);
    jc_txn_end(&txn);
    return status;
}

/* Within a history a store only gains, short of a revert, so the coverage is read first. */
enum jc_status jc_store_covered_view(struct jc_store *store, enum jc_coverage_of which,
                                     struct jc_view **view, struct jc_head *head,
                                     struct jc_coverage *coverage, struct jc_error *err)
{
    for (struct jc_head before;; jc_view_unpin(*view)) {
        *view = NULL;
        JC_TRY(jc_store_coverage(store, which, coverage, &before, err));
        JC_TRY(jc_store_current(store, view, head, err));
        if (head->history == before.history && head->covered >= before.covered &&
            head->latest >= before.latest)
            return JC_OK;
    }
}

static enum jc_status hear(struct jc_txn *txn, const struct jc_spans *heard, struct jc_error *err)
{
    struct jc_coverage coverage;
    bool changed = false;

    JC_TRY(jc_txn_coverage(txn, JC_OF_STORE, &coverage, err));
    jc_coverage_hear(&coverage, heard);
    JC_TRY(jc_txn_set_coverage(txn, JC_OF_STORE, &coverage, &changed, err));
    return changed ? jc_txn_commit(txn, err) : JC_OK;
}

enum jc_status jc_store_hear(const struct jc_store *store, const struct jc_spans *heard,
                             struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    const enum jc_status status = hear(&txn, heard, err);
    jc_txn_end(&txn);
    return status;
}

enum jc_status jc_store_merged_dumps(const struct jc_store *store, int64_t *made_ms, size_t count,
                                     struct jc_error *err)
{
    struct jc_txn txn;
    size_t size;

    memset(made_ms, 0, count * sizeof *made_ms);
    JC_TRY(jc_txn_begin(store->log, false, &txn, err));
    const enum jc_status status =
        jc_note_get(&txn.rows, JC_NOTE_MERGED_DUMPS, made_ms, count * sizeof *made_ms, &size, err);
    jc_txn_end(&txn);
    return status;
}

enum jc_status jc_store_note_merged_dumps(const struct jc_store *store, const int64_t *made_ms,
                                          size_t count, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    enum jc_status status =
        jc_note_put(&txn.rows, JC_NOTE_MERGED_DUMPS, made_ms, count * sizeof *made_ms, err);
    if (status == JC_OK)
        status = jc_txn_commit(&txn, err);
    jc_txn_end(&txn);
    return status;
}

/* Storing the coverage now also keeps the feed's first changes from being doubted. */
static enum jc_status expect_seed(struct jc_txn *txn, bool expects, struct jc_error *err)
{
    const uint8_t was_seeding = txn->head.seeding;
    struct jc_coverage coverage;

    JC_TRY(jc_txn_coverage(txn, JC_OF_STORE, &coverage, err));
    txn->head.seeding = expects && coverage.dumped_ms == 0;

    bool changed = txn->head.seeding != was_seeding;
    JC_TRY(jc_txn_set_coverage(txn, JC_OF_STORE, &coverage, &changed, err));
    return changed ? jc_txn_commit(txn, err) : JC_OK;
}

enum jc_status jc_store_expect_seed(struct jc_store *store, bool expects, struct jc_error *err)
{
    struct jc_view *view;
    struct jc_txn txn;

    JC_TRY(jc_store_view(store, &view, err));
    const bool is_whole = jc_view_total(view).counts[JC_TALLY_SYSTEMS] >= JC_WHOLE_GALAXY_LEAST;
    jc_view_unpin(view);

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    const enum jc_status status = expect_seed(&txn, expects && !is_whole, err);
    jc_txn_end(&txn);
    return status;
}
