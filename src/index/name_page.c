#include "index/name_page.h"

#include "base/random.h"
#include "base/text.h"
#include "index/key.h"

/* After the head, a page has the 16-bit offset of each hint, and then the hints. */

uint64_t jc_hint_anchor(const struct jc_system *system)
{
    const struct jc_star *star = &system->star;

    switch (system->name.form) {
    case JC_NAME_SECTOR:
        return jc_id64_make(jc_boxel_at(star->at, JC_SECTOR_MASS_CODE), 0);
    case JC_NAME_REGION:
        return jc_key(star->at) >> JC_CUBE_SHIFT << 3 | jc_id64_mass_code(star->id64);
    default:
        return star->id64;
    }
}

const struct jc_hint *jc_hint_if_new(struct jc_hint_memory *memory, const struct jc_system *system)
{
    const uint64_t anchor = jc_hint_anchor(system);
    struct jc_hint *hint = &memory->recent[jc_mix(anchor) % JC_COUNT(memory->recent)];

    if (hint->anchor == anchor && jc_name_equal(&hint->name, &system->name))
        return NULL;
    hint->anchor = anchor;
    jc_name_copy(&hint->name, &system->name);
    return hint;
}

struct jc_box jc_hint_box(const struct jc_hint *hint)
{
    return hint->name.form == JC_NAME_SECTOR
               ? jc_id64_box(hint->anchor)
               : jc_key_box(hint->anchor >> 3 & ((1u << (JC_KEY_BITS - JC_CUBE_SHIFT)) - 1),
                            JC_CUBE_SHIFT);
}

bool jc_hint_boxel(const struct jc_hint *hint, unsigned mass_code, uint32_t boxel_number,
                   struct jc_boxel *boxel)
{
    const int32_t x = boxel_number & 127, y = boxel_number >> 7 & 127, z = boxel_number >> 14 & 127;
    const int16_t *origin = hint->name.origin;

    if (hint->name.form == JC_NAME_REGION) {
        *boxel = (struct jc_boxel){origin[0] + x, origin[1] + y, origin[2] + z, mass_code};
        return mass_code == (hint->anchor & 7) && jc_boxel_has_address(*boxel, 0);
    }

    const struct jc_boxel sector = jc_id64_boxel(hint->anchor);
    const int32_t edge = 128 >> mass_code;
    *boxel =
        (struct jc_boxel){sector.x * edge + x, sector.y * edge + y, sector.z * edge + z, mass_code};
    return (x | y | z) < edge && jc_boxel_has_address(*boxel, 0);
}

void jc_hint_before(struct jc_hint *hint, const char *text, size_t length)
{
    memset(hint, 0, sizeof hint->anchor + JC_NAME_HEAD);
    hint->name.length = (uint8_t)length;
    for (size_t i = 0; i < length; i++) /* Capitals sort first. */
        hint->name.text[i] =
            text[i] >= 'a' && text[i] <= 'z' ? (char)(text[i] - 'a' + 'A') : text[i];
}

/* The first eight bytes, in lower case. */
static uint64_t rank(const void *item)
{
    const struct jc_name *name = &((const struct jc_hint *)item)->name;
    uint64_t bytes = 0;

    for (size_t i = 0; i < sizeof bytes; i++)
        bytes = bytes << 8 | (i < name->length ? (uint8_t)jc_text_lower(name->text[i]) : 0);
    return bytes;
}

static int tie_break(const void *left, const void *right)
{
    const struct jc_hint *a = left, *b = right;
    int order = jc_text_compare_folded(a->name.text, a->name.length, b->name.text, b->name.length);

    if (order == 0)
        order = memcmp(a->name.text, b->name.text, a->name.length);
    if (order == 0)
        order = memcmp(&a->name, &b->name, JC_NAME_HEAD);
    return order != 0 ? order : JC_ORDER(a->anchor, b->anchor);
}

static size_t encode(const void *items, uint32_t count, struct jc_page *page)
{
    const struct jc_hint *hints = items;
    uint16_t *offsets = (uint16_t *)(page + 1);
    size_t size = sizeof *page + count * sizeof *offsets;

    for (uint32_t i = 0; i < count; i++) {
        offsets[i] = (uint16_t)size;
        memcpy((uint8_t *)page + size, &hints[i], jc_hint_size(&hints[i]));
        size += jc_hint_size(&hints[i]);
    }
    return size;
}

static bool unpack(const struct jc_page *page, uint32_t slot, struct jc_hint *hint)
{
    const size_t offset = ((const uint16_t *)(page + 1))[slot];
    const size_t name_offset = offset + sizeof hint->anchor;

    if (name_offset > page->size)
        return false;
    memcpy(&hint->anchor, (const uint8_t *)page + offset, sizeof hint->anchor);
    return jc_name_unpack((const uint8_t *)page + name_offset, page->size - name_offset,
                          &hint->name) != 0;
}

static bool check(const struct jc_page *page)
{
    bool sound = sizeof *page + page->count * sizeof(uint16_t) <= page->size;
    struct jc_hint hint;

    for (uint32_t i = 0; sound && i < page->count; i++)
        sound = unpack(page, i, &hint);
    return sound;
}

static void get(const struct jc_page *page, uint32_t slot, void *item)
{
    unpack(page, slot, item);
}

const struct jc_format JC_FORMAT_NAMES = {
    .kind = JC_PAGE_NAMES,
    .item_size = sizeof(struct jc_hint),
    .most_items = 72,
    .rank = rank,
    .tie_break = tie_break,
    .encode = encode,
    .check = check,
    .get = get,
};
