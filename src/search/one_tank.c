#include "search/one_tank.h"

#include "search/near_path.h"

/* On everyday requests, twice the stars or a fourth sample save 0.3% of the jumps, and take half
 * as long again. */
static const double SAMPLE_STARS = 5000;
static const double RADII[] = {3, 1, 0.4}; /* Of each sample, in ranges. */
static const double STRIDE_PLAY = 2;       /* Times the path's longest, that a jump may be. */

/* These keep a search to some tens of megabytes. */
enum { MOST_JUMPS = 1000, MOST_SCANNED = 4000000 };
static const double MOST_LABELS = 1e6;    /* A longer path has a smaller sample. */
static const double CUBES_PER_STRIDE = 6; /* So a star has under a thousand plain jumps. */

struct jump {
    uint32_t to;
    float weight; /* The distance in ranges, to the drive's power. */
};

struct label {
    struct jc_state state;
    uint32_t star, parent;
};

struct star {
    size_t first_jump, end_jump;
    double spare;    /* The most usable fuel that any label has had there. */
    double offered;  /* About the most that this layer offers, if that is more, */
    uint32_t parent; /* and from which label. */
};

struct search {
    struct jc_task task;
    double stride_ly;      /* The longest plain jump that is tried. */
    struct jc_nodes nodes; /* The start, and then for each leg its stars and its end. */
    JC_ARRAY(struct star) stars;
    JC_ARRAY(struct jump) jumps;
    JC_ARRAY(struct label) labels; /* Layer after layer. */
};

static float weight_of(const struct jc_rules *rules, double distance_ly)
{
    return powf((float)(distance_ly / rules->ship->max_range), (float)rules->ship->fuel_power);
}

/* Lists the jumps from a star to those from `first` on. */
static void add_star(struct search *search, size_t number, size_t first)
{
    const struct jc_rules *rules = search->task.rules;
    const struct jc_node *nodes = search->nodes.items, *from = &nodes[number];
    const int64_t reach_sq = jc_radius_sq(rules->factors[from->boost] * search->stride_ly);
    struct star star = {search->jumps.count, .spare = -1, .offered = -1};

    for (size_t to = first; to < search->nodes.count; to++) {
        if (jc_distance_sq(from->at, nodes[to].at) > reach_sq || nodes[to].id64 == from->id64)
            continue;

        const struct jump jump = {(uint32_t)to,
                                  weight_of(rules, jc_distance_ly(from->at, nodes[to].at))};

        (void)JC_TASK_PUSH(&search->task, &search->jumps, jump);
    }
    star.end_jump = search->jumps.count;
    (void)JC_TASK_PUSH(&search->task, &search->stars, star);
}

/* Its start is the last of the nodes, and only its end leads on, so no stop can be left out. */
static void add_leg(struct search *search, const struct jc_path *leg, struct jc_sampling sampling)
{
    const size_t first = search->nodes.count;

    if (sampling.radius_ly > 0)
        jc_sample_near_path(&search->task, leg, sampling, &search->nodes);
    for (size_t i = 1; i < leg->count; i++)
        (void)JC_TASK_PUSH(&search->task, &search->nodes, leg->items[i].node);
    for (size_t i = first - 1; i + 1 < search->nodes.count && jc_task_spend(&search->task, 1); i++)
        add_star(search, i, first);
}

static void add_legs(struct search *search, const struct jc_path *path, double radius_ly)
{
    const size_t jumps = jc_path_jumps(path);
    const double stars_per_jump = fmin(SAMPLE_STARS, MOST_LABELS / (double)jumps) / (double)jumps;

    (void)JC_TASK_PUSH(&search->task, &search->nodes, path->items[0].node);
    for (size_t first = 0, last = 1; last <= jumps && jc_task_goes_on(&search->task); last++) {
        if (last < jumps && !jc_is_stop(search->task.rules->request, path->items[last].node.id64))
            continue;
        add_leg(search, &(struct jc_path){path->items + first, .count = last - first + 1},
                (struct jc_sampling){radius_ly, stars_per_jump * (double)(last - first),
                                     search->stride_ly / CUBES_PER_STRIDE});
        first = last;
    }
    if (jc_task_goes_on(&search->task))
        add_star(search, search->nodes.count - 1, search->nodes.count);
}

/* A burn is the jump's weight times a figure of the label, so this needs no power of its own. */
static void offer_jumps(struct search *search, uint32_t number)
{
    const struct jc_rules *rules = search->task.rules;
    const struct label *label = &search->labels.items[number];
    const struct star *from = &search->stars.items[label->star];
    const enum jc_boost boost = search->nodes.items[label->star].boost;
    const float heaviest = weight_of(rules, jc_state_reach_ly(rules, &label->state, boost));
    const double spare = jc_state_spare(rules, &label->state);
    const double burn_per_weight = jc_ship_share_burn(
        rules->ship, rules->ship->max_range / jc_state_burn_range_ly(rules, &label->state, boost));

    for (size_t i = from->first_jump; i < from->end_jump; i++) {
        const struct jump jump = search->jumps.items[i];
        const double left = spare - burn_per_weight * jump.weight;
        struct star *to = &search->stars.items[jump.to];

        if (left > to->offered && jump.weight <= heaviest) {
            to->offered = left;
            to->parent = number;
        }
    }
}

