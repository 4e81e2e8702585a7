#include "index/star_page.h"

#include "index/key.h"
#include "index/pack.h"

enum { HIGHWAY_PAGE_MAX = 96, ADDRESS_BITS_MAX = 35, PAGE_DOUBTS_MAX = 1300 /* Extras. */ };

_Static_assert((int)JC_RUN_SLACK <= (int)JC_PACK_TAIL, "columns may be read past their end");
_Static_assert(sizeof(struct jc_star_page) +
                       JC_RUN_MAX * (7 + 5 + 5 + JC_COMPANIONS * sizeof(struct jc_page_extra) +
                                     sizeof(struct jc_name)) +
                       PAGE_DOUBTS_MAX * sizeof(struct jc_page_extra) <
                   JC_PAGE_MAX_BYTES,
               "the fattest page fits");

/* Stars, or systems, which begin with one. */
struct stars {
    const uint8_t *first;
    size_t stride;
    uint32_t count;
};

struct name_list {
    const struct jc_name *names[JC_RUN_MAX];
    uint8_t index_of[JC_RUN_MAX]; /* By slot. */
    uint16_t count;
};

struct bit_writer {
    uint8_t *out;
    uint64_t waiting;
    unsigned waiting_bits;
};

static const struct jc_star *star_at(struct stars stars, uint32_t slot)
{
    return (const struct jc_star *)(stars.first + slot * stars.stride);
}

static uint64_t rank(const void *item)
{
    return jc_key(((const struct jc_star *)item)->at);
}

static int tie_break(const void *a, const void *b)
{
    return JC_ORDER(((const struct jc_star *)a)->id64, ((const struct jc_star *)b)->id64);
}

/* Takes stars for as long as their offsets fit 16 bits, and returns how many. */
static uint32_t enclose(struct stars stars, struct jc_box *bounds)
{
    uint32_t taken = 1;

    *bounds = jc_box_of(star_at(stars, 0)->at);
    for (; taken < stars.count; taken++) {
        const struct jc_box box = jc_box_join(*bounds, jc_box_of(star_at(stars, taken)->at));

        if (((box.high.x - box.low.x) | (box.high.y - box.low.y) | (box.high.z - box.low.z)) >
            UINT16_MAX)
            break;
        *bounds = box;
    }
    return taken;
}

static uint8_t bits_for(uint64_t value)
{
    return value != 0 ? (uint8_t)(64 - __builtin_clzll(value)) : 0;
}

static uint64_t address(const struct jc_star *star)
{
    return jc_id64_serial(star->id64) << 3 | jc_id64_mass_code(star->id64);
}

static uint8_t traits(const struct jc_star *star)
{
    const uint32_t *ls = star->companion_ls;

    return (uint8_t)(star->star_class |
                     (ls[JC_COMPANION_SCOOP] != 0 ? JC_TRAIT_SCOOP_COMPANION : 0) |
                     (ls[JC_COMPANION_NEUTRON] != 0 || ls[JC_COMPANION_DWARF] != 0
                          ? JC_TRAIT_BOOST_COMPANION
                          : 0));
}

/* Stores eight bytes each time. What follows overwrites those that were not due. */
static void put_bits(struct bit_writer *writer, uint64_t value, unsigned bits)
{
    writer->waiting |= value << writer->waiting_bits;
    writer->waiting_bits += bits;
    memcpy(writer->out, &writer->waiting, sizeof writer->waiting);
    writer->out += writer->waiting_bits / 8;
    writer->waiting >>= writer->waiting_bits & ~7u;
    writer->waiting_bits %= 8;
}

static unsigned count_doubt_extras(const struct jc_star *star, bool with_claims)
{
    const unsigned claims = with_claims ? (unsigned)jc_low_bits(star->doubts, JC_CLAIMS) : 0;

    return star->doubts != 0 ? 1 + (unsigned)__builtin_popcount(claims) : 0;
}

static uint8_t *put_extra(uint8_t *out, uint32_t slot, unsigned kind, uint32_t value)
{
    const struct jc_page_extra extra = {(uint8_t)slot, (uint8_t)kind, value};

    return mempcpy(out, &extra, sizeof extra);
}

