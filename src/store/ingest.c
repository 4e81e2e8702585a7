#include "store/ingest.h"

#include <isa-l/crc64.h>

#include "index/key.h"
#include "store/commit.h"
#include "store/last_import.h"

struct ingest {
    struct jc_commit commit;
    struct jc_store *store;
    bool follows_import; /* Which may yet be undone. */
};

static bool has_one_source_companion(const struct jc_star *star)
{
    return jc_low_bits(star->doubts >> ((unsigned)JC_ONE_SOURCE + JC_FACT_COMPANION),
                       JC_COMPANIONS) != 0;
}

/* False if the log has it already. Every planet that a pilot scans repeats the system's name and
 * place, and which planet it was matters only while a companion is in doubt. */
static bool note_report(struct jc_store *store, const struct jc_entry *entry)
{
    uint64_t hash = has_one_source_companion(&entry->delta.after.star) ? entry->report.body : 0;
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];

    hash = crc64_ecma_refl(hash, bytes, jc_system_pack(&entry->report.system, bytes));
    hash = crc64_ecma_refl(hash, (const uint8_t *)&entry->source, sizeof entry->source);
    return atomic_exchange_explicit(&store->logged_reports[hash % JC_LOGGED_REPORTS], hash,
                                    memory_order_relaxed) != hash;
}

/* A report that changes nothing is worth keeping if what makes it idle could be taken back: a fact
 * from one source, a change of about that day, or an import. */
static bool may_yet_count(const struct ingest *ingest, const struct jc_entry *entry)
{
    const struct jc_star *star = &entry->delta.after.star;

    return ingest->follows_import || star->doubts != 0 ||
           (star->flags & (JC_WEAK_POSITION | JC_WEAK_CLASS | JC_WEAK_NAME)) != 0 ||
           entry->report.system.star.day <= star->day + 1;
}

static enum jc_status mark_if_name_is_taken(struct jc_commit *commit, struct jc_entry *entry,
                                            struct jc_error *err)
{
    struct jc_system *said = &entry->report.system;
    char name[JC_NAME_BUFFER];
    bool is_taken = false;

    if (!jc_report_is_trusted(&entry->report) && said->name.length > 0)
        JC_TRY(jc_commit_has_namesake(commit, said, &is_taken, err));
    if (!is_taken)
        return JC_OK;
    said->star.flags |= JC_NAME_WAS_TAKEN;
    jc_name_spell(&said->name, said->star.id64, name);
    return jc_commit_pass_name_on(commit, name, &entry->source, err);
}

static enum jc_status merge(struct ingest *ingest, const struct jc_report *report,
                            enum jc_merged *outcome, struct jc_error *err)
{
    static const struct jc_source NO_SOURCE;
    struct jc_commit *commit = &ingest->commit;
    struct jc_entry entry;
    struct jc_delta *delta = &entry.delta;

    jc_entry_init(&entry, report->source != NULL ? report->source : &NO_SOURCE);
    entry.has_report = true;
    entry.report = *report;
    JC_TRY(jc_commit_load(commit, report->system.star.id64, delta, err));
    if (jc_delta_founds(delta))
        JC_TRY(mark_if_name_is_taken(commit, &entry, err));

    bool known = delta->replaces;
    *outcome = jc_merge(&delta->after, &known, &entry.report);
    entry.has_delta = jc_merged_is_change(*outcome);
    if (entry.has_delta) {
        note_report(ingest->store, &entry);
        return jc_commit_save(commit, &entry, err);
    }
    if (known && may_yet_count(ingest, &entry) && note_report(ingest->store, &entry))
        return jc_commit_append(commit, &entry, err);
    return JC_OK;
}

static enum jc_status merge_all(struct ingest *ingest, const struct jc_report *reports,
                                size_t count, enum jc_merged *outcomes, struct jc_error *err)
{
    struct jc_last_import last;

    JC_TRY(jc_commit_begin(&ingest->commit, ingest->store, err));
    JC_TRY(jc_txn_last_import(&ingest->commit.txn, &last, err));
    ingest->follows_import = jc_last_import_is_recent(&last);

    /* A report that the log had before an import or a revert counts afresh after it. */
    if (atomic_exchange(&ingest->store->ingested_to, 0) != ingest->commit.txn.head.latest + 1)
        for (size_t i = 0; i < JC_LOGGED_REPORTS; i++)
            atomic_store_explicit(&ingest->store->logged_reports[i], 0, memory_order_relaxed);
    for (size_t i = 0; i < count; i++)
        JC_TRY(merge(ingest, &reports[i], &outcomes[i], err));
    return JC_OK;
}

enum jc_status jc_store_ingest(struct jc_store *store, const struct jc_report *reports,
                               size_t count, enum jc_merged *outcomes, struct jc_error *err)
{
    struct ingest ingest = {.store = store};
    const enum jc_status merged = merge_all(&ingest, reports, count, outcomes, err);

    JC_TRY(jc_commit_end(&ingest.commit, merged, err));
    store->ingested_to = ingest.commit.txn.head.latest + 1;
    return JC_OK;
}
