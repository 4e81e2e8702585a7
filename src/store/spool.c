#include "store/spool.h"

#include <stdlib.h>

#include "base/sorter.h"
#include "index/lookup.h"
#include "index/walk.h"
#include "store/order.h"

/* A record is a byte of report flags, then a packed system. Its key names the system, followed by
 * one bit that is set on the records to be taken last. An addressed record lacks the id64,
 * which its key spells: the disk is what an import waits for. */
struct jc_spool {
    struct jc_sorter *addressed;

    /* Reports under stand-in addresses, which may turn out to be about a real system at the same
     * place. So the real systems that this import changes are added here too, ahead of them. */
    struct jc_sorter *unaddressed;
    bool has_unaddressed;
};

enum { REAL_SYSTEM = 0x80 }; /* In place of the flags. */

/* A seed is merged into the few systems that the feed has brought. Listing those costs far less
 * than searching for each record of the seed. */
enum { LISTED_MAX = 2000000, LISTED_SHARE = 16 };

struct base_list {
    bool is_made;
    struct jc_batch orders; /* Of its real addresses, sorted. */
    size_t next;
    bool has_stand_ins;
};

struct merging {
    struct jc_spool *spool;
    const struct jc_generation *base;
    struct base_list listed;
    struct jc_change_taker taker;
    uint64_t floor; /* The key that the taker was last told of. */
    struct jc_import_counts *counts;

    /* The system in hand. */
    struct jc_delta delta;
    struct jc_name old_name;
    bool known, counted;
    uint64_t reports;
};

enum jc_status jc_spool_open(const char *dir, struct jc_spool **out, struct jc_error *err)
{
    struct jc_spool *spool = calloc(1, sizeof *spool);

    *out = NULL;
    if (spool == NULL)
        return jc_fail_nomem(err);

    enum jc_status status =
        jc_sorter_open(dir, JC_SORTER_BATCH_BYTES, NULL, &spool->addressed, err);
    if (status == JC_OK)
        status = jc_sorter_open(dir, JC_SORTER_BATCH_BYTES, NULL, &spool->unaddressed, err);
    if (status == JC_OK)
        *out = spool;
    else
        jc_spool_close(spool);
    return status;
}

void jc_spool_close(struct jc_spool *spool)
{
    if (spool == NULL)
        return;
    jc_sorter_close(spool->addressed);
    jc_sorter_close(spool->unaddressed);
    free(spool);
}

static enum jc_status add(const struct jc_spool *spool, struct jc_sorter *sorter, uint64_t key,
                          unsigned flags, const struct jc_system *system, struct jc_error *err)
{
    const size_t start = sorter == spool->addressed ? sizeof system->star.id64 : 0;
    uint8_t bytes[1 + JC_SYSTEM_PACKED_MAX];
    const size_t end = 1 + jc_system_pack(system, bytes + 1);

    bytes[start] = (uint8_t)flags;
    return jc_sorter_add(sorter, key, bytes + start, end - start, err);
}

static void unpack(const struct jc_spool *spool, const struct jc_sorter *sorter,
                   struct jc_record record, struct jc_report *report)
{
    report->flags = record.bytes[0];
    if (sorter == spool->addressed)
        jc_system_unpack_rest(jc_order_id64(record.key >> 1), record.bytes + 1, record.size - 1,
                              &report->system);
    else
        jc_system_unpack(record.bytes + 1, record.size - 1, &report->system);
}

enum jc_status jc_spool_add(struct jc_spool *spool, const struct jc_report *report,
                            struct jc_error *err)
{
    const uint64_t id64 = report->system.star.id64;
    const bool last = (report->flags & JC_REPORT_HAS_POSITION) == 0;

    if (!jc_id64_is_stand_in(id64))
        return add(spool, spool->addressed, jc_order_of(id64) << 1 | last, report->flags,
                   &report->system, err);
    spool->has_unaddressed = true;
    return add(spool, spool->unaddressed, id64 << 1 | 1, report->flags, &report->system, err);
}

