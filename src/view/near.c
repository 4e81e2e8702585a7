#include "view/near.h"

#include <stdlib.h>

#include "index/star_page.h"
#include "view/scan.h"
#include "view/stack.h"

enum { CUBE_DIAGONAL_LY = 433 };

/* A descent of agg250 towards the systems in a sphere, nearest cubes first. */
struct descent {
    const struct jc_view *view;
    struct jc_point centre;
    int64_t radius_sq; /* It may shrink on the way. Negative ends the descent. */
    unsigned tallies;  /* A cube is entered if it has any of these, a bit for each. */
    bool any_scoopable_will_do;
    void (*visit)(struct descent *descent, const struct jc_run *run, uint32_t slot,
                  int64_t distance_sq);
};

struct cube {
    uint64_t key;
    int64_t distance_sq;
};

struct candidate {
    int64_t distance_sq;
    uint64_t id64;
    struct jc_run run;
    uint32_t slot;
};

struct nearest_search {
    struct descent descent;
    const struct jc_near_query *query;
    struct candidate *candidates; /* Room for twice the limit. */
    size_t count;
};

struct fuel_search {
    struct descent descent;
    uint32_t max_companion_ls;
};

static int64_t gap_sq(const struct descent *descent, struct jc_box box)
{
    return jc_distance_sq(descent->centre, jc_box_nearest(box, descent->centre));
}

static bool is_wholly_inside(const struct descent *descent, struct jc_box box)
{
    const struct jc_point c = descent->centre;
    const struct jc_point farthest = {c.x - box.low.x > box.high.x - c.x ? box.low.x : box.high.x,
                                      c.y - box.low.y > box.high.y - c.y ? box.low.y : box.high.y,
                                      c.z - box.low.z > box.high.z - c.z ? box.low.z : box.high.z};

    return jc_distance_sq(c, farthest) <= descent->radius_sq;
}

static struct jc_box reach(const struct descent *descent)
{
    return jc_box_around(descent->centre, sqrt((double)descent->radius_sq) / JC_UNITS_PER_LY);
}

/* Visits what is in the box, on the pages that meet `pages`. */
static enum jc_status scan_box(struct descent *descent, struct jc_box pages, struct jc_box box,
                               struct jc_error *err)
{
    uint8_t slots[JC_RUN_MAX];
    struct jc_scan scan;

    jc_scan_start(&scan, descent->view, JC_TABLE_SYSTEMS, pages, err);
    while (descent->radius_sq >= 0 && jc_scan_next(&scan)) {
        if (gap_sq(descent, scan.run.bounds) > descent->radius_sq)
            continue;

        const uint32_t count = jc_run_select(&scan.run, box, slots);
        for (uint32_t i = 0; i < count && descent->radius_sq >= 0; i++) {
            const int64_t distance_sq =
                jc_distance_sq(descent->centre, jc_run_point(&scan.run, slots[i]));

            if (distance_sq <= descent->radius_sq)
                descent->visit(descent, &scan.run, slots[i], distance_sq);
        }
    }
    return scan.status;
}

/* Keeps the list in order of distance, and returns its new length. */
static unsigned consider(struct descent *descent, unsigned level, uint64_t key,
                         const struct jc_card *card, struct cube *cubes, unsigned count)
{
    bool promising = false;

    for (unsigned tally = 0; tally < JC_TALLIES; tally++)
        promising |= (descent->tallies >> tally & 1) != 0 && card->counts[tally] != 0;
    if (!promising)
        return count;

    const struct jc_box box = jc_key_box(key, jc_card_shift(level));
    const struct cube cube = {key, gap_sq(descent, box)};
    if (descent->any_scoopable_will_do && card->counts[JC_TALLY_SCOOPABLE] != 0 &&
        is_wholly_inside(descent, box))
        descent->radius_sq = -1;

    unsigned at = count;
    for (; at > 0 && cubes[at - 1].distance_sq > cube.distance_sq; at--)
        cubes[at] = cubes[at - 1];
    cubes[at] = cube;
    return count + 1;
}

static enum jc_status enter(struct descent *descent, unsigned level, uint64_t key,
                            struct jc_error *err)
{
    struct jc_card cards[8];
    struct cube children[8];
    unsigned count = 0;

    if (level == 0) {
        const struct jc_box box = jc_box_overlap(jc_key_box(key, JC_CUBE_SHIFT), reach(descent));

        return scan_box(descent, box, box, err);
    }
    JC_TRY(jc_view_cards(descent->view, level - 1, key << 3, 8, cards, err));
    for (unsigned i = 0; i < 8 && descent->radius_sq >= 0; i++)
        count = consider(descent, level - 1, key << 3 | i, &cards[i], children, count);
    for (unsigned i = 0; i < count && children[i].distance_sq <= descent->radius_sq; i++)
        JC_TRY(enter(descent, level - 1, children[i].key, err));
    return JC_OK;
}

/* Starts at the lowest level where the sphere spans at most two cubes each way. */
static enum jc_status descend(struct descent *descent, struct jc_error *err)
{
    const struct jc_box box = jc_box_overlap(reach(descent), JC_GALAXY);
    const int32_t span =
        JC_MAX(box.high.x - box.low.x, JC_MAX(box.high.y - box.low.y, box.high.z - box.low.z));
    unsigned level = 1;

