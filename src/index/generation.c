#include "index/generation.h"

#include <pthread.h>
#include <stdlib.h>

#include "index/card_page.h"
#include "index/name_page.h"
#include "index/place_page.h"
#include "index/star_page.h"

static const struct jc_format *format_of(enum jc_table_id id)
{
    static const struct jc_format *const FORMATS[] = {
        [JC_TABLE_SYSTEMS] = &JC_FORMAT_SYSTEMS, [JC_TABLE_HIGHWAY] = &JC_FORMAT_HIGHWAY,
        [JC_TABLE_NAMES] = &JC_FORMAT_NAMES,     [JC_TABLE_PLACES] = &JC_FORMAT_PLACES,
        [JC_TABLE_CARDS] = &JC_FORMAT_CARDS,
    };

    return FORMATS[JC_MIN(id, JC_TABLE_CARDS)];
}

static const struct jc_digest NO_DIGEST;

static struct jc_generation empty = {.pins = 1};

static void name_formats(struct jc_generation *generation)
{
    for (unsigned id = 0; id < JC_TABLES; id++)
        generation->tables[id].format = format_of(id);
}

static void prepare_empty(void)
{
    name_formats(&empty);
}

struct jc_generation *jc_generation_empty(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, prepare_empty);
    return &empty;
}

static enum jc_status check_root(struct jc_mapping file, const char *path, struct jc_error *err)
{
    const struct jc_root *root = (const struct jc_root *)file.bytes;

    if (file.size < sizeof *root || !jc_is_sealed(root, file.size) ||
        memcmp(root->magic, JC_ROOT_MAGIC, sizeof root->magic) != 0)
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged: its checksum is wrong", path);
    if (root->format > JC_FORMAT)
        return jc_fail(err, JC_E_INPUT, "%s has format %u, and this jetcone reads only up to %d",
                       path, root->format, JC_FORMAT);

    size_t size = sizeof *root + root->pack_count * sizeof(struct jc_pack_entry);
    for (unsigned id = 0; id < JC_TABLES; id++)
        size += root->directory_counts[id] * (sizeof(uint64_t) + sizeof(struct jc_link));
    if (size != file.size || root->pack_count > JC_PACKS_MAX)
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged: its counts are wrong", path);
    return JC_OK;
}

static enum jc_status lay_out(struct jc_generation *generation, struct jc_error *err)
{
    const struct jc_root *root = (const struct jc_root *)generation->root.bytes;

    generation->packs = calloc(root->pack_count + 1, sizeof(struct jc_pack *));
    if (generation->packs == NULL)
        return jc_fail_nomem(err);
    generation->pack_count = root->pack_count;
    generation->entries = (const struct jc_pack_entry *)(root + 1);

    const void *next = generation->entries + root->pack_count;
    name_formats(generation);
    for (unsigned id = 0; id < JC_TABLES; id++) {
        struct jc_table *table = &generation->tables[id];

        table->packs = generation->packs;
        table->pack_count = root->pack_count;
        table->top = jc_directory_at(next, root->directory_counts[id]);
        next = table->top.links + table->top.count;
    }
    return JC_OK;
}

static enum jc_status open_packs(struct jc_generation *generation, const char *dir,
                                 const struct jc_generation *previous, struct jc_error *err)
{
    for (uint32_t i = 0; i < generation->pack_count; i++) {
        const struct jc_pack_entry *entry = &generation->entries[i];

        if (entry->size == 0)
            continue;
        if (previous != NULL && i < previous->pack_count && previous->packs[i] != NULL &&
            jc_digest_equal(&previous->entries[i].digest, &entry->digest))
            generation->packs[i] = jc_pack_pin(previous->packs[i]);
        else
            JC_TRY(jc_pack_open(dir, &entry->digest, entry->size, &generation->packs[i], err));
    }
    return JC_OK;
}

static enum jc_status read_total(struct jc_generation *generation, struct jc_error *err)
{
    return jc_cards_add(&generation->tables[JC_TABLES - 1], 0, 1, &generation->total, err);
}