static bool is_likelier(const struct jc_star *a, const struct jc_star *b)
{
    const int order = JC_ORDER(a->flags & JC_REMOVED, b->flags & JC_REMOVED);

    return order != 0 ? order < 0 : a->id64 < b->id64;
}

/* The real system that a stand-in at this place would stand for. A forgotten one counts too, or a
 * file without addresses would bring it back. */
static enum jc_status find_real(const struct jc_generation *base, struct jc_point at,
                                struct jc_system *system, bool *found, struct jc_error *err)
{
    const struct jc_box box = jc_box_around(at, 0.125);
    enum jc_status status = JC_OK;
    uint8_t slots[JC_RUN_MAX];
    struct jc_walk walk;
    struct jc_run run;
    struct jc_star star;

    *found = false;
    jc_walk_init(&walk, box, JC_PROBE_CROSSOVER);
    jc_walk_enter(&walk, &base->tables[JC_TABLE_SYSTEMS]);
    while (jc_walk_next(&walk, &run, &status, err)) {
        for (uint32_t i = 0, count = jc_run_select(&run, box, slots); i < count; i++) {
            jc_run_star(&run, slots[i], &star);
            if (jc_id64_is_stand_in(star.id64) || (*found && !is_likelier(&star, &system->star)) ||
                jc_id64_stand_in(star.at) != jc_id64_stand_in(at))
                continue;
            jc_run_system(&run, slots[i], system);
            *found = true;
        }
    }
    return status;
}

static enum jc_status list_base(const struct jc_generation *base, struct base_list *list,
                                struct jc_error *err)
{
    enum jc_status status = JC_OK;
    struct jc_walk walk;
    struct jc_run run;

    jc_walk_init(&walk, JC_GALAXY, JC_PROBE_CROSSOVER);
    jc_walk_enter(&walk, &base->tables[JC_TABLE_SYSTEMS]);
    while (jc_walk_next(&walk, &run, &status, err)) {
        for (uint32_t slot = 0; slot < run.count; slot++) {
            const uint64_t id64 = jc_run_id64(&run, slot);

            if (jc_id64_is_stand_in(id64))
                list->has_stand_ins = true;
            else if (!jc_batch_add(&list->orders, jc_order_of(id64), "", 1))
                return jc_fail_nomem(err);
        }
    }
    JC_TRY(status);
    list->is_made = jc_batch_sort(&list->orders, NULL);
    return list->is_made ? JC_OK : jc_fail_nomem(err);
}

/* Real addresses must be asked about in their order. */
static bool base_may_have(struct base_list *list, uint64_t id64, uint64_t order)
{
    const struct jc_batch_entry *entries = list->orders.entries.items;
    const size_t count = list->orders.entries.count;

    if (!list->is_made || jc_id64_is_stand_in(id64))
        return !list->is_made || list->has_stand_ins;
    while (list->next < count && entries[list->next].key < order)
        list->next++;
    return list->next < count && entries[list->next].key == order;
}

static enum jc_status pick_up(struct merging *merging, const struct jc_report *first,
                              uint64_t order, struct jc_error *err)
{
    const struct jc_star *said = &first->system.star;
    struct jc_system *system = &merging->delta.after;

    merging->reports = 0;
    merging->known = merging->counted = first->flags == REAL_SYSTEM;
    if (merging->known)
        *system = first->system;
    if (!merging->known && jc_id64_is_stand_in(said->id64))
        JC_TRY(find_real(merging->base, said->at, system, &merging->known, err));
    if (!merging->known && base_may_have(&merging->listed, said->id64, order))
        JC_TRY(jc_generation_get(merging->base, said->id64, system, &merging->known, err));

    merging->delta.replaces = merging->known;
    if (merging->known) {
        merging->delta.before = system->star;
        jc_name_copy(&merging->old_name, &system->name);
    }
    return JC_OK;
}

static enum jc_status displace_stand_in(struct merging *merging, struct jc_error *err)
{
    struct jc_system *real = &merging->delta.after;
    struct jc_delta stand_in;

