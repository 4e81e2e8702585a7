/* What a scan yields: the systems of one page, by column, ready for vector instructions. A run
 * may be copied, and lasts as long as the view or generation that it came from. */
#ifndef JC_INDEX_RUN_H
#define JC_INDEX_RUN_H

#include "index/star_layout.h"

enum {
    JC_RUN_MAX = 192,
    JC_RUN_SLACK = 64, /* Bytes that may be read, and mean nothing, past the end of a column. */
};

/* A system's byte in the traits column. */
enum {
    JC_TRAIT_CLASS = 0x3f,
    JC_TRAIT_SCOOP_COMPANION = 0x40,
    JC_TRAIT_BOOST_COMPANION = 0x80,
};

/* Whether the arrival star is scoopable, or a companion at any distance. */
static inline bool jc_traits_may_have_fuel(uint8_t traits)
{
    return traits & JC_TRAIT_SCOOP_COMPANION || jc_class_is_scoopable(traits & JC_TRAIT_CLASS);
}

struct jc_run {
    const struct jc_star_page *page;
    uint32_t count;
    struct jc_box bounds;
    const uint16_t *x, *y, *z; /* From bounds.low. */
    const uint8_t *traits;
    uint64_t hidden[JC_RUN_MAX / 64]; /* A bit for each slot that is removed or out of date. */
};

static inline bool jc_run_hides(const struct jc_run *run, uint32_t slot)
{
    return run->hidden[slot / 64] >> slot % 64 & 1;
}

static inline void jc_run_hide(struct jc_run *run, uint32_t slot)
{
    run->hidden[slot / 64] |= UINT64_C(1) << slot % 64;
}

static inline struct jc_point jc_run_point(const struct jc_run *run, uint32_t slot)
{
    const struct jc_point low = run->bounds.low;

    return (struct jc_point){low.x + run->x[slot], low.y + run->y[slot], low.z + run->z[slot]};
}

/* Stores, in order, the slots that are inside the box and not hidden, and returns how many. */
uint32_t jc_run_select(const struct jc_run *run, struct jc_box box, uint8_t slots[JC_RUN_MAX]);

/* The same, for the systems with that stem. Their id64s are stored too. */
uint32_t jc_run_select_named(const struct jc_run *run, struct jc_box box,
                             const struct jc_name *name, uint8_t slots[JC_RUN_MAX],
                             uint64_t ids[JC_RUN_MAX]);

/* In rising order of cost. The highway's records have no names. */
uint64_t jc_run_id64(const struct jc_run *run, uint32_t slot);
void jc_run_star(const struct jc_run *run, uint32_t slot, struct jc_star *star);
void jc_run_system(const struct jc_run *run, uint32_t slot, struct jc_system *system);

/* With nothing hidden. */
static inline void jc_run_init(struct jc_run *run, const struct jc_page *head)
{
    const struct jc_star_page *page = (const struct jc_star_page *)head;
    const uint16_t *x = (const uint16_t *)(page + 1);
    const struct jc_point low = page->corner;
    const size_t count = head->count;

    *run = (struct jc_run){
        .page = page,
        .count = head->count,
        .bounds = {low,
                   {low.x + page->extent[0], low.y + page->extent[1], low.z + page->extent[2]}},
        .x = x,
        .y = x + count,
        .z = x + 2 * count,
        .traits = (const uint8_t *)(x + 3 * count),
    };
}

/* If so, its traits may promise more than a route can count on. */
static inline bool jc_run_has_disputes(const struct jc_run *run)
{
    return (run->page->any_doubts & JC_ALL_DISPUTES) != 0;
}

void jc_run_hide_removed(struct jc_run *run);

/* Whether that system is visible in the box, and in which slot. */
bool jc_run_find(const struct jc_run *run, struct jc_box box, uint64_t id64, uint32_t *slot);

#endif
