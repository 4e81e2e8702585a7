#include "view/view.h"

#include <assert.h>
#include <stdlib.h>

#include "base/text.h"
#include "index/card_page.h"
#include "index/lookup.h"
#include "view/stack.h"

/* The small layer may grow to this share of the large one. A commit then costs little, and
 * rebuilding the large one costs each change a constant. */
enum { SMALL_LAYER_SHARE = 32, SMALL_LAYER_LEAST = 256 };

/* Shares the first `kept` layers of `below`, and takes over `top`, on failure too. */
static enum jc_status stack_up(const struct jc_view *below, unsigned kept, struct jc_layer *top,
                               struct jc_cursor cursor, struct jc_view **out, struct jc_error *err)
{
    struct jc_view *view = malloc(sizeof *view);

    if (view == NULL) {
        jc_layer_unpin(top);
        return jc_fail_nomem(err);
    }
    *view = (struct jc_view){.pins = 1, .cursor = cursor, .layer_count = kept + 1};
    view->seeding = below != NULL && below->seeding;
    for (unsigned i = 0; i < kept; i++) {
        view->layers[i] = below->layers[i];
        view->layers[i]->pins++;
    }
    view->layers[kept] = top;
    *out = view;
    return JC_OK;
}

enum jc_status jc_view_open(struct jc_generation *generation, struct jc_cursor cursor,
                            struct jc_view **out, struct jc_error *err)
{
    struct jc_layer *layer;

    *out = NULL;
    JC_TRY(jc_layer_wrap(generation, &layer, err));
    return stack_up(NULL, 0, layer, cursor, out, err);
}

static enum jc_status append_batch(struct jc_batch *to, const struct jc_batch *from,
                                   struct jc_error *err)
{
    return jc_batch_add_all(to, from) ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status append_layers(struct jc_batch *to, const struct jc_view *view, unsigned first,
                                    struct jc_error *err)
{
    for (unsigned i = first; i < view->layer_count; i++)
        JC_TRY(append_batch(to, &view->layers[i]->deltas, err));
    return JC_OK;
}

static size_t layer_size(const struct jc_view *view, unsigned layer)
{
    return layer < view->layer_count ? view->layers[layer]->deltas.entries.count : 0;
}

enum jc_status jc_view_extend(const struct jc_view *view, const struct jc_batch *deltas,
                              struct jc_cursor cursor, struct jc_view **out, struct jc_error *err)
{
    const size_t large = layer_size(view, 1), small = layer_size(view, 2) + deltas->entries.count;
    const bool stays_small = small <= JC_MAX(large / SMALL_LAYER_SHARE, SMALL_LAYER_LEAST);
    const unsigned kept = large > 0 && stays_small ? 2 : 1;
    struct jc_batch all = {0};
    struct jc_layer *top;

    *out = NULL;
    enum jc_status status = append_layers(&all, view, kept, err);
    if (status == JC_OK)
        status = append_batch(&all, deltas, err);
    if (status == JC_OK)
        status = jc_layer_build(&all, &top, err);
    jc_batch_release(&all);
    return status == JC_OK ? stack_up(view, kept, top, cursor, out, err) : status;
}

enum jc_status jc_view_add_layer(const struct jc_view *view, struct jc_layer *layer,
                                 struct jc_view **out, struct jc_error *err)
{
    const unsigned kept = view->layer_count - (layer == NULL);
    struct jc_layer *top = layer != NULL ? layer : view->layers[kept];

    assert(kept < JC_LAYERS);
    *out = NULL;
    top->pins++;
    return stack_up(view, kept, top, view->cursor, out, err);
}

struct jc_view *jc_view_pin(struct jc_view *view)
{
    view->pins++;
    return view;
}

void jc_view_unpin(struct jc_view *view)
{
    if (view == NULL || --view->pins > 0)
        return;
    for (unsigned i = 0; i < view->layer_count; i++)
        jc_layer_unpin(view->layers[i]);
    free(view);
}

struct jc_cursor jc_view_cursor(const struct jc_view *view)
{
    return view->cursor;
}

bool jc_view_is_seeding(const struct jc_view *view)
{
    return view->seeding;
}

enum jc_status jc_view_check_seeded(const struct jc_view *view, const char *what,
                                    struct jc_error *err)
{
    if (!view->seeding)
        return JC_OK;
    return jc_fail(err, JC_E_SEEDING,
                   "%s: the store is still being seeded, and lacks most stars; try again later",
                   what);
}

size_t jc_view_pending(const struct jc_view *view)
{
    size_t pending = layer_size(view, 1);
    struct jc_delta delta;

    for (size_t i = 0; i < layer_size(view, 2); i++)
        pending += !jc_deltas_find(&view->layers[1]->deltas,
                                   view->layers[2]->deltas.entries.items[i].key, &delta);
    return pending;
}

enum jc_status jc_view_deltas(const struct jc_view *view, struct jc_batch *deltas,
                              struct jc_error *err)
{
    JC_TRY(append_layers(deltas, view, 1, err));
    return jc_deltas_fold(deltas, err);
}

struct jc_card jc_view_total(const struct jc_view *view)
{
    struct jc_card total = {{0}};

    for (unsigned i = 0; i < view->layer_count; i++)
        jc_card_add(&total, &view->layers[i]->tables->total);
    return total;
}

enum jc_status jc_view_record(const struct jc_view *view, uint64_t id64, struct jc_system *system,
                              bool *found, struct jc_error *err)
{
    struct jc_delta delta;

    for (unsigned i = view->layer_count - 1; i > 0; i--) {
        if (jc_deltas_find(&view->layers[i]->deltas, id64, &delta)) {
            *system = delta.after;
            *found = true;
            return JC_OK;
        }
    }
    return jc_generation_get(jc_view_generation(view), id64, system, found, err);
}

enum jc_status jc_view_get(const struct jc_view *view, uint64_t id64, struct jc_system *system,
                           bool *found, struct jc_error *err)
{
    JC_TRY(jc_view_record(view, id64, system, found, err));
    *found = *found && (system->star.flags & JC_REMOVED) == 0;
    return JC_OK;
}

enum jc_status jc_view_cards(const struct jc_view *view, unsigned level, uint64_t first,
                             unsigned count, struct jc_card *cards, struct jc_error *err)
{
    memset(cards, 0, count * sizeof *cards);
    for (unsigned i = 0; i < view->layer_count; i++)
        JC_TRY(jc_cards_add(&view->layers[i]->tables->tables[JC_TABLE_CARDS + level], first, count,
                            cards, err));
    return JC_OK;
}

enum jc_status jc_view_card(const struct jc_view *view, unsigned level, uint64_t cube,
                            struct jc_card *card, struct jc_error *err)
{
    return jc_view_cards(view, level, cube, 1, card, err);
}

enum jc_status jc_view_card_block(const struct jc_view *view, unsigned level, uint64_t block,
                                  struct jc_card cards[JC_BLOCK_CARDS], struct jc_error *err)
{
    return jc_view_cards(view, level, block << JC_BLOCK_SHIFT, JC_BLOCK_CARDS, cards, err);
}
