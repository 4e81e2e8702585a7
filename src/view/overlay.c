#include "view/overlay.h"

#include "view/stack.h"

/* The deltas being worked out, which will replace the overlay's for the same systems. */
struct edit {
    const struct jc_overlay *overlay;
    const struct jc_view *view;
    struct jc_batch deltas;
};

void jc_overlay_release(struct jc_overlay *overlay)
{
    jc_batch_release(&overlay->deltas);
    jc_layer_unpin(overlay->layer);
    overlay->layer = NULL;
}

static enum jc_status load(const struct jc_view *view, uint64_t id64, struct jc_delta *delta,
                           struct jc_error *err)
{
    JC_TRY(jc_view_record(view, id64, &delta->after, &delta->replaces, err));
    if (delta->replaces)
        jc_system_copy(&delta->before, &delta->after);
    return JC_OK;
}

static bool is_idle(const struct jc_delta *delta)
{
    return delta->replaces && jc_system_equal(&delta->before, &delta->after);
}

static enum jc_status save(struct edit *edit, struct jc_delta *delta, struct jc_error *err)
{
    struct jc_delta stand_in;

    if (jc_delta_arrives(delta)) {
        JC_TRY(load(edit->view, jc_id64_stand_in(delta->after.star.at), &stand_in, err));
        if (jc_delta_displace(&stand_in, &delta->after))
            JC_TRY(jc_deltas_add(&edit->deltas, &stand_in, err));
    }
    return jc_deltas_add(&edit->deltas, delta, err);
}

/* Adds the overlay's deltas for the other systems to the edit's, and leaves out the idle. */
static enum jc_status combine(struct edit *edit, struct jc_batch *all, struct jc_error *err)
{
    const struct jc_batch *old = &edit->overlay->deltas;
    struct jc_delta delta;

    JC_TRY(jc_deltas_fold(&edit->deltas, err));
    for (size_t i = 0; i < old->entries.count; i++) {
        const struct jc_keyed_record record = jc_batch_record(old, i);

        if (!jc_batch_has(&edit->deltas, record.key) &&
            !jc_batch_add(all, record.key, record.bytes, record.size))
            return jc_fail_nomem(err);
    }
    for (size_t i = 0; i < edit->deltas.entries.count; i++) {
        jc_deltas_get(&edit->deltas, i, &delta);
        if (!is_idle(&delta))
            JC_TRY(jc_deltas_add(all, &delta, err));
    }
    return jc_batch_sort(all, NULL) ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status end_edit(struct jc_overlay *overlay, struct edit *edit, enum jc_status status,
                               struct jc_error *err)
{
    const bool has_news = status == JC_OK && edit->deltas.entries.count > 0;
    struct jc_batch all = {0};

    if (has_news)
        status = combine(edit, &all, err);
    if (has_news && status == JC_OK) {
        jc_overlay_release(overlay);
        overlay->deltas = all;
    } else {
        jc_batch_release(&all);
    }
    jc_batch_release(&edit->deltas);
    return status;
}

/* Sorts the reports' indexes by system, and within each puts those with a position first. */
static bool sort_reports(const struct jc_report *reports, size_t count, struct jc_batch *order)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t id64 = reports[i].system.star.id64;
        const bool last = (reports[i].flags & JC_REPORT_HAS_POSITION) == 0;

        if (!jc_report_has_made_up_address(&reports[i]) &&
            !jc_batch_add(order, id64 << 1 | last, &i, sizeof i))
            return false;
    }
    return jc_batch_sort(order, NULL);
}

static enum jc_status merge_all(struct edit *edit, const struct jc_report *reports,
                                const struct jc_batch *order, enum jc_merged *outcomes,
                                struct jc_error *err)
{
    for (size_t next = 0, index; next < order->entries.count;) {
        const uint64_t id64 = order->entries.items[next].key >> 1;
        struct jc_delta delta;
        bool known = jc_deltas_find(&edit->overlay->deltas, id64, &delta), changed = false;

        if (!known)
            JC_TRY(load(edit->view, id64, &delta, err));
        known |= delta.replaces;
        for (; next < order->entries.count && order->entries.items[next].key >> 1 == id64; next++) {
            memcpy(&index, jc_batch_record(order, next).bytes, sizeof index);

            struct jc_report report = reports[index];
            report.flags |= JC_REPORT_FIRST_HAND;
            const enum jc_merged outcome = jc_merge(&delta.after, &known, &report);
            changed |= jc_merged_is_change(outcome);
            if (outcomes != NULL)
                outcomes[index] = outcome;
        }
        if (changed)
            JC_TRY(save(edit, &delta, err));
    }
    return JC_OK;
}

