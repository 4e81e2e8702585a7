#include "store/correct.h"

#include <inttypes.h>

#include "index/star_page.h"
#include "store/commit.h"
#include "store/notes.h"
#include "view/scan.h"
#include "view/stack.h"

enum { FOUNDING_PINS = JC_PINNED_NAME | JC_PINNED_POSITION };

static const struct jc_source OPERATOR = {.kind = JC_SOURCE_OPERATOR};

/* The system as it was before its pins. Its own pins say which facts it holds. */
static enum jc_status read_former(const struct jc_txn *txn, const struct jc_system *system,
                                  struct jc_system *former, struct jc_error *err)
{
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];
    size_t size;

    JC_TRY(jc_note_get(&txn->rows, system->star.id64, bytes, sizeof bytes, &size, err));
    if (jc_system_unpack(bytes, size, former) != 0) {
        former->star.flags &= (uint16_t)(system->star.flags | ~JC_PINS);
    } else {
        *former = *system;
        former->star.flags = 0;
    }
    return JC_OK;
}

static enum jc_status note_former(struct jc_txn *txn, const struct jc_system *system,
                                  unsigned new_pins, struct jc_error *err)
{
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];
    struct jc_system former;

    JC_TRY(read_former(txn, system, &former, err));
    jc_copy_facts(&former, system, new_pins);
    former.star.flags |= (uint16_t)new_pins;
    return jc_note_put(&txn->rows, system->star.id64, bytes, jc_system_pack(&former, bytes), err);
}

static enum jc_status correct(struct jc_commit *commit, const struct jc_system *correction,
                              size_t *changed, struct jc_error *err)
{
    const uint64_t id64 = correction->star.id64;
    const unsigned pins = correction->star.flags & JC_PINS;
    struct jc_entry entry;
    struct jc_delta *delta = &entry.delta;

    jc_entry_init(&entry, &OPERATOR);
    JC_TRY(jc_commit_load(commit, id64, delta, err));
    if (!jc_delta_founds(delta) && (delta->before.star.flags & JC_DISPLACED) == 0) {
        jc_correct(&delta->after, correction);
        if (jc_system_equal(&delta->before, &delta->after))
            return JC_OK;

        const unsigned new_pins = pins & ~(unsigned)delta->before.star.flags;
        if (new_pins != 0)
            JC_TRY(note_former(&commit->txn, &delta->before, new_pins, err));
    } else if ((pins & FOUNDING_PINS) == FOUNDING_PINS && !jc_id64_is_stand_in(id64)) {
        delta->after = *correction;
    } else {
        return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "no system has the id64 %" PRIu64 "%s", id64,
                       pins != 0 ? "; to add one, give its name, x, y and z" : "");
    }
    ++*changed;
    return jc_commit_save(commit, &entry, err);
}

enum jc_status jc_store_correct(struct jc_store *store, const struct jc_system *corrections,
                                size_t count, size_t *changed, struct jc_error *err)
{
    struct jc_commit commit;

    *changed = 0;
    enum jc_status status = jc_commit_begin(&commit, store, err);
    for (size_t i = 0; status == JC_OK && i < count; i++)
        status = correct(&commit, &corrections[i], changed, err);
    return jc_commit_end(&commit, status, err);
}

static enum jc_status uncorrect(struct jc_commit *commit, uint64_t id64, struct jc_system *system,
                                struct jc_error *err)
{
    struct jc_system former;
    struct jc_entry entry;
    struct jc_delta *delta = &entry.delta;

    jc_entry_init(&entry, &OPERATOR);
    JC_TRY(jc_commit_load(commit, id64, delta, err));
    if (jc_delta_founds(delta))
        return jc_fail(err, JC_E_UNKNOWN_SYSTEM, "no system has the id64 %" PRIu64, id64);
    if (!jc_star_is_corrected(&delta->before.star))
        return jc_fail(err, JC_E_NOT_FOUND, "system %" PRIu64 " is neither corrected nor forgotten",
                       id64);
    JC_TRY(read_former(&commit->txn, &delta->after, &former, err));
    JC_TRY(jc_note_put(&commit->txn.rows, id64, NULL, 0, err));
    jc_uncorrect(&delta->after, &former);
    JC_TRY(jc_commit_save(commit, &entry, err));
    *system = delta->after;
    return JC_OK;
}

enum jc_status jc_store_uncorrect(struct jc_store *store, uint64_t id64, struct jc_system *system,
                                  struct jc_error *err)
{
    struct jc_commit commit;

    enum jc_status status = jc_commit_begin(&commit, store, err);
    if (status == JC_OK)
        status = uncorrect(&commit, id64, system, err);
    return jc_commit_end(&commit, status, err);
}

/* Hidden slots are read too, since a forgotten system is one. The view says which still hold. */
static enum jc_status list_run(const struct jc_view *view, const struct jc_run *run,
                               struct jc_batch *systems, struct jc_error *err)
{
    struct jc_delta delta = {.replaces = false};
    struct jc_star *star = &delta.after.star;
    bool found;

    for (uint32_t slot = 0; slot < run->count; slot++) {
        jc_run_star(run, slot, star);
        if (!jc_star_is_corrected(star))
            continue;
        JC_TRY(jc_view_record(view, star->id64, &delta.after, &found, err));
        if (found && jc_star_is_corrected(star))
            JC_TRY(jc_deltas_add(systems, &delta, err));
    }
    return JC_OK;
}

enum jc_status jc_list_corrected(const struct jc_view *view, struct jc_batch *systems,
                                 struct jc_error *err)
{
    struct jc_scan scan;

    jc_scan_start(&scan, view, JC_TABLE_SYSTEMS, JC_GALAXY, err);
    while (jc_scan_next(&scan))
        if (scan.run.page->any_flags & (JC_PINS | JC_REMOVED))
            JC_TRY(list_run(view, &scan.run, systems, err));
    JC_TRY(scan.status);
    return jc_deltas_fold(systems, err);
}