/* Flies the best offer to each star, and keeps those that bring more fuel than ever before. */
static void take_offers(struct search *search)
{
    const struct jc_rules *rules = search->task.rules;

    for (uint32_t i = 0; i < search->stars.count; i++) {
        struct star *star = &search->stars.items[i];

        if (star->offered <= star->spare)
            continue;

        const struct label *parent = &search->labels.items[star->parent];
        const struct jc_node *from = &search->nodes.items[parent->star];
        struct label label = {parent->state, i, star->parent};

        if (jc_state_jump(rules, &label.state, from, from->boost, &search->nodes.items[i]) &&
            jc_state_spare(rules, &label.state) > star->spare &&
            JC_TASK_PUSH(&search->task, &search->labels, label))
            star->spare = jc_state_spare(rules, &label.state);
        star->offered = star->spare;
    }
}

static void trace(struct search *search, const struct label *label, uint32_t jumps,
                  struct jc_path *path)
{
    if (!JC_ARRAY_RESERVE(path, jumps + 1u)) {
        jc_task_fail(&search->task, JC_E_NOMEM, "out of memory");
        return;
    }
    path->count = jumps + 1u;
    for (size_t i = path->count; i-- > 0; label = &search->labels.items[label->parent]) {
        const struct jc_node *node = &search->nodes.items[label->star];

        path->items[i] = (struct jc_step){*node, .boost = i < jumps ? node->boost : JC_BOOST_NONE};
    }
}

static void search_layers(struct search *search, struct jc_path *best)
{
    const struct jc_rules *rules = search->task.rules;
    const struct label start = {.state = jc_state_start(rules)};
    uint32_t first = 0;

    if (!JC_TASK_PUSH(&search->task, &search->labels, start))
        return;
    for (uint32_t layer = 1;
         layer <= (rules->costs.free_jumps ? rules->most_jumps : jc_path_jumps(best)) &&
         first < search->labels.count && jc_task_spend(&search->task, search->labels.count - first);
         layer++) {
        while (first < search->labels.count)
            offer_jumps(search, first++);
        take_offers(search);

        const struct label *last = &search->labels.items[search->labels.count - 1];
        struct jc_path rival = {0};

        if (first < search->labels.count && last->star + 1 == search->stars.count)
            trace(search, last, layer, &rival);
        jc_path_keep_cheaper(rules, best, &rival);
    }
}

static bool only_jumps(const struct jc_path *path)
{
    for (const struct jc_step *step = path->items; step + 1 < path->items + path->count; step++)
        if (step->boost == JC_BOOST_GATE || jc_takes_injection(&step->node, step->boost))
            return false;
    return true;
}

/* With fuel for a full burn at every jump, there is nothing to share out. */
static bool is_worth_sampling(const struct jc_rules *rules, const struct jc_path *path)
{
    const double full_burns = jc_path_jumps(path) * rules->ship->max_fuel_per_jump;

    return rules->effort != JC_EFFORT_QUICK &&
           (rules->costs.free_jumps || full_burns > rules->request->fuel - rules->request->reserve);
}

static double stride_ly(const struct jc_rules *rules, const struct jc_path *path)
{
    double longest_ly = 0;

    for (const struct jc_step *step = path->items; step + 1 < path->items + path->count; step++)
        longest_ly = fmax(longest_ly, jc_distance_ly(step->node.at, step[1].node.at) /
                                          rules->factors[step->boost]);
    return fmin(STRIDE_PLAY * longest_ly, rules->ship->max_range);
}

static enum jc_status search_near(const struct jc_query *query, struct jc_path *path,
                                  double radius_ly)
{
    struct search search = {jc_task_start(query, JC_ENDLESS_WORK),
                            .stride_ly = stride_ly(query->rules, path)};

    search.task.spare_stars = MOST_SCANNED;
    add_legs(&search, path, radius_ly);
    if (jc_task_goes_on(&search.task))
        search_layers(&search, path);

    const enum jc_status status = jc_task_finish(&search.task, true);

    return jc_is_verdict(status) ? JC_OK : status;
}

bool jc_one_tank_applies(const struct jc_rules *rules, const struct jc_path *path)
{
    return jc_is_on_one_tank(rules) && path->count >= 2 && jc_path_jumps(path) <= MOST_JUMPS &&
           only_jumps(path);
}

enum jc_status jc_one_tank_improve(const struct jc_query *query, struct jc_path *path)
{
    const struct jc_rules *rules = query->rules;

    if (!jc_one_tank_applies(rules, path))
        return JC_OK;
    if (!is_worth_sampling(rules, path))
        return search_near(query, path, 0);
    for (size_t i = 0; i < JC_COUNT(RADII); i++)
        JC_TRY(search_near(query, path, RADII[i] * rules->ship->max_range));
    return JC_OK;
}
