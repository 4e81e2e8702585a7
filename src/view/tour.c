#include "view/tour.h"

#include "view/stack.h"

static bool is_wanted(const struct jc_tour *tour, unsigned star_class)
{
    return tour->classes >> star_class & 1;
}

/* The deltas come by id64 and the sort is stable, which settles ties as pages do. */
static enum jc_status sort_pending(struct jc_tour *tour, const struct jc_view *view,
                                   struct jc_error *err)
{
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];
    struct jc_batch deltas = {0};
    struct jc_delta delta;

    enum jc_status status = jc_view_deltas(view, &deltas, err);
    for (size_t i = 0; status == JC_OK && i < deltas.entries.count; i++) {
        const struct jc_star *star = &delta.after.star;

        jc_deltas_get(&deltas, i, &delta);
        if ((star->flags & JC_REMOVED) == 0 && is_wanted(tour, star->star_class) &&
            jc_box_holds(tour->box, star->at) &&
            !jc_batch_add(&tour->pending, jc_key(star->at), bytes,
                          jc_system_pack(&delta.after, bytes)))
            status = jc_fail_nomem(err);
    }
    jc_batch_release(&deltas);
    return status != JC_OK || jc_batch_sort(&tour->pending, NULL) ? status : jc_fail_nomem(err);
}

void jc_tour_start(struct jc_tour *tour, const struct jc_view *view, struct jc_box box,
                   uint64_t classes, struct jc_error *err)
{
    *tour = (struct jc_tour){.box = box, .classes = classes};
    jc_scan_start(&tour->scan, view, JC_TABLE_SYSTEMS, box, err);
    tour->scan.status = sort_pending(tour, view, err);
    tour->scanned = tour->scan.status != JC_OK;
}

static void next_run(struct jc_tour *tour)
{
    const struct jc_run *run = &tour->scan.run;

    tour->slot_count = tour->next_slot = 0;
    tour->scanned = !jc_scan_next(&tour->scan) || tour->scan.layer > 0;
    if (tour->scanned)
        return;
    for (uint32_t i = 0, count = jc_run_select(run, tour->box, tour->slots); i < count; i++) {
        tour->slots[tour->slot_count] = tour->slots[i];
        tour->slot_count += is_wanted(tour, run->traits[tour->slots[i]] & JC_TRAIT_CLASS);
    }
}

static bool pending_comes_first(const struct jc_tour *tour)
{
    if (tour->next_pending == tour->pending.entries.count)
        return false;
    if (tour->scanned)
        return true;

    const struct jc_keyed_record record = jc_batch_record(&tour->pending, tour->next_pending);
    const uint32_t slot = tour->slots[tour->next_slot];
    const uint64_t key = jc_key(jc_run_point(&tour->scan.run, slot));
    struct jc_star star;

    if (record.key != key)
        return record.key < key;
    jc_star_unpack(record.bytes, record.size, &star);
    return star.id64 < jc_run_id64(&tour->scan.run, slot);
}

bool jc_tour_next(struct jc_tour *tour, struct jc_system *system)
{
    while (tour->next_slot == tour->slot_count && !tour->scanned)
        next_run(tour);
    if (tour->scan.status != JC_OK)
        return false;

    if (pending_comes_first(tour)) {
        const struct jc_keyed_record record = jc_batch_record(&tour->pending, tour->next_pending++);

        jc_system_unpack(record.bytes, record.size, system);
        return true;
    }
    if (!tour->scanned)
        jc_run_system(&tour->scan.run, tour->slots[tour->next_slot++], system);
    return !tour->scanned;
}

enum jc_status jc_tour_end(struct jc_tour *tour)
{
    jc_batch_release(&tour->pending);
    return tour->scan.status;
}
