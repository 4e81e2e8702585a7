#include "index/pack.h"

#include <stdlib.h>
#include <string.h>

static size_t checked_words(size_t size)
{
    return size / JC_PAGE_ALIGNMENT / 64 + 1;
}

static void destroy(struct jc_pack *pack)
{
    if (pack->path != NULL)
        jc_unmap(pack->contents);
    else
        free((void *)pack->contents.bytes);
    free((void *)pack->checked);
    free(pack->path);
    free(pack);
}

static enum jc_status map_pack(struct jc_pack *pack, const char *path, size_t size,
                               struct jc_error *err)
{
    pack->path = strdup(path);
    if (pack->path == NULL)
        return jc_fail_nomem(err);
    JC_TRY(jc_map(path, &pack->contents, err));
    if (pack->contents.size != size || size < JC_PACK_TAIL)
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged: it has %zu bytes and should have %zu",
                       path, pack->contents.size, size);
    pack->checked = calloc(checked_words(size), sizeof *pack->checked);
    return pack->checked != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_pack_open(const char *dir, const struct jc_digest *digest, size_t size,
                            struct jc_pack **out, struct jc_error *err)
{
    char name[JC_DIGEST_NAME_BUFFER], path[PATH_MAX];
    struct jc_pack *pack;

    *out = NULL;
    jc_digest_name(digest, JC_PACK_EXTENSION, name);
    JC_TRY(jc_path_join(path, dir, name, err));
    JC_TRY(jc_pack_adopt(NULL, 0, &pack, err));

    const enum jc_status status = map_pack(pack, path, size, err);
    if (status == JC_OK)
        *out = pack;
    else
        destroy(pack);
    return status;
}

enum jc_status jc_pack_adopt(uint8_t *bytes, size_t size, struct jc_pack **out,
                             struct jc_error *err)
{
    *out = malloc(sizeof **out);
    if (*out == NULL) {
        free(bytes);
        return jc_fail_nomem(err);
    }
    **out = (struct jc_pack){.pins = 1, .contents = {bytes, size}};
    return JC_OK;
}

struct jc_pack *jc_pack_pin(struct jc_pack *pack)
{
    if (pack != NULL)
        pack->pins++;
    return pack;
}

void jc_pack_unpin(struct jc_pack *pack)
{
    if (pack != NULL && --pack->pins == 0)
        destroy(pack);
}

static bool is_sound(const struct jc_page *page, size_t room, const struct jc_format *format)
{
    return page->size >= JC_PAGE_ALIGNMENT && page->size <= JC_MIN(room, JC_PAGE_MAX_BYTES) &&
           page->size % JC_PAGE_ALIGNMENT == 0 && jc_is_sealed(page, page->size) &&
           page->count > 0 && page->count <= format->most_items && format->check(page);
}

const struct jc_page *jc_pack_page(const struct jc_pack *pack, uint32_t offset,
                                   const struct jc_format *format, struct jc_error *err)
{
    const size_t end = pack->contents.size - JC_PACK_TAIL;

    if (offset < end && offset % JC_PAGE_ALIGNMENT == 0) {
        const struct jc_page *page = (const struct jc_page *)(pack->contents.bytes + offset);
        if (pack->checked == NULL)
            return page;

        _Atomic uint64_t *word = &pack->checked[offset / JC_PAGE_ALIGNMENT / 64];
        const uint64_t bit = UINT64_C(1) << offset / JC_PAGE_ALIGNMENT % 64;
        const bool checked = (atomic_load_explicit(word, memory_order_relaxed) & bit) != 0;
        if (page->kind == format->kind && (checked || is_sound(page, end - offset, format))) {
            if (!checked)
                atomic_fetch_or_explicit(word, bit, memory_order_relaxed);
            return page;
        }
    }
    jc_error_set(err, "%s is damaged in the page at byte %u", pack->path, offset);
    return NULL;
}