enum jc_status jc_overlay_add(struct jc_overlay *overlay, const struct jc_view *view,
                              const struct jc_report *reports, size_t count,
                              enum jc_merged *outcomes, struct jc_error *err)
{
    struct edit edit = {.overlay = overlay, .view = view};
    struct jc_batch order = {0};

    for (size_t i = 0; outcomes != NULL && i < count; i++)
        outcomes[i] = JC_MERGED_UNCHANGED;
    const enum jc_status status = sort_reports(reports, count, &order)
                                      ? merge_all(&edit, reports, &order, outcomes, err)
                                      : jc_fail_nomem(err);
    jc_batch_release(&order);
    return end_edit(overlay, &edit, status, err);
}

/* Merges what the delta said into the record that the view has now. */
static enum jc_status refit(struct edit *edit, const struct jc_delta *old, struct jc_error *err)
{
    struct jc_report report;
    struct jc_delta delta;

    JC_TRY(load(edit->view, old->after.star.id64, &delta, err));
    if (delta.replaces == old->replaces &&
        (!delta.replaces || jc_system_equal(&delta.before, &old->before)))
        return JC_OK;
    if (!delta.replaces) {
        delta.after = old->after;
    } else if ((old->after.star.flags & JC_DISPLACED) != 0) {
        delta.after.star.flags |= JC_REMOVED | JC_DISPLACED;
    } else {
        const bool is_whole = jc_delta_founds(old) || jc_delta_founds(&delta);

        jc_merge_difference(is_whole ? NULL : &old->before, &old->after, &report);
        report.flags = (report.flags & ~(unsigned)JC_REPORT_FROM_DUMP) | JC_REPORT_FIRST_HAND;
        jc_merge(&delta.after, &(bool){true}, &report);
    }
    return jc_deltas_add(&edit->deltas, &delta, err);
}

enum jc_status jc_overlay_refit(struct jc_overlay *overlay, const struct jc_view *view,
                                const struct jc_batch *changed, struct jc_error *err)
{
    const struct jc_batch *suspects = changed != NULL ? changed : &overlay->deltas;
    struct edit edit = {.overlay = overlay, .view = view};
    enum jc_status status = JC_OK;
    struct jc_delta old;

    for (size_t i = 0; status == JC_OK && i < suspects->entries.count; i++)
        if (jc_deltas_find(&overlay->deltas, suspects->entries.items[i].key, &old))
            status = refit(&edit, &old, err);
    return end_edit(overlay, &edit, status, err);
}

enum jc_status jc_overlay_view(struct jc_overlay *overlay, const struct jc_view *view,
                               struct jc_view **out, struct jc_error *err)
{
    *out = NULL;
    if (overlay->layer == NULL && overlay->deltas.entries.count > 0) {
        struct jc_batch copy = {0};
        const enum jc_status status = jc_batch_add_all(&copy, &overlay->deltas)
                                          ? jc_layer_build(&copy, &overlay->layer, err)
                                          : jc_fail_nomem(err);

        jc_batch_release(&copy);
        JC_TRY(status);
    }
    return jc_view_add_layer(view, overlay->layer, out, err);
}

enum jc_status jc_view_overlay(const struct jc_view *view, const struct jc_report *reports,
                               size_t count, struct jc_view **out, struct jc_error *err)
{
    struct jc_overlay overlay = {0};

    *out = NULL;
    enum jc_status status = jc_overlay_add(&overlay, view, reports, count, NULL, err);
    if (status == JC_OK)
        status = jc_overlay_view(&overlay, view, out, err);
    jc_overlay_release(&overlay);
    return status;
}