static uint8_t *put_extras(uint8_t *out, uint32_t slot, const struct jc_star *star,
                           bool with_claims)
{
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        if (star->companion_ls[kind] != 0)
            out = put_extra(out, slot, kind, star->companion_ls[kind]);
    if (star->doubts == 0)
        return out;
    out = put_extra(out, slot, JC_EXTRA_DOUBTS, star->doubts);
    for (unsigned doubt = 0; with_claims && doubt < JC_CLAIMS; doubt++)
        if (jc_star_doubts(star, doubt, 0))
            out = put_extra(out, slot, JC_EXTRA_CLAIM + doubt,
                            ((const struct jc_system *)star)->claims[doubt].ls);
    return out;
}

static void describe(struct stars stars, uint16_t name_count, struct jc_star_page *page)
{
    uint16_t first_day = UINT16_MAX, last_day = 0, flags = 0, doubts = 0;
    unsigned extras = 0;
    uint64_t addresses = 0;
    struct jc_box box;

    enclose(stars, &box);
    for (uint32_t i = 0; i < stars.count; i++) {
        const struct jc_star *star = star_at(stars, i);

        first_day = JC_MIN(first_day, star->day);
        last_day = JC_MAX(last_day, star->day);
        flags |= star->flags;
        doubts |= star->doubts;
        extras += count_doubt_extras(star, name_count > 0);
        addresses |= address(star);
        for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
            extras += star->companion_ls[kind] != 0;
    }
    *page = (struct jc_star_page){
        .head = page->head,
        .corner = box.low,
        .extent = {(uint16_t)(box.high.x - box.low.x), (uint16_t)(box.high.y - box.low.y),
                   (uint16_t)(box.high.z - box.low.z)},
        .first_day = first_day,
        .any_flags = flags,
        .any_doubts = doubts,
        .extra_count = (uint16_t)extras,
        .name_count = name_count,
        .address_bits = bits_for(addresses),
        .day_bits = bits_for((uint64_t)(last_day - first_day)),
        .flag_bits = bits_for(flags),
        .name_bits = bits_for(name_count > 0 ? name_count - 1u : 0),
    };
}

static size_t encode(struct stars stars, const struct name_list *names, struct jc_page *head)
{
    struct jc_star_page *page = (struct jc_star_page *)head;
    uint8_t *bytes = (uint8_t *)head;
    uint16_t *x = (uint16_t *)(page + 1), *y = x + stars.count, *z = y + stars.count;

    describe(stars, names->count, page);
    const struct jc_star_layout at = jc_star_layout(page);
    struct bit_writer addresses = {.out = bytes + at.addresses};
    struct bit_writer details = {.out = bytes + at.details};
    uint8_t *out = bytes + at.extras;

    for (uint32_t i = 0; i < stars.count; i++) {
        const struct jc_star *star = star_at(stars, i);

        x[i] = (uint16_t)(star->at.x - page->corner.x);
        y[i] = (uint16_t)(star->at.y - page->corner.y);
        z[i] = (uint16_t)(star->at.z - page->corner.z);
        bytes[at.traits + i] = traits(star);
        put_bits(&addresses, address(star), page->address_bits);
    }
    for (uint32_t i = 0; i < stars.count; i++) {
        const struct jc_star *star = star_at(stars, i);
        const uint64_t rest = (uint64_t)names->index_of[i] << page->flag_bits | star->flags;

        put_bits(&details, rest << page->day_bits | (uint64_t)(star->day - page->first_day),
                 jc_star_page_detail_bits(page));
    }
    for (uint32_t i = 0; page->extra_count > 0 && i < stars.count; i++)
        out = put_extras(out, i, star_at(stars, i), names->count > 0);
    for (unsigned i = 0; i < names->count; i++)
        out = mempcpy(out, names->names[i], jc_name_size(names->names[i]));
    return (size_t)(out - bytes);
}

