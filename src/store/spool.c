#include "store/spool.h"

#include <stdlib.h>

#include "base/sorter.h"
#include "store/base_list.h"
#include "store/namesakes.h"
#include "store/order.h"
#include "view/scan.h"
#include "view/stack.h"

/* A record is a byte of report flags, then a packed system. Its key names the system, followed by
 * one bit that is set on the records to be taken last. An addressed record lacks the id64,
 * which its key spells: the disk is what an import waits for. */
struct jc_spool {
    struct jc_sorter *addressed;

    /* Reports under stand-in addresses, which may turn out to be about a real system at the same
     * place. So the real systems that this import changes are added here too, ahead of them. */
    struct jc_sorter *unaddressed;
    bool has_unaddressed;
    struct jc_namesakes namesakes;
};

enum { REAL_SYSTEM = 0x80 }; /* Among the flags. */

struct merging {
    struct jc_spool *spool;
    const struct jc_view *base;
    struct jc_base_list listed;
    struct jc_change_taker taker;
    uint64_t floor; /* The key that the taker was last told of. */
    struct jc_import_counts *counts;

    /* The system in hand. */
    struct jc_delta delta;
    bool known, counted, contradicts, came_unaddressed;
    uint64_t reports;

    /* Against a doubted fact a dump may only open a dispute, which does not show what it said. */
    bool has_sole_report;
    struct jc_report sole_report;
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
    jc_namesakes_release(&spool->namesakes);
    free(spool);
}

/* A report that needs a second source ends with who made it, and of which body. */
static enum jc_status add(const struct jc_spool *spool, struct jc_sorter *sorter, uint64_t key,
                          const struct jc_report *report, struct jc_error *err)
{
    const size_t start = sorter == spool->addressed ? sizeof report->system.star.id64 : 0;
    uint8_t bytes[1 + JC_SYSTEM_PACKED_MAX + sizeof report->program + sizeof report->body];
    uint8_t *end = bytes + 1 + jc_system_pack(&report->system, bytes + 1);

    bytes[start] = (uint8_t)report->flags;
    if (!jc_report_is_trusted(report))
        end = mempcpy(mempcpy(end, &report->program, sizeof report->program), &report->body,
                      sizeof report->body);
    return jc_sorter_add(sorter, key, bytes + start, (size_t)(end - bytes) - start, err);
}

static void unpack(const struct jc_spool *spool, const struct jc_sorter *sorter,
                   struct jc_keyed_record record, struct jc_report *report)
{
    const uint8_t *rest = record.bytes + 1;

    report->flags = record.bytes[0];
    report->program = report->body = 0;
    if (sorter == spool->addressed)
        rest += jc_system_unpack_rest(jc_order_id64(record.key >> 1), rest, record.size - 1,
                                      &report->system);
    else
        rest += jc_system_unpack(rest, record.size - 1, &report->system);
    if (!jc_report_is_trusted(report)) {
        memcpy(&report->program, rest, sizeof report->program);
        memcpy(&report->body, rest + sizeof report->program, sizeof report->body);
    }
}

enum jc_status jc_spool_add(struct jc_spool *spool, const struct jc_report *report,
                            struct jc_error *err)
{
    const uint64_t id64 = report->system.star.id64;
    const bool last = (report->flags & JC_REPORT_HAS_POSITION) == 0;

    if (!jc_id64_is_stand_in(id64))
        return add(spool, spool->addressed, jc_order_of(id64) << 1 | last, report, err);
    spool->has_unaddressed = true;
    if (!jc_namesakes_note_report(&spool->namesakes, report))
        return jc_fail_nomem(err);
    return add(spool, spool->unaddressed, id64 << 1 | 1, report, err);
}

static bool is_likelier(const struct jc_star *a, const struct jc_star *b)
{
    const int order = JC_ORDER(a->flags & JC_REMOVED, b->flags & JC_REMOVED);

    return order != 0 ? order < 0 : a->id64 < b->id64;
}

/* The real system that this stand-in would stand for. A forgotten one counts too, or a file without
 * addresses would bring it back. */
static enum jc_status find_real(const struct jc_view *base, const struct jc_star *stand_in,
                                struct jc_system *system, bool *found, struct jc_error *err)
{
    const struct jc_box box = jc_box_around(stand_in->at, 0.125);
    struct jc_system other;
    uint8_t slots[JC_RUN_MAX];
    struct jc_scan scan;

    *found = false;
    jc_scan_start(&scan, base, JC_TABLE_SYSTEMS, box, err);
    while (jc_scan_next(&scan)) {
        memset(scan.run.hidden, 0, sizeof scan.run.hidden);
        for (uint32_t i = 0, count = jc_run_select(&scan.run, box, slots); i < count; i++) {
            bool exists;

            JC_TRY(jc_view_record(base, jc_run_id64(&scan.run, slots[i]), &other, &exists, err));
            if (!exists || jc_id64_is_stand_in(other.star.id64) ||
                (other.star.flags & JC_WITHDRAWN) != 0 ||
                jc_id64_stand_in(other.star.at) != jc_id64_stand_in(stand_in->at) ||
                (*found && !is_likelier(&other.star, &system->star)))
                continue;
            *system = other;
            *found = true;
        }
    }
    return scan.status;
}

static enum jc_status look_up(struct merging *merging, const struct jc_star *said, uint64_t order,
                              struct jc_error *err)
{
    const bool is_stand_in = jc_id64_is_stand_in(said->id64);
    struct jc_system *system = &merging->delta.after;

