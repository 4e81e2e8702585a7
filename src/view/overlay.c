#include "view/overlay.h"

#include "galaxy/merge.h"
#include "view/stack.h"

/* Sorts the reports' indexes by system, and within each puts those with a position first. */
static bool sort_reports(const struct jc_report *reports, size_t count, struct jc_batch *order)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t id64 = reports[i].system.star.id64;
        const bool last = (reports[i].flags & JC_REPORT_HAS_POSITION) == 0;

        if (!jc_id64_is_stand_in(id64) && !jc_batch_add(order, id64 << 1 | last, &i, sizeof i))
            return false;
    }
    return jc_batch_sort(order, NULL);
}

static enum jc_status add_change(const struct jc_view *view, struct jc_delta *delta,
                                 struct jc_batch *deltas, struct jc_error *err)
{
    struct jc_delta stand_in;

    JC_TRY(jc_view_get(view, jc_id64_stand_in(delta->after.star.at), &stand_in.after,
                       &stand_in.replaces, err));
    if (jc_delta_displace(&stand_in, &delta->after))
        JC_TRY(jc_deltas_add(deltas, &stand_in, err));
    return jc_deltas_add(deltas, delta, err);
}

static enum jc_status merge_all(const struct jc_view *view, const struct jc_report *reports,
                                const struct jc_batch *order, struct jc_batch *deltas,
                                struct jc_error *err)
{
    for (size_t next = 0, index; next < order->entries.count;) {
        const uint64_t id64 = order->entries.items[next].key >> 1;
        struct jc_delta delta;

        JC_TRY(jc_view_record(view, id64, &delta.after, &delta.replaces, err));
        if (delta.replaces)
            delta.before = delta.after.star;

        bool known = delta.replaces;
        for (; next < order->entries.count && order->entries.items[next].key >> 1 == id64; next++) {
            memcpy(&index, jc_batch_record(order, next).bytes, sizeof index);
            jc_merge(&delta.after, &known, &reports[index]);
        }
        if (known)
            JC_TRY(add_change(view, &delta, deltas, err));
    }
    return JC_OK;
}

enum jc_status jc_view_overlay(const struct jc_view *view, const struct jc_report *reports,
                               size_t count, struct jc_view **out, struct jc_error *err)
{
    struct jc_batch order = {0}, deltas = {0};
    enum jc_status status = sort_reports(reports, count, &order) ? JC_OK : jc_fail_nomem(err);

    *out = NULL;
    if (status == JC_OK)
        status = merge_all(view, reports, &order, &deltas, err);
    if (status == JC_OK)
        status = jc_view_extend(view, &deltas, jc_view_cursor(view), out, err);
    jc_batch_release(&order);
    jc_batch_release(&deltas);
    return status;
}
