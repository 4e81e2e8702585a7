#include "index/verify.h"

#include <stdlib.h>

#include "base/text.h"
#include "index/name_page.h"
#include "index/place_page.h"
#include "index/pyramid.h"

struct audit {
    const struct jc_generation *generation;
    const struct jc_progress *progress;
    char root[PATH_MAX];
    uint32_t live_bytes[JC_PACKS_MAX];

    /* The highway and agg250 are in the order of the systems, so they are read alongside. */
    struct jc_table_reader readers[JC_TABLES];
    struct jc_pyramid pyramid;
    struct jc_hint_memory hints;
    uint64_t systems;
};

static enum jc_status broken(const struct audit *audit, const char *fault, struct jc_error *err)
{
    return jc_fail(err, JC_E_CORRUPT, "%s is damaged: %s", audit->root, fault);
}

static enum jc_status check_digest(struct jc_mapping file, const struct jc_digest *expected,
                                   const char *path, struct jc_error *err)
{
    const struct jc_digest digest = jc_digest_of(file.bytes, file.size);

    if (!jc_digest_equal(&digest, expected))
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged: its SHA-256 is not its name", path);
    return JC_OK;
}

static enum jc_status check_files(const struct audit *audit, struct jc_error *err)
{
    const struct jc_generation *generation = audit->generation;

    JC_TRY(check_digest(generation->root, &generation->digest, audit->root, err));
    for (uint32_t i = 0; i < generation->pack_count; i++) {
        const struct jc_pack *pack = generation->packs[i];

        if (pack != NULL)
            JC_TRY(check_digest(pack->contents, &generation->entries[i].digest, pack->path, err));
    }
    return JC_OK;
}

/* Checks that the table holds the item, equal in its first `size` bytes. */
static enum jc_status expect(const struct audit *audit, enum jc_table_id id, const void *item,
                             size_t size, const char *fault, struct jc_error *err)
{
    struct jc_table_reader reader;

    JC_TRY(jc_table_read_from(&reader, &audit->generation->tables[id], item, err));
    if (!reader.has_item || memcmp(&reader.item, item, size) != 0)
        return broken(audit, fault, err);
    return JC_OK;
}

static enum jc_status check_block(void *context, unsigned level, struct jc_card_block *block,
                                  struct jc_error *err)
{
    struct audit *audit = context;
    struct jc_table_reader *reader = &audit->readers[JC_TABLE_CARDS + level];

    if (!reader->has_item || memcmp(&reader->item, block, sizeof *block) != 0)
        return broken(audit, "agg250 differs from a rebuild", err);
    return jc_table_read_next(reader, err);
}

static enum jc_status check_on_highway(struct audit *audit, const struct jc_star *star,
                                       struct jc_error *err)
{
    struct jc_table_reader *reader = &audit->readers[JC_TABLE_HIGHWAY];

    if (!reader->has_item || !jc_star_equal((const struct jc_star *)&reader->item, star))
        return broken(audit, "the highway differs from the systems", err);
    return jc_table_read_next(reader, err);
}

static enum jc_status check_system(struct audit *audit, uint64_t key,
                                   const struct jc_system *system, struct jc_error *err)
{
    const struct jc_star *star = &system->star;
    const struct jc_hint *hint = jc_hint_if_new(&audit->hints, system);

    jc_progress_step(audit->progress, "verifying", audit->systems++,
                     audit->generation->total.counts[JC_TALLY_SYSTEMS]);
    if (hint != NULL && !jc_text_is_utf8(hint->name.text, hint->name.length))
        return broken(audit, "a name is not UTF-8", err);
    if (hint != NULL)
        JC_TRY(expect(audit, JC_TABLE_NAMES, hint, jc_hint_size(hint), "a name is unlisted", err));
    if (jc_has_place(star->id64))
        JC_TRY(expect(audit, JC_TABLE_PLACES, &(struct jc_place){star->id64, star->at, 0},
                      sizeof(struct jc_place), "a place is unlisted", err));
    if (jc_star_boosts(star))
        JC_TRY(check_on_highway(audit, star, err));
    return jc_pyramid_count(&audit->pyramid, key, star, 1, err);
}