static size_t encode_systems(const void *items, uint32_t count, struct jc_page *page)
{
    const struct jc_system *systems = items;
    struct name_list list;

    list.count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const struct jc_name *name = &systems[slot].name;
        uint16_t index = name->form == JC_NAME_WHOLE ? list.count : 0; /* Those never repeat. */

        while (index < list.count && !jc_name_equal(list.names[index], name))
            index++;
        if (index == list.count)
            list.names[list.count++] = name;
        list.index_of[slot] = (uint8_t)index;
    }
    return encode((struct stars){items, sizeof *systems, count}, &list, page);
}

static size_t encode_highway(const void *items, uint32_t count, struct jc_page *page)
{
    static const struct name_list NO_NAMES;

    return encode((struct stars){items, sizeof(struct jc_star), count}, &NO_NAMES, page);
}

static uint32_t fit_systems(const void *items, uint32_t count)
{
    const struct stars stars = {items, sizeof(struct jc_system), count};
    const uint32_t enclosed = enclose(stars, &(struct jc_box){0});
    uint32_t taken = 0;

    for (unsigned extras = 0; taken < enclosed; taken++)
        if ((extras += count_doubt_extras(star_at(stars, taken), true)) > PAGE_DOUBTS_MAX)
            break;
    return taken;
}

static uint32_t fit_highway(const void *items, uint32_t count)
{
    return enclose((struct stars){items, sizeof(struct jc_star), count}, &(struct jc_box){0});
}

static inline uint16_t is_unsound(const struct jc_run *run, size_t slot)
{
    const uint16_t *extent = run->page->extent;

    return (run->x[slot] > extent[0]) | (run->y[slot] > extent[1]) | (run->z[slot] > extent[2]) |
           ((run->traits[slot] & JC_TRAIT_CLASS) >= JC_CLASS_COUNT);
}

/* Whole groups of LANES first, which the compiler makes vector instructions. */
static bool check_columns(const struct jc_star_page *page)
{
    enum { LANES = 16 };
    struct jc_run run;
    uint16_t faults[LANES] = {0}, any = 0;
    size_t first = 0;

    jc_run_init(&run, &page->head);
    for (; first + LANES <= run.count; first += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            faults[lane] |= is_unsound(&run, first + lane);
    for (size_t lane = 0; lane < LANES; lane++)
        any |= faults[lane];
    for (; first < run.count; first++)
        any |= is_unsound(&run, first);
    return !any && jc_box_holds(JC_GALAXY, run.bounds.high);
}

static bool check(const struct jc_page *head)
{
    const struct jc_star_page *page = (const struct jc_star_page *)head;
    struct jc_name name;

    if (head->size < sizeof *page || page->address_bits > ADDRESS_BITS_MAX || page->day_bits > 16 ||
        page->flag_bits > 16 || page->name_bits > 8 || !jc_box_holds(JC_GALAXY, page->corner) ||
        (page->name_count == 0) != (head->kind == JC_PAGE_HIGHWAY))
        return false;

    size_t used = jc_star_layout(page).names;
    if (used > head->size)
        return false;
    for (unsigned i = 0; i < page->name_count; i++) {
        const size_t size = jc_name_unpack((const uint8_t *)head + used, head->size - used, &name);

        if (size == 0)
            return false;
        used += size;
    }
    return check_columns(page);
}

static void get_system(const struct jc_page *page, uint32_t slot, void *item)
{
    struct jc_run run;

    jc_run_init(&run, page);
    jc_run_system(&run, slot, item);
}

static void get_star(const struct jc_page *page, uint32_t slot, void *item)
{
    struct jc_run run;

    jc_run_init(&run, page);
    jc_run_star(&run, slot, item);
}

const struct jc_format JC_FORMAT_SYSTEMS = {
    .kind = JC_PAGE_SYSTEMS,
    .item_size = sizeof(struct jc_system),
    .most_items = JC_RUN_MAX,
    .rank = rank,
    .tie_break = tie_break,
    .fit = fit_systems,
    .encode = encode_systems,
    .check = check,
    .get = get_system,
};

const struct jc_format JC_FORMAT_HIGHWAY = {
    .kind = JC_PAGE_HIGHWAY,
    .item_size = sizeof(struct jc_star),
    .most_items = HIGHWAY_PAGE_MAX,
    .rank = rank,
    .tie_break = tie_break,
    .fit = fit_highway,
    .encode = encode_highway,
    .check = check,
    .get = get_star,
};
