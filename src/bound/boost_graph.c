#include "bound/boost_graph.h"

#include <stdlib.h>

#include "bound/relaxed_fuel.h"

enum { LEAF_JOINTS = 8, LOADED_LEVEL = 1, UNREACHED = UINT16_MAX };

static const struct jc_box NOWHERE = {{INT32_MAX, INT32_MAX, INT32_MAX},
                                      {INT32_MIN, INT32_MIN, INT32_MIN}};

/* A node of the tree. The root is the first, and the children of n are 2n and 2n + 1. */
struct jc_limb {
    struct jc_box reached; /* Around the joints that have been, */
    uint32_t jumps;        /* and the least of their jumps. */
    struct jc_box open;    /* Around those that may yet be. */
};

static int64_t gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high)
{
    return JC_MAX(0, JC_MAX(low - other_high, other_low - high));
}

static double gap_sq(struct jc_box a, struct jc_box b)
{
    const int64_t x = gap(a.low.x, a.high.x, b.low.x, b.high.x);
    const int64_t y = gap(a.low.y, a.high.y, b.low.y, b.high.y);
    const int64_t z = gap(a.low.z, a.high.z, b.low.z, b.high.z);

    return (double)(x * x + y * y + z * z);
}

static double jumps_from_start(const struct jc_skeleton *skeleton, struct jc_box box)
{
    return jc_guide_box_jumps(&skeleton->to_start, box) - skeleton->head_start;
}

static bool is_hopeless(const struct jc_skeleton *skeleton, struct jc_box box, double jumps_to_go)
{
    return jumps_from_start(skeleton, box) + jumps_to_go > skeleton->most_jumps + 1e-6;
}

static bool is_off_course(const struct jc_skeleton *skeleton, struct jc_box box)
{
    return is_hopeless(skeleton, box, jc_guide_box_jumps(&skeleton->to_end, box));
}

static void add_joint(struct jc_skeleton *skeleton, const struct jc_site *site)
{
    (void)JC_TASK_PUSH(&skeleton->trial->task, &skeleton->joints,
                       ((struct jc_joint){site->at, UNREACHED, site->boost}));
}

static void load_box(struct jc_skeleton *skeleton, struct jc_box box)
{
    struct jc_task *task = &skeleton->trial->task;
    uint8_t slots[JC_RUN_MAX];
    struct jc_scan scan;
    struct jc_site site;
    struct jc_star star;

    jc_scan_start(&scan, task->view, JC_TABLE_HIGHWAY, box, &task->err);
    while (jc_trial_spend(skeleton->trial, 64) && jc_scan_next(&scan)) {
        for (uint32_t i = 0, count = jc_run_select(&scan.run, box, slots); i < count; i++) {
            jc_run_star(&scan.run, slots[i], &star);
            if (jc_rules_admit(skeleton->trial->rules, &star, &site) && site.boost != JC_BOOST_NONE)
                add_joint(skeleton, &site);
        }
    }
    if (task->status == JC_OK)
        task->status = scan.status;
}

/* Descends agg250 to the cubes that have boost stars and may lie on a short enough route. */
static void load_cube(struct jc_skeleton *skeleton, unsigned level, uint64_t cube)
{
    struct jc_task *task = &skeleton->trial->task;
    const struct jc_box box = jc_key_box(cube, jc_card_shift(level));
    struct jc_card card;

    if (!jc_trial_spend(skeleton->trial, 1) || is_off_course(skeleton, box))
        return;
    task->status = jc_view_card(task->view, level, cube, &card, &task->err);
    if (task->status != JC_OK || (card.counts[JC_TALLY_NEUTRONS] | card.counts[JC_TALLY_DWARFS] |
                                  card.counts[JC_TALLY_BOOST_COMPANIONS]) == 0)
        return;
    if (level == LOADED_LEVEL)
        load_box(skeleton, box);
    for (unsigned child = 0; level > LOADED_LEVEL && child < 8; child++)
        load_cube(skeleton, level - 1, cube << 3 | child);
}

/* The joints of a leaf. */
struct span {
    struct jc_joint *first, *end;
};