/* The items take turns in two places, so that the one before is always at hand. */
struct sequence {
    union jc_item items[2];
    uint64_t count, last_rank;
};

static enum jc_status check_page(struct audit *audit, const struct jc_table_cursor *cursor,
                                 struct sequence *seen, struct jc_error *err)
{
    const struct jc_format *format = cursor->table->format;
    const struct jc_page *page = jc_table_page(cursor, err);

    if (page == NULL)
        return JC_E_CORRUPT;
    audit->live_bytes[cursor->directory.links[cursor->leaf].pack] += page->size;
    for (uint32_t slot = 0; slot < page->count; slot++, seen->count++) {
        union jc_item *item = &seen->items[seen->count % 2];

        format->get(page, slot, item);
        const uint64_t rank = format->rank(item);
        if (slot == 0 && rank != cursor->directory.ranks[cursor->leaf])
            return broken(audit, "a directory differs from its pages", err);
        if (seen->count > 0 && rank <= seen->last_rank &&
            jc_item_compare(format, &seen->items[(seen->count + 1) % 2], item) >= 0)
            return broken(audit, "a table is out of order", err);
        seen->last_rank = rank;
        if (format->kind == JC_PAGE_SYSTEMS)
            JC_TRY(check_system(audit, rank, (const struct jc_system *)item, err));
    }
    return JC_OK;
}

static enum jc_status check_table(struct audit *audit, const struct jc_table *table,
                                  struct jc_error *err)
{
    struct sequence seen = {.count = 0};

    for (uint32_t branch = 0; branch < table->top.count; branch++) {
        struct jc_table_cursor cursor = {.table = table, .branch = branch};

        JC_TRY(jc_table_directory(table, branch, &cursor.directory, err));
        audit->live_bytes[table->top.links[branch].pack] +=
            jc_directory_page(cursor.directory)->size;
        if (cursor.directory.ranks[0] != table->top.ranks[branch])
            return broken(audit, "it differs from its directories", err);
        for (; cursor.leaf < cursor.directory.count; cursor.leaf++)
            JC_TRY(check_page(audit, &cursor, &seen, err));
    }
    return JC_OK;
}

static bool follows_systems(enum jc_table_id id)
{
    return id == JC_TABLE_HIGHWAY || id >= JC_TABLE_CARDS;
}

static enum jc_status check_tables(struct audit *audit, struct jc_error *err)
{
    const struct jc_generation *generation = audit->generation;

    for (unsigned id = 0; id < JC_TABLES; id++)
        if (follows_systems(id))
            JC_TRY(jc_table_read_from(&audit->readers[id], &generation->tables[id], NULL, err));
    for (unsigned id = 0; id < JC_TABLES; id++)
        JC_TRY(check_table(audit, &generation->tables[id], err));
    JC_TRY(jc_pyramid_finish(&audit->pyramid, err));

    for (unsigned id = 0; id < JC_TABLES; id++)
        if (audit->readers[id].has_item)
            return broken(audit, "the highway or agg250 has stars that the systems lack", err);
    for (uint32_t i = 0; i < generation->pack_count; i++)
        if (audit->live_bytes[i] != generation->entries[i].live_bytes)
            return broken(audit, "it miscounts the live bytes of a pack", err);
    return JC_OK;
}

enum jc_status jc_generation_verify(const struct jc_generation *generation, const char *dir,
                                    const struct jc_progress *progress, struct jc_error *err)
{
    char name[JC_DIGEST_NAME_BUFFER];

    if (generation->root.size == 0)
        return JC_OK;
    struct audit *audit = calloc(1, sizeof *audit);
    if (audit == NULL)
        return jc_fail_nomem(err);
    audit->generation = generation;
    audit->progress = progress;
    audit->pyramid.finished = check_block;
    audit->pyramid.context = audit;
    jc_digest_name(&generation->digest, JC_ROOT_EXTENSION, name);

    enum jc_status status = jc_path_join(audit->root, dir, name, err);
    if (status == JC_OK)
        status = check_files(audit, err);
    if (status == JC_OK)
        status = check_tables(audit, err);
    free(audit);
    return status;
}
