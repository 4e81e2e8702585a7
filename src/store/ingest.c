#include "store/ingest.h"

#include "store/commit.h"

static enum jc_status merge(struct jc_commit *commit, const struct jc_report *report,
                            enum jc_merged *outcome, struct jc_error *err)
{
    struct jc_delta delta;

    JC_TRY(jc_commit_load(commit, report->system.star.id64, &delta, err));
    bool known = delta.replaces;
    *outcome = jc_merge(&delta.after, &known, report);
    if (*outcome != JC_MERGED_ADDED && *outcome != JC_MERGED_CHANGED)
        return JC_OK;
    return jc_commit_save(commit, &delta, err);
}

enum jc_status jc_store_ingest(struct jc_store *store, const struct jc_report *reports,
                               size_t count, enum jc_merged *outcomes, struct jc_error *err)
{
    struct jc_commit commit;

    enum jc_status status = jc_commit_begin(&commit, store, count, err);
    for (size_t i = 0; status == JC_OK && i < count; i++)
        status = merge(&commit, &reports[i], &outcomes[i], err);
    return jc_commit_end(&commit, status, err);
}