static struct span span_of(const struct jc_skeleton *skeleton, size_t leaf)
{
    const size_t count = skeleton->joints.count;
    const size_t first = JC_MIN((leaf - skeleton->first_leaf) * LEAF_JOINTS, count);

    return (struct span){skeleton->joints.items + first,
                         skeleton->joints.items + JC_MIN(first + LEAF_JOINTS, count)};
}

static void grow_tree(struct jc_skeleton *skeleton)
{
    for (skeleton->first_leaf = 1; skeleton->first_leaf * LEAF_JOINTS < skeleton->joints.count;)
        skeleton->first_leaf *= 2;

    struct jc_limb *limbs = skeleton->limbs =
        jc_task_alloc(&skeleton->trial->task, 2 * skeleton->first_leaf, sizeof *limbs);

    for (size_t n = 2 * skeleton->first_leaf - 1; limbs != NULL && n > 0; n--) {
        struct jc_box box = NOWHERE;

        if (n < skeleton->first_leaf)
            box = jc_box_join(limbs[2 * n].open, limbs[2 * n + 1].open);
        else
            for (struct span span = span_of(skeleton, n); span.first < span.end; span.first++)
                box = jc_box_join(box, jc_box_of(span.first->at));
        limbs[n] = (struct jc_limb){NOWHERE, UNREACHED, box};
    }
}

static void mark(struct jc_skeleton *skeleton, struct jc_joint *joint, uint32_t jumps)
{
    const size_t leaf =
        skeleton->first_leaf + (size_t)(joint - skeleton->joints.items) / LEAF_JOINTS;

    joint->jumps = (uint16_t)JC_MIN(joint->jumps, jumps);
    for (size_t n = leaf; n > 0 && !jc_box_holds(skeleton->limbs[n].reached, joint->at); n /= 2) {
        struct jc_limb *limb = &skeleton->limbs[n];

        limb->reached = jc_box_join(limb->reached, jc_box_of(joint->at));
        limb->jumps = JC_MIN(limb->jumps, jumps);
    }
}

struct question {
    struct jc_box box;
    double reach, step; /* In grid units. */
    uint32_t jumps;
};

/* By how many square units a first jump and then ordinary ones overshoot what lies in that box. */
static inline double leeway_sq(const struct question *question, struct jc_box box, uint32_t jumps)
{
    if (jumps > question->jumps)
        return -1;

    const double reach = jumps == question->jumps
                             ? 0
                             : question->reach + (question->jumps - jumps - 1) * question->step;

    return reach * reach - gap_sq(question->box, box);
}

static bool leaf_answers(struct jc_skeleton *skeleton, const struct question *question, size_t n)
{
    for (struct span span = span_of(skeleton, n); span.first < span.end; span.first++) {
        if (leeway_sq(question, jc_box_of(span.first->at), span.first->jumps) >= 0) {
            skeleton->witness = *span.first;
            return true;
        }
    }
    return false;
}

static bool answers(struct jc_skeleton *skeleton, const struct question *question, size_t n)
{
    if (n >= skeleton->first_leaf)
        return leaf_answers(skeleton, question, n);

    const struct jc_limb *children = &skeleton->limbs[2 * n];
    const double leeway[2] = {leeway_sq(question, children[0].reached, children[0].jumps),
                              leeway_sq(question, children[1].reached, children[1].jumps)};
    const bool first = leeway[1] > leeway[0];

    return (leeway[first] >= 0 && answers(skeleton, question, 2 * n + first)) ||
           (leeway[!first] >= 0 && answers(skeleton, question, 2 * n + !first));
}

bool jc_skeleton_allows(struct jc_skeleton *skeleton, struct jc_box box, double reach_ly,
                        uint32_t jumps)
{
    const double units = JC_UNITS_PER_LY * (1 + 1e-9);
    const struct question question = {box, JC_MAX(0, reach_ly) * units,
                                      skeleton->reach_ly[JC_BOOST_NONE] * units, jumps};

    (void)jc_trial_spend(skeleton->trial, 4);
    return leeway_sq(&question, jc_box_of(skeleton->witness.at), skeleton->witness.jumps) >= 0 ||
           answers(skeleton, &question, 1);
}

