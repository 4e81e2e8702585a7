#include "index/builder.h"

#include <stdlib.h>

#include "base/sorter.h"
#include "base/thread.h"
#include "index/editor.h"
#include "index/name_page.h"
#include "index/place_page.h"
#include "index/pyramid.h"

/* Pending changes are few and far apart. Small pages keep their boxes out of most scans. */
enum { STARS_PER_PAGE_IN_MEMORY = 24 };

/* Fewer edits than this are not worth a thread, and wait for more. */
enum { STRETCH_EDITS_LEAST = 20000 };

/* The edits below a key, which the thread is applying. */
struct stretch {
    struct jc_sorter *edits;
    uint64_t end_key;
    enum jc_status status;
    struct jc_error err;
};

struct jc_builder {
    const struct jc_generation *base;
    const char *dir;
    uint64_t change_count;
    bool forgoes_reclaiming;

    /* A packed star, to take out, or a packed system, to put in; by key and id64. */
    struct jc_sorter *edits;

    struct jc_thread thread;
    char apart[64]; /* All that follows belongs to the thread while there is one. */
    struct stretch stretch;

    /* The edits from before the first settling, which may lie anywhere, and the next of them. */
    struct jc_sorter *scattered;
    struct jc_keyed_record next_scattered;

    /* These tables have orders of their own, so their items wait until the systems are done. */
    struct jc_sorter *hints, *places;
    struct jc_hint_memory recent_hints;

    struct jc_writer *writer;
    struct jc_reclaim reclaim;
    struct jc_editor *editors[JC_TABLES];
    struct jc_pyramid pyramid;
};

static int compare_edits(const struct jc_keyed_record *a, const struct jc_keyed_record *b)
{
    uint64_t a_id64, b_id64;

    memcpy(&a_id64, a->bytes, sizeof a_id64);
    memcpy(&b_id64, b->bytes, sizeof b_id64);
    return JC_ORDER(a_id64, b_id64);
}

static int compare_hints(const struct jc_keyed_record *a, const struct jc_keyed_record *b)
{
    struct jc_hint a_hint, b_hint;

    memcpy(&a_hint, a->bytes, a->size);
    memcpy(&b_hint, b->bytes, b->size);
    return JC_FORMAT_NAMES.tie_break(&a_hint, &b_hint);
}

static enum jc_status open_edits(const struct jc_builder *builder, struct jc_sorter **out,
                                 struct jc_error *err)
{
    return jc_sorter_open(builder->dir, JC_SORTER_BATCH_BYTES, compare_edits, out, err);
}

enum jc_status jc_builder_open(const struct jc_generation *base, const char *dir,
                               struct jc_builder **out, struct jc_error *err)
{
    struct jc_builder *builder = calloc(1, sizeof *builder);

    *out = NULL;
    if (builder == NULL)
        return jc_fail_nomem(err);
    builder->base = base;
    builder->dir = dir;

    const enum jc_status status = open_edits(builder, &builder->edits, err);
    if (status == JC_OK)
        *out = builder;
    else
        jc_builder_close(builder);
    return status;
}

void jc_builder_close(struct jc_builder *builder)
{
    if (builder == NULL)
        return;
    jc_thread_join(&builder->thread);
    jc_sorter_close(builder->stretch.edits);
    jc_sorter_close(builder->scattered);
    for (unsigned id = 0; id < JC_TABLES; id++)
        jc_editor_close(builder->editors[id]);
    jc_writer_close(builder->writer);
    jc_sorter_close(builder->edits);
    jc_sorter_close(builder->hints);
    jc_sorter_close(builder->places);
    free(builder);
}

void jc_builder_forgo_reclaiming(struct jc_builder *builder)
{
    builder->forgoes_reclaiming = true;
}

enum jc_status jc_builder_change(struct jc_builder *builder, const struct jc_star *before,
                                 const struct jc_system *after, struct jc_error *err)
{
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];

    builder->change_count++;
    if (before != NULL)
        JC_TRY(jc_sorter_add(builder->edits, jc_key(before->at), bytes, jc_star_pack(before, bytes),
                             err));
    return jc_sorter_add(builder->edits, jc_key(after->star.at), bytes,
                         jc_system_pack(after, bytes), err);
}

