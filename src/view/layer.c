#include "view/layer.h"

#include <stdlib.h>

#include "index/builder.h"
#include "index/place_page.h"
#include "index/star_page.h"

static enum jc_status allocate(struct jc_layer **out, struct jc_error *err)
{
    *out = malloc(sizeof **out);
    if (*out == NULL)
        return jc_fail_nomem(err);
    **out = (struct jc_layer){.pins = 1};
    return JC_OK;
}

enum jc_status jc_layer_wrap(struct jc_generation *generation, struct jc_layer **out,
                             struct jc_error *err)
{
    JC_TRY(allocate(out, err));
    (*out)->tables = jc_generation_pin(generation);
    return JC_OK;
}

static bool note_replaced(struct jc_layer *layer, const struct jc_star *star)
{
    const struct jc_place place = {.id64 = star->id64, .at = star->at};
    const uint64_t key = jc_key(star->at);

    return jc_batch_add(&layer->replaced[JC_TABLE_SYSTEMS], key, &place, sizeof place) &&
           (!jc_star_boosts(star) ||
            jc_batch_add(&layer->replaced[JC_TABLE_HIGHWAY], key, &place, sizeof place));
}

static enum jc_status fill(struct jc_layer *layer, struct jc_builder *builder, struct jc_error *err)
{
    struct jc_delta delta;

    JC_TRY(jc_deltas_fold(&layer->deltas, err));
    for (size_t i = 0; i < layer->deltas.entries.count; i++) {
        jc_deltas_get(&layer->deltas, i, &delta);
        JC_TRY(jc_builder_change(builder, jc_delta_before(&delta), &delta.after, err));
        if (delta.replaces && !note_replaced(layer, &delta.before.star))
            return jc_fail_nomem(err);
    }
    for (size_t table = 0; table < JC_COUNT(layer->replaced); table++)
        if (!jc_batch_sort(&layer->replaced[table], NULL))
            return jc_fail_nomem(err);
    return jc_builder_finish(builder, NULL, &layer->tables, err);
}

enum jc_status jc_layer_build(struct jc_batch *deltas, struct jc_layer **out, struct jc_error *err)
{
    struct jc_builder *builder;

    JC_TRY(allocate(out, err));
    (*out)->deltas = *deltas;
    *deltas = (struct jc_batch){0};

    enum jc_status status = jc_builder_open(jc_generation_empty(), NULL, &builder, err);
    if (status == JC_OK)
        status = fill(*out, builder, err);
    jc_builder_close(builder);
    if (status != JC_OK) {
        jc_layer_unpin(*out);
        *out = NULL;
    }
    return status;
}

void jc_layer_unpin(struct jc_layer *layer)
{
    if (layer == NULL || --layer->pins > 0)
        return;
    jc_generation_unpin(layer->tables);
    jc_batch_release(&layer->deltas);
    for (size_t table = 0; table < JC_COUNT(layer->replaced); table++)
        jc_batch_release(&layer->replaced[table]);
    free(layer);
}

void jc_layer_hide(const struct jc_layer *layer, enum jc_table_id table, uint64_t first,
                   uint64_t last, struct jc_run *run)
{
    const struct jc_batch *replaced = &layer->replaced[table];

    for (size_t i = jc_batch_search(replaced, first);
         i < replaced->entries.count && replaced->entries.items[i].key <= last; i++) {
        struct jc_place place;
        uint32_t slot;

        memcpy(&place, jc_batch_record(replaced, i).bytes, sizeof place);
        if (jc_run_find(run, jc_box_of(place.at), place.id64, &slot))
            jc_run_hide(run, slot);
    }
}