    JC_TRY(jc_generation_get(merging->base, jc_id64_stand_in(real->star.at), &stand_in.after,
                             &stand_in.replaces, err));
    if (!jc_delta_displace(&stand_in, real))
        return JC_OK;
    return merging->taker.take(merging->taker.context, &stand_in, err);
}

static enum jc_status put_down(struct merging *merging, const struct jc_sorter *from,
                               struct jc_error *err)
{
    const struct jc_delta *delta = &merging->delta;
    struct jc_import_counts *counts = merging->counts;
    struct jc_spool *spool = merging->spool;

    if (!merging->known) {
        counts->no_position += merging->reports;
        return JC_OK;
    }
    if (delta->replaces && jc_star_equal(&delta->before, &delta->after.star) &&
        jc_name_equal(&merging->old_name, &delta->after.name)) {
        counts->unchanged += !merging->counted;
        return JC_OK;
    }

    *(delta->replaces ? &counts->changed : &counts->added) += !merging->counted;
    if ((!merging->listed.is_made || merging->listed.has_stand_ins) && jc_delta_arrives(delta))
        JC_TRY(displace_stand_in(merging, err));
    if (spool->has_unaddressed && from == spool->addressed)
        JC_TRY(add(spool, spool->unaddressed, jc_id64_stand_in(delta->after.star.at) << 1,
                   REAL_SYSTEM, &delta->after, err));
    return merging->taker.take(merging->taker.context, delta, err);
}

/* Stand-ins are taken last and may lie anywhere, so with them nothing can be promised. */
static enum jc_status settle(struct merging *merging, uint64_t order, struct jc_error *err)
{
    const uint64_t floor = jc_order_floor(order);

    if (merging->spool->has_unaddressed || floor == merging->floor)
        return JC_OK;
    merging->floor = floor;
    return merging->taker.settle(merging->taker.context, floor, err);
}

static enum jc_status merge_all(struct merging *merging, struct jc_sorter *sorter,
                                const struct jc_progress *progress, struct jc_error *err)
{
    const uint64_t total = jc_sorter_count(sorter);
    struct jc_record record = {0};
    struct jc_report report;

    for (uint64_t done = 0; done < total; done++) {
        const uint64_t in_hand = record.key >> 1;

        jc_progress_step(progress, "merging", done, total);
        JC_TRY(jc_sorter_next(sorter, &record, err));
        unpack(merging->spool, sorter, record, &report);

        if (done > 0 && record.key >> 1 != in_hand)
            JC_TRY(put_down(merging, sorter, err));
        if (done == 0 || record.key >> 1 != in_hand) {
            JC_TRY(settle(merging, record.key >> 1, err));
            JC_TRY(pick_up(merging, &report, record.key >> 1, err));
        }
        if (report.flags != REAL_SYSTEM) {
            merging->reports++;
            jc_merge(&merging->delta.after, &merging->known, &report);
        }
    }
    return total > 0 ? put_down(merging, sorter, err) : JC_OK;
}

enum jc_status jc_spool_merge(struct jc_spool *spool, const struct jc_generation *base,
                              struct jc_change_taker taker, const struct jc_progress *progress,
                              struct jc_import_counts *counts, struct jc_error *err)
{
    struct merging merging = {.spool = spool, .base = base, .taker = taker, .counts = counts};
    const bool is_small = base->total.counts[JC_TALLY_SYSTEMS] <=
                          JC_MIN(jc_sorter_count(spool->addressed) / LISTED_SHARE, LISTED_MAX);

    *counts = (struct jc_import_counts){0};
    enum jc_status status = is_small ? list_base(base, &merging.listed, err) : JC_OK;
    if (status == JC_OK)
        status = merge_all(&merging, spool->addressed, progress, err);
    if (status == JC_OK)
        status = merge_all(&merging, spool->unaddressed, progress, err);
    jc_batch_release(&merging.listed.orders);
    return status;
}