static enum jc_status add_to_cards(void *context, unsigned level, struct jc_card_block *block,
                                   struct jc_error *err)
{
    struct jc_editor *editor = ((struct jc_builder *)context)->editors[JC_TABLE_CARDS + level];
    const void *found;

    JC_TRY(jc_editor_find(editor, block, &found, err));
    for (unsigned i = 0; found != NULL && i < JC_BLOCK_CARDS; i++)
        jc_card_add(&block->cards[i], &((const struct jc_card_block *)found)->cards[i]);
    return jc_card_block_is_blank(block) ? jc_editor_remove(editor, block, err)
                                         : jc_editor_put(editor, block, sizeof *block, err);
}

static enum jc_status start_writing(struct jc_builder *builder, struct jc_error *err)
{
    const char *dir = builder->dir;

    builder->pyramid.finished = add_to_cards;
    builder->pyramid.context = builder;
    if (!builder->forgoes_reclaiming)
        jc_reclaim_plan(&builder->reclaim, builder->base, builder->change_count);
    JC_TRY(jc_sorter_open(dir, JC_SORTER_BATCH_BYTES, compare_hints, &builder->hints, err));
    JC_TRY(jc_sorter_open(dir, JC_SORTER_BATCH_BYTES, NULL, &builder->places, err));
    JC_TRY(jc_writer_open(builder->base, dir, &builder->writer, err));
    for (unsigned id = 0; id < JC_TABLES; id++)
        JC_TRY(jc_editor_open(builder->base, id,
                              dir != NULL ? UINT32_MAX : STARS_PER_PAGE_IN_MEMORY, builder->writer,
                              &builder->reclaim, &builder->editors[id], err));
    return JC_OK;
}

static enum jc_status note_hint(struct jc_builder *builder, const struct jc_system *system,
                                struct jc_error *err)
{
    const struct jc_hint *hint = jc_hint_if_new(&builder->recent_hints, system);

    if (hint == NULL)
        return JC_OK;
    return jc_sorter_add(builder->hints, JC_FORMAT_NAMES.rank(hint), hint, jc_hint_size(hint), err);
}

static enum jc_status put_in(struct jc_builder *builder, uint64_t key,
                             const struct jc_system *system, struct jc_error *err)
{
    const struct jc_star *star = &system->star;

    JC_TRY(jc_editor_put(builder->editors[JC_TABLE_SYSTEMS], system, jc_system_size(system), err));
    if (jc_star_boosts(star))
        JC_TRY(jc_editor_put(builder->editors[JC_TABLE_HIGHWAY], star, sizeof *star, err));
    if (jc_has_place(star->id64))
        JC_TRY(jc_sorter_add(builder->places, star->id64,
                             &(struct jc_place){.id64 = star->id64, .at = star->at},
                             sizeof(struct jc_place), err));
    JC_TRY(note_hint(builder, system, err));
    return jc_pyramid_count(&builder->pyramid, key, star, 1, err);
}

static enum jc_status take_out(struct jc_builder *builder, uint64_t key, const struct jc_star *star,
                               struct jc_error *err)
{
    const void *held;

    /* Two changes can claim one record, as when two systems displace the same stand-in. */
    JC_TRY(jc_editor_find(builder->editors[JC_TABLE_SYSTEMS], star, &held, err));
    if (held != NULL)
        star = held;
    JC_TRY(jc_editor_remove(builder->editors[JC_TABLE_SYSTEMS], star, err));
    if (jc_star_boosts(star))
        JC_TRY(jc_editor_remove(builder->editors[JC_TABLE_HIGHWAY], star, err));
    return jc_pyramid_count(&builder->pyramid, key, star, -1, err);
}

static enum jc_status apply(struct jc_builder *builder, const struct jc_keyed_record *edit,
                            struct jc_error *err)
{
    struct jc_system system;

    if (jc_system_unpack(edit->bytes, edit->size, &system) != 0)
        return put_in(builder, edit->key, &system, err);
    return take_out(builder, edit->key, &system.star, err);
}