    if (is_stand_in)
        JC_TRY(find_real(merging->base, said, system, &merging->known, err));
    if (!merging->known && (is_stand_in ? jc_base_may_have_stand_ins(&merging->listed)
                                        : jc_base_may_have(&merging->listed, order)))
        JC_TRY(jc_view_record(merging->base, said->id64, system, &merging->known, err));
    return JC_OK;
}

static enum jc_status pick_up(struct merging *merging, const struct jc_report *first,
                              uint64_t order, struct jc_error *err)
{
    struct jc_delta *delta = &merging->delta;

    merging->reports = 0;
    merging->contradicts = merging->has_sole_report = false;
    merging->came_unaddressed = true;
    merging->known = merging->counted = (first->flags & REAL_SYSTEM) != 0;
    if (merging->known)
        delta->after = first->system;
    else
        JC_TRY(look_up(merging, &first->system.star, order, err));

    delta->replaces = merging->known;
    if (merging->known)
        jc_system_copy(&delta->before, &delta->after);
    return JC_OK;
}

static void take_report(struct merging *merging, const struct jc_report *report)
{
    struct jc_delta *delta = &merging->delta;

    if (delta->replaces) {
        const struct jc_star *was = &delta->before.star;

        merging->contradicts |= jc_merge_contradicts(&delta->before, report);
        merging->has_sole_report = merging->reports == 0 && jc_report_is_trusted(report) &&
                                   report->system.star.id64 == was->id64 &&
                                   (was->doubts != 0 || was->flags != 0);
        if (merging->has_sole_report)
            merging->sole_report = *report;
    }
    merging->reports++;
    merging->came_unaddressed &= (report->flags & JC_REPORT_UNADDRESSED) != 0;
    jc_merge(&delta->after, &merging->known, report);
}

static enum jc_status displace_stand_in(struct merging *merging, struct jc_error *err)
{
    struct jc_system *real = &merging->delta.after;
    struct jc_delta stand_in;

    JC_TRY(jc_view_record(merging->base, jc_id64_stand_in(real->star.at), &stand_in.after,
                          &stand_in.replaces, err));
    if (!jc_delta_displace(&stand_in, real))
        return JC_OK;
    return merging->taker.take(merging->taker.context, &stand_in, NULL, err);
}

/* Sets *is_news unless the system in hand is unchanged, or is not to be added. */
static enum jc_status count(struct merging *merging, bool *is_news, struct jc_error *err)
{
    const struct jc_delta *delta = &merging->delta;
    struct jc_import_counts *counts = merging->counts;
    enum jc_namesake namesake;

    *is_news = false;
    if (!merging->known || (delta->after.star.flags & JC_WITHDRAWN) != 0) {
        counts->no_position += merging->reports;
    } else if (!jc_delta_founds(delta)) {
        *is_news = !jc_system_equal(&delta->before, &delta->after);
        *(*is_news ? &counts->changed : &counts->unchanged) += !merging->counted;
        counts->known += !merging->counted;
        counts->contradicted += !merging->counted && merging->contradicts;
    } else {
        JC_TRY(jc_namesakes_find(&merging->spool->namesakes, merging->base, &delta->after,
                                 merging->came_unaddressed, &namesake, err));
        *is_news = namesake != JC_NAMESAKE_MISPLACED;
        counts->added += *is_news;
        counts->misplaced += *is_news ? 0 : merging->reports;
        counts->duplicated += namesake != JC_NAMESAKE_NONE;
    }
    return JC_OK;
}

static enum jc_status put_down(struct merging *merging, const struct jc_sorter *from,
                               struct jc_error *err)
{
    const struct jc_delta *delta = &merging->delta;
    struct jc_spool *spool = merging->spool;
    bool is_news;

    JC_TRY(count(merging, &is_news, err));
    if (!is_news)
        return JC_OK;
    if (jc_base_may_have_stand_ins(&merging->listed) && jc_delta_arrives(delta))
        JC_TRY(displace_stand_in(merging, err));
    if (spool->has_unaddressed && from == spool->addressed) {
        const struct jc_report real = {.flags = REAL_SYSTEM | JC_REPORT_FROM_DUMP,
                                       .system = delta->after};

        if (!jc_namesakes_note_system(&spool->namesakes, &delta->after))
            return jc_fail_nomem(err);
        JC_TRY(add(spool, spool->unaddressed, jc_id64_stand_in(delta->after.star.at) << 1, &real,
                   err));
    }
    return merging->taker.take(merging->taker.context, delta,
                               merging->has_sole_report ? &merging->sole_report : NULL, err);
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
    struct jc_keyed_record record = {0};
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
        if ((report.flags & REAL_SYSTEM) == 0)
            take_report(merging, &report);
    }
    return total > 0 ? put_down(merging, sorter, err) : JC_OK;
}

enum jc_status jc_spool_merge(struct jc_spool *spool, const struct jc_view *base,
                              struct jc_change_taker taker, const struct jc_progress *progress,
                              struct jc_import_counts *counts, struct jc_error *err)
{
    struct merging merging = {.spool = spool, .base = base, .taker = taker, .counts = counts};

    *counts = (struct jc_import_counts){0};
    enum jc_status status =
        jc_base_list_make(&merging.listed, base, jc_sorter_count(spool->addressed), err);
    if (status == JC_OK)
        status = merge_all(&merging, spool->addressed, progress, err);
    if (status == JC_OK)
        status = merge_all(&merging, spool->unaddressed, progress, err);
    jc_batch_release(&merging.listed.orders);
    return status;
}