    if (jc_box_is_empty(box))
        return JC_OK;
    while (span >= JC_CUBE_UNITS << level)
        level++;

    const uint64_t low = jc_key(box.low) >> jc_card_shift(level);
    const uint64_t high = jc_key(box.high) >> jc_card_shift(level);
    const uint64_t own = jc_key(jc_box_nearest(box, descent->centre)) >> jc_card_shift(level);
    for (unsigned flips = 0; flips < 8 && descent->radius_sq >= 0; flips++) {
        const uint64_t axes = flips * JC_KEY_X_BITS; /* Every bit of each flipped axis. */
        const bool repeats = (flips & ~(low ^ high) & 7) != 0;

        if (!repeats)
            JC_TRY(enter(descent, level, own ^ ((low ^ high) & axes), err));
    }
    return JC_OK;
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;

    return a->distance_sq != b->distance_sq ? JC_ORDER(a->distance_sq, b->distance_sq)
                                            : JC_ORDER(a->id64, b->id64);
}

static void keep_nearest(struct nearest_search *search)
{
    qsort(search->candidates, search->count, sizeof *search->candidates, compare_candidates);
    if (search->count >= search->query->limit) {
        search->count = search->query->limit;
        search->descent.radius_sq = search->candidates[search->count - 1].distance_sq;
    }
}

/* Whoever asks for fuel or a boost is not sent to one that is disputed. */
static unsigned usable_class(const struct jc_run *run, uint32_t slot)
{
    struct jc_star star;

    if (!jc_run_has_disputes(run))
        return run->traits[slot] & JC_TRAIT_CLASS;
    jc_run_star(run, slot, &star);
    return jc_star_undisputed(&star).star_class;
}

static void visit_for_nearest(struct descent *descent, const struct jc_run *run, uint32_t slot,
                              int64_t distance_sq)
{
    struct nearest_search *search = (struct nearest_search *)descent;

    if ((search->query->classes >> usable_class(run, slot) & 1) == 0)
        return;
    search->candidates[search->count++] =
        (struct candidate){distance_sq, jc_run_id64(run, slot), *run, slot};
    if (search->count == search->query->limit || search->count == 2 * search->query->limit)
        keep_nearest(search);
}

static unsigned tallies_for(uint64_t classes)
{
    unsigned tallies = 0;

    for (unsigned c = 0; c < JC_CLASS_COUNT; c++)
        if ((classes >> c & 1) != 0)
            tallies |= 1u << (jc_class_is_scoopable(c) ? JC_TALLY_SCOOPABLE
                              : c == JC_CLASS_NEUTRON  ? JC_TALLY_NEUTRONS
                              : jc_class_is_dwarf(c)   ? JC_TALLY_DWARFS
                                                       : JC_TALLY_SYSTEMS);
    return tallies;
}

enum jc_status jc_view_near(const struct jc_view *view, const struct jc_near_query *query,
                            struct jc_system *systems, size_t *count, struct jc_error *err)
{
    struct nearest_search search = {
        .descent = {view, query->centre, jc_radius_sq(query->radius_ly),
                    tallies_for(query->classes), false, visit_for_nearest},
        .query = query,
    };

    *count = 0;
    if (query->limit == 0)
        return JC_OK;
    search.candidates = reallocarray(NULL, 2 * query->limit, sizeof *search.candidates);
    if (search.candidates == NULL)
        return jc_fail_nomem(err);

    const enum jc_status status = descend(&search.descent, err);
    keep_nearest(&search);
    for (; *count < search.count; ++*count)
        jc_run_system(&search.candidates[*count].run, search.candidates[*count].slot,
                      &systems[*count]);
    free(search.candidates);
    return status;
}

static void visit_for_fuel(struct descent *descent, const struct jc_run *run, uint32_t slot,
                           int64_t distance_sq)
{
    struct jc_star star = {.star_class = run->traits[slot] & JC_TRAIT_CLASS};

    (void)distance_sq;
    if ((run->traits[slot] & JC_TRAIT_SCOOP_COMPANION) != 0 || jc_run_has_disputes(run))
        jc_run_star(run, slot, &star);
    star = jc_star_undisputed(&star);
    if (jc_star_has_fuel(&star, ((struct fuel_search *)descent)->max_companion_ls))
        descent->radius_sq = -1;
}

enum jc_status jc_view_any_fuel(const struct jc_view *view, struct jc_point centre,
                                double radius_ly, uint32_t max_companion_ls, bool *any,
                                struct jc_error *err)
{
    const unsigned companions = max_companion_ls > 0 ? 1u << JC_TALLY_SCOOP_COMPANIONS : 0;
    struct fuel_search search = {
        {view, centre, jc_radius_sq(radius_ly), 1u << JC_TALLY_SCOOPABLE | companions, true,
         visit_for_fuel},
        max_companion_ls,
    };
    struct descent *descent = &search.descent;
    enum jc_status status = JC_OK;

    /* A small sphere holds no whole cube, and the centre's own page nearly always settles it. */
    if (radius_ly < CUBE_DIAGONAL_LY)
        status = scan_box(descent, jc_box_of(centre), reach(descent), err);
    if (status == JC_OK && descent->radius_sq >= 0)
        status = descend(descent, err);
    *any = descent->radius_sq < 0;
    return status;
}