/* Returns the box of the joints that are still open. */
static struct jc_box reach_leaf(struct jc_skeleton *skeleton, size_t n, uint32_t jumps)
{
    struct jc_box open = NOWHERE;

    for (struct span span = span_of(skeleton, n); span.first < span.end; span.first++) {
        const struct jc_box box = jc_box_of(span.first->at);

        if (span.first->jumps != UNREACHED || is_hopeless(skeleton, box, jumps))
            continue;
        if (jc_skeleton_allows(skeleton, box, skeleton->reach_ly[span.first->boost], jumps))
            mark(skeleton, span.first, jumps);
        else
            open = jc_box_join(open, box);
    }
    return open;
}

/* Marks the joints under a limb that are that many jumps from the end. */
static void reach_limb(struct jc_skeleton *skeleton, size_t n, uint32_t jumps)
{
    struct jc_limb *limb = &skeleton->limbs[n];
    const double longest_ly = skeleton->reach_ly[skeleton->trial->rules->star_boost];

    if (jc_box_is_empty(limb->open) || is_hopeless(skeleton, limb->open, jumps)) {
        limb->open = NOWHERE;
    } else if (jc_trial_goes_on(skeleton->trial) &&
               jc_skeleton_allows(skeleton, limb->open, longest_ly, jumps)) {
        if (n >= skeleton->first_leaf) {
            limb->open = reach_leaf(skeleton, n, jumps);
            return;
        }
        reach_limb(skeleton, 2 * n, jumps);
        reach_limb(skeleton, 2 * n + 1, jumps);
        limb->open = jc_box_join(skeleton->limbs[2 * n].open, skeleton->limbs[2 * n + 1].open);
    }
}

/* The guide's beacons are the last joints: the end, and then the mouth of each open gate. */
static void reach_gates(struct jc_skeleton *skeleton, uint32_t jumps)
{
    const struct jc_guide *guide = &skeleton->to_end;
    struct jc_joint *mouths = skeleton->joints.items + skeleton->joints.count - guide->count;
    struct jc_site from, to;

    for (size_t i = 1; i < guide->count; i++)
        if (mouths[i].jumps == UNREACHED &&
            jc_gate_sites(skeleton->trial->rules, guide->items[i].gate, &from, &to) &&
            jc_skeleton_allows(skeleton, jc_box_of(to.at), skeleton->reach_ly[to.boost], jumps - 1))
            mark(skeleton, &mouths[i], jumps);
}

void jc_skeleton_build(struct jc_skeleton *skeleton, struct jc_trial *trial,
                       const struct jc_site *start, const struct jc_site *end, uint32_t most_jumps)
{
    const struct jc_rules *rules = trial->rules;

    *skeleton =
        (struct jc_skeleton){.trial = trial, .most_jumps = most_jumps, .witness.jumps = UNREACHED};
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++)
        skeleton->reach_ly[boost] = jc_ration_reach_ly(rules, boost);
    jc_guide_build(&skeleton->to_start, trial, start, rules->longest_ly, true);
    jc_guide_build(&skeleton->to_end, trial, end, rules->longest_ly, false);
    skeleton->head_start =
        ceil(fmax(0, skeleton->reach_ly[start->boost] / skeleton->to_end.stride_ly - 1));
    if (rules->star_boost != JC_BOOST_NONE)
        load_cube(skeleton, JC_CARD_LEVELS - 1, 0);
    for (size_t i = 0; i < skeleton->to_end.count; i++)
        add_joint(skeleton, &(struct jc_site){.at = skeleton->to_end.items[i].at});
    grow_tree(skeleton);
    if (!jc_trial_goes_on(trial))
        return;

    mark(skeleton, &skeleton->joints.items[skeleton->joints.count - skeleton->to_end.count], 0);
    for (uint32_t jumps = 1; jumps <= most_jumps && jc_trial_spend(trial, 1); jumps++) {
        reach_gates(skeleton, jumps);
        reach_limb(skeleton, 1, jumps);
    }
}

void jc_skeleton_release(struct jc_skeleton *skeleton)
{
    free(skeleton->to_start.items);
    free(skeleton->to_end.items);
    free(skeleton->joints.items);
    free(skeleton->limbs);
}
