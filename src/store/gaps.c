#include "store/gaps.h"

#include "store/notes.h"

_Static_assert(sizeof(struct jc_outages) <= JC_NOTE_MAX, "the gaps fit a note");

static size_t size_of(const struct jc_outages *outages)
{
    return offsetof(struct jc_outages, gaps) + outages->count * sizeof *outages->gaps;
}

/* End the transaction whether or not this succeeds. */
static enum jc_status load(const struct jc_store *store, bool writes, struct jc_txn *txn,
                           struct jc_outages *outages, struct jc_error *err)
{
    size_t size;

    *outages = (struct jc_outages){0};
    JC_TRY(jc_txn_begin(store->log, writes, txn, err));
    JC_TRY(jc_note_get(&txn->rows, JC_NOTE_OUTAGES, outages, sizeof *outages, &size, err));
    if (outages->count > JC_GAPS_MAX || size != size_of(outages))
        *outages = (struct jc_outages){0};
    return JC_OK;
}

enum jc_status jc_store_outages(const struct jc_store *store, struct jc_outages *outages,
                                struct jc_error *err)
{
    struct jc_txn txn;

    if (store->log == NULL) {
        *outages = (struct jc_outages){0};
        return JC_OK;
    }
    const enum jc_status status = load(store, false, &txn, outages, err);
    jc_txn_end(&txn);
    return status;
}

static enum jc_status amend(const struct jc_store *store, struct jc_txn *txn,
                            const struct jc_hearing *hearing, struct jc_span dump,
                            struct jc_error *err)
{
    struct jc_outages before;

    JC_TRY(load(store, true, txn, &before, err));
    struct jc_outages after = before;
    jc_outages_hear(&after, hearing);
    jc_outages_cover(&after, dump);
    if (memcmp(&before, &after, size_of(&after)) == 0)
        return JC_OK;
    JC_TRY(jc_note_put(&txn->rows, JC_NOTE_OUTAGES, &after, size_of(&after), err));
    return jc_txn_commit(txn, err);
}

enum jc_status jc_store_hear(const struct jc_store *store, const struct jc_hearing *hearing,
                             struct jc_error *err)
{
    struct jc_txn txn;

    const enum jc_status status = amend(store, &txn, hearing, (struct jc_span){0}, err);
    jc_txn_end(&txn);
    return status;
}

enum jc_status jc_store_cover(const struct jc_store *store, struct jc_span dump,
                              struct jc_error *err)
{
    struct jc_txn txn;

    const enum jc_status status = amend(store, &txn, &(struct jc_hearing){0}, dump, err);
    jc_txn_end(&txn);
    return status;
}