/* Applies the scattered edits that go before this one, or are below its key if it has no bytes. */
static enum jc_status catch_up(struct jc_builder *builder, const struct jc_keyed_record *edit,
                               struct jc_error *err)
{
    struct jc_keyed_record *next = &builder->next_scattered;

    while (next->bytes != NULL &&
           (next->key < edit->key ||
            (next->key == edit->key && edit->bytes != NULL && compare_edits(next, edit) <= 0))) {
        JC_TRY(apply(builder, next, err));
        JC_TRY(jc_sorter_next(builder->scattered, next, err));
    }
    return JC_OK;
}

static enum jc_status apply_edits(struct jc_builder *builder, struct jc_sorter *edits,
                                  uint64_t end_key, const struct jc_progress *progress,
                                  struct jc_error *err)
{
    const uint64_t total = jc_sorter_count(edits);
    struct jc_keyed_record edit;

    for (uint64_t done = 0; done < total; done++) {
        jc_progress_step(progress, "indexing", done, total);
        JC_TRY(jc_sorter_next(edits, &edit, err));
        JC_TRY(catch_up(builder, &edit, err));
        JC_TRY(apply(builder, &edit, err));
    }
    return catch_up(builder, &(struct jc_keyed_record){.key = end_key}, err);
}

static void *apply_stretch(void *context)
{
    struct jc_builder *builder = context;
    struct stretch *stretch = &builder->stretch;

    stretch->status = apply_edits(builder, stretch->edits, stretch->end_key, NULL, &stretch->err);
    jc_sorter_clear(stretch->edits);
    return NULL;
}

static enum jc_status await_stretch(struct jc_builder *builder, struct jc_error *err)
{
    jc_thread_join(&builder->thread);
    if (builder->stretch.status != JC_OK)
        *err = builder->stretch.err;
    return builder->stretch.status;
}

static enum jc_status set_scattered_aside(struct jc_builder *builder, struct jc_error *err)
{
    builder->scattered = builder->edits;
    builder->edits = NULL;
    JC_TRY(open_edits(builder, &builder->edits, err));
    JC_TRY(open_edits(builder, &builder->stretch.edits, err));
    JC_TRY(jc_sorter_next(builder->scattered, &builder->next_scattered, err));
    return start_writing(builder, err);
}

enum jc_status jc_builder_settle(struct jc_builder *builder, uint64_t key, struct jc_error *err)
{
    struct jc_sorter *due = builder->edits;

    if (jc_sorter_count(due) < STRETCH_EDITS_LEAST)
        return JC_OK;
    if (builder->scattered == NULL)
        return set_scattered_aside(builder, err);

    JC_TRY(await_stretch(builder, err));
    builder->edits = builder->stretch.edits;
    builder->stretch.edits = due;
    builder->stretch.end_key = key;
    return jc_thread_start(&builder->thread, apply_stretch, builder, err);
}

static enum jc_status put_all(struct jc_editor *editor, struct jc_sorter *items,
                              struct jc_error *err)
{
    struct jc_keyed_record record;
    union jc_item item;

    for (uint64_t left = jc_sorter_count(items); left > 0; left--) {
        JC_TRY(jc_sorter_next(items, &record, err));
        memcpy(&item, record.bytes, record.size);
        JC_TRY(jc_editor_put(editor, &item, record.size, err));
    }
    return JC_OK;
}

enum jc_status jc_builder_finish(struct jc_builder *builder, const struct jc_progress *progress,
                                 struct jc_generation **out, struct jc_error *err)
{
    *out = NULL;
    JC_TRY(builder->writer == NULL ? start_writing(builder, err) : await_stretch(builder, err));
    JC_TRY(apply_edits(builder, builder->edits, UINT64_MAX, progress, err));
    JC_TRY(jc_pyramid_finish(&builder->pyramid, err));
    JC_TRY(put_all(builder->editors[JC_TABLE_NAMES], builder->hints, err));
    JC_TRY(put_all(builder->editors[JC_TABLE_PLACES], builder->places, err));
    for (unsigned id = 0; id < JC_TABLES; id++)
        JC_TRY(jc_editor_finish(builder->editors[id], err));
    return jc_writer_finish(builder->writer, out, err);
}
