#include "index/run.h"

#include "index/key.h"

enum { LANES = 8 };

typedef uint16_t offsets __attribute__((vector_size(LANES * sizeof(uint16_t))));
typedef uint8_t verdicts __attribute__((vector_size(LANES)));

/* Wrapping around turns "between low and high" into one comparison. */
static offsets between(const uint16_t *column, int32_t low, int32_t high)
{
    offsets values;

    memcpy(&values, column, sizeof values);
    return (offsets)(values - (uint16_t)low <= (uint16_t)(high - low));
}

static bool is_all_inside(const struct jc_run *run, struct jc_box box)
{
    uint64_t hidden = 0;

    for (size_t word = 0; word < JC_COUNT(run->hidden); word++)
        hidden |= run->hidden[word];
    return hidden == 0 && jc_box_holds(box, run->bounds.low) && jc_box_holds(box, run->bounds.high);
}

uint32_t jc_run_select(const struct jc_run *run, struct jc_box box, uint8_t slots[JC_RUN_MAX])
{
    const struct jc_box part = jc_box_overlap(box, run->bounds);
    const struct jc_point corner = run->bounds.low;
    uint64_t inside[JC_RUN_MAX / 64] = {0};
    uint32_t selected = 0;

    if (jc_box_is_empty(part))
        return 0;
    if (is_all_inside(run, box)) {
        for (uint32_t i = 0; i < JC_RUN_MAX; i++)
            slots[i] = (uint8_t)i;
        return run->count;
    }
    for (uint32_t i = 0; i < run->count; i += LANES) {
        const verdicts lanes = __builtin_convertvector(
            between(run->x + i, part.low.x - corner.x, part.high.x - corner.x) &
                between(run->y + i, part.low.y - corner.y, part.high.y - corner.y) &
                between(run->z + i, part.low.z - corner.z, part.high.z - corner.z),
            verdicts);

        /* Keep bit n of byte n, and sum the bytes into the top one. */
        const uint64_t bits = (uint64_t)lanes & 0x8040201008040201u;
        inside[i / 64] |= bits * 0x0101010101010101u >> 56 << i % 64;
    }
    for (uint32_t word = 0; word * 64 < run->count; word++) {
        const uint64_t real = UINT64_MAX >> (64 - JC_MIN(run->count - word * 64, 64));

        for (uint64_t left = inside[word] & real & ~run->hidden[word]; left != 0; left &= left - 1)
            slots[selected++] = (uint8_t)(word * 64 + (unsigned)__builtin_ctzll(left));
    }
    return selected;
}

static uint64_t get_bits(const struct jc_run *run, size_t column, unsigned bits, uint32_t slot)
{
    uint64_t word;

    memcpy(&word, (const uint8_t *)run->page + column + slot * bits / 8, sizeof word);
    return jc_low_bits(word >> slot * bits % 8, bits);
}

static uint64_t get_details(const struct jc_run *run, uint32_t slot)
{
    return get_bits(run, jc_star_layout(run->page).details, jc_star_page_detail_bits(run->page),
                    slot);
}

static uint16_t flags_of(const struct jc_star_page *page, uint64_t details)
{
    return (uint16_t)jc_low_bits(details >> page->day_bits, page->flag_bits);
}

static inline uint64_t id64_at(const struct jc_run *run, size_t addresses, uint32_t slot)
{
    const uint64_t address = get_bits(run, addresses, run->page->address_bits, slot);

    return jc_id64_make(jc_boxel_at(jc_run_point(run, slot), address & 7), address >> 3);
}

uint64_t jc_run_id64(const struct jc_run *run, uint32_t slot)
{
    return id64_at(run, jc_star_layout(run->page).addresses, slot);
}

static const uint8_t *next_name(const uint8_t *name)
{
    return name + JC_NAME_HEAD + name[offsetof(struct jc_name, length)];
}