static enum jc_status open_files(struct jc_generation *generation, const char *dir,
                                 const struct jc_generation *previous, struct jc_error *err)
{
    char name[JC_DIGEST_NAME_BUFFER], path[PATH_MAX];

    jc_digest_name(&generation->digest, JC_ROOT_EXTENSION, name);
    JC_TRY(jc_path_join(path, dir, name, err));
    JC_TRY(jc_map(path, &generation->root, err));
    JC_TRY(check_root(generation->root, path, err));
    JC_TRY(lay_out(generation, err));
    JC_TRY(open_packs(generation, dir, previous, err));
    return read_total(generation, err);
}

static void destroy(struct jc_generation *generation)
{
    for (uint32_t i = 0; i < generation->pack_count; i++)
        jc_pack_unpin(generation->packs[i]);
    if (generation->in_memory)
        free((void *)generation->root.bytes);
    else
        jc_unmap(generation->root);
    free(generation->packs);
    free(generation);
}

static enum jc_status hand_over(struct jc_generation *generation, enum jc_status status,
                                struct jc_generation **out)
{
    if (status == JC_OK)
        *out = generation;
    else
        destroy(generation);
    return status;
}

enum jc_status jc_generation_open(const char *dir, const struct jc_digest *digest,
                                  const struct jc_generation *previous, struct jc_generation **out,
                                  struct jc_error *err)
{
    *out = NULL;
    if (jc_digest_equal(digest, &NO_DIGEST))
        return hand_over(jc_generation_pin(jc_generation_empty()), JC_OK, out);

    struct jc_generation *generation = malloc(sizeof *generation);
    if (generation == NULL)
        return jc_fail_nomem(err);
    *generation = (struct jc_generation){.pins = 1, .digest = *digest};
    return hand_over(generation, open_files(generation, dir, previous, err), out);
}

enum jc_status jc_generation_adopt(uint8_t *root, size_t root_size, struct jc_pack *pack,
                                   struct jc_generation **out, struct jc_error *err)
{
    struct jc_generation *generation = malloc(sizeof *generation);

    *out = NULL;
    if (generation == NULL) {
        free(root);
        jc_pack_unpin(pack);
        return jc_fail_nomem(err);
    }
    *generation = (struct jc_generation){.pins = 1, .root = {root, root_size}, .in_memory = true};

    enum jc_status status = lay_out(generation, err);
    if (status == JC_OK && generation->pack_count > 0) {
        generation->packs[0] = jc_pack_pin(pack);
        status = read_total(generation, err);
    }
    jc_pack_unpin(pack);
    return hand_over(generation, status, out);
}

struct jc_generation *jc_generation_pin(struct jc_generation *generation)
{
    generation->pins++;
    return generation;
}

void jc_generation_unpin(struct jc_generation *generation)
{
    if (generation != NULL && --generation->pins == 0 && generation != &empty)
        destroy(generation);
}

void jc_generation_shed(const struct jc_generation *generation)
{
    for (uint32_t i = 0; i < generation->pack_count && !generation->in_memory; i++)
        if (generation->packs[i] != NULL)
            jc_mapping_shed(generation->packs[i]->contents);
}

static bool has_name(const struct jc_digest *digest, const char *extension, const char *name)
{
    char own[JC_DIGEST_NAME_BUFFER];

    jc_digest_name(digest, extension, own);
    return strcmp(own, name) == 0;
}

static bool has_file(const struct jc_generation *generation, const char *name)
{
    for (uint32_t i = 0; i < generation->pack_count; i++)
        if (has_name(&generation->entries[i].digest, JC_PACK_EXTENSION, name))
            return true;
    return has_name(&generation->digest, JC_ROOT_EXTENSION, name);
}

static bool is_kept(const void *context, const char *name)
{
    const struct jc_generation *const *both = context;
    const char *dot = strchrnul(name, '.');

    return (strcmp(dot, "." JC_ROOT_EXTENSION) != 0 && strcmp(dot, "." JC_PACK_EXTENSION) != 0) ||
           has_file(both[0], name) || (both[1] != NULL && has_file(both[1], name));
}

void jc_generation_sweep(const struct jc_generation *generation, const struct jc_generation *other,
                         const char *dir)
{
    jc_dir_sweep(dir, is_kept, (const struct jc_generation *[]){generation, other});
}