uint32_t jc_run_select_named(const struct jc_run *run, struct jc_box box,
                             const struct jc_name *name, uint8_t slots[JC_RUN_MAX],
                             uint64_t ids[JC_RUN_MAX])
{
    const struct jc_star_page *page = run->page;
    const struct jc_star_layout at = jc_star_layout(page);
    const unsigned bits = jc_star_page_detail_bits(page);
    const uint8_t *listed = (const uint8_t *)page + at.names;
    uint32_t index = 0, kept = 0;

    for (; index < page->name_count; index++, listed = next_name(listed))
        if (memcmp(listed, name, JC_NAME_HEAD) == 0 &&
            memcmp(listed, name, jc_name_size(name)) == 0)
            break;
    if (index == page->name_count)
        return 0;
    for (uint32_t i = 0, count = jc_run_select(run, box, slots); i < count; i++) {
        const uint8_t slot = slots[i];

        slots[kept] = slot;
        ids[kept] = id64_at(run, at.addresses, slot);
        kept += get_bits(run, at.details, bits, slot) >> (bits - page->name_bits) == index;
    }
    return kept;
}

/* The claims may be NULL. */
static void get_extras(const struct jc_run *run, uint32_t slot, struct jc_star *star,
                       union jc_claim *claims)
{
    const struct jc_page_extra *list =
        (const void *)((const uint8_t *)run->page + jc_star_layout(run->page).extras);

    for (unsigned i = 0; i < run->page->extra_count && list[i].slot <= slot; i++) {
        const unsigned kind = list[i].kind;

        if (list[i].slot != slot)
            continue;
        if (kind < JC_COMPANIONS)
            star->companion_ls[kind] = list[i].value;
        else if (kind == JC_EXTRA_DOUBTS)
            star->doubts = (uint16_t)list[i].value;
        else if (claims != NULL && kind < JC_EXTRA_CLAIM + JC_CLAIMS)
            claims[kind - JC_EXTRA_CLAIM].ls = list[i].value;
    }
}

void jc_run_star(const struct jc_run *run, uint32_t slot, struct jc_star *star)
{
    const struct jc_star_page *page = run->page;
    const uint64_t details = get_details(run, slot);

    *star = (struct jc_star){
        .id64 = jc_run_id64(run, slot),
        .at = jc_run_point(run, slot),
        .day = (uint16_t)(page->first_day + jc_low_bits(details, page->day_bits)),
        .flags = flags_of(page, details),
        .star_class = run->traits[slot] & JC_TRAIT_CLASS,
    };
    if ((run->traits[slot] & ~JC_TRAIT_CLASS) != 0 || page->any_doubts != 0)
        get_extras(run, slot, star, NULL);
}

void jc_run_system(const struct jc_run *run, uint32_t slot, struct jc_system *system)
{
    const struct jc_star_page *page = run->page;
    const uint8_t *name = (const uint8_t *)page + jc_star_layout(page).names;
    const uint64_t index = get_details(run, slot) >> page->day_bits >> page->flag_bits;

    jc_run_star(run, slot, &system->star);
    if (system->star.doubts != 0) {
        memset(system->claims, 0, sizeof system->claims);
        get_extras(run, slot, &system->star, system->claims);
    }
    if (page->name_count == 0) {
        memset(&system->name, 0, JC_NAME_HEAD);
        return;
    }
    for (unsigned i = 0; i < index && i + 1 < page->name_count; i++)
        name = next_name(name);
    jc_name_unpack(name, sizeof system->name, &system->name);
}

void jc_run_hide_removed(struct jc_run *run)
{
    if ((run->page->any_flags & JC_REMOVED) == 0)
        return;
    for (uint32_t slot = 0; slot < run->count; slot++)
        if ((flags_of(run->page, get_details(run, slot)) & JC_REMOVED) != 0)
            jc_run_hide(run, slot);
}

bool jc_run_find(const struct jc_run *run, struct jc_box box, uint64_t id64, uint32_t *slot)
{
    uint8_t slots[JC_RUN_MAX];

    for (uint32_t i = 0, count = jc_run_select(run, box, slots); i < count; i++) {
        *slot = slots[i];
        if (jc_run_id64(run, *slot) == id64)
            return true;
    }
    return false;
}
