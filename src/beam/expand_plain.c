#include "beam/expand.h"

struct jc_scored_star {
    struct jc_node node;
    uint32_t key;
    float score; /* But for the fuel that is left. */
    float fuel;
};

struct expansion {
    struct jc_frontier *front;
    const struct jc_parent *parent;
    enum jc_boost boost;
    float reach, full_reach;
    float penalty; /* Of a plain star nearby. */
    bool wants_fuel;
    const struct jc_sparse_boost *next_boost; /* That it heads for, or NULL to follow the field. */
};

static float spent_on(const struct expansion *from, float fuel)
{
    const struct jc_scorer *scorer = &from->front->scorer;

    return from->parent->label->spent + scorer->jump_costs[from->boost] +
           scorer->burnt_tonne * (from->parent->fuel - fuel);
}

static unsigned injections_after(const struct expansion *from)
{
    return from->parent->injections + jc_takes_injection(from->parent->node, from->boost);
}

static unsigned group_of(const struct expansion *from, double fuel)
{
    return JC_FIRST_PLAIN_GROUP + injections_after(from) % 2 * JC_PLAIN_BANDS +
           jc_fuel_band(from->front->rules, fuel, JC_PLAIN_BANDS);
}

/* Whether the star has not been reached with that load for so little. */
static bool is_cheapest(const struct expansion *from, uint32_t star_key, float fuel, float spent)
{
    return jc_is_cheapest(from->front,
                          star_key + jc_load_key(from->front, fuel, injections_after(from)), spent);
}

/* The stars of which that is so, without a refuel and with one. */
struct counts {
    unsigned as_is, filled;
};

static float value_of(const struct expansion *from, const struct jc_node *node)
{
    const struct jc_cost_field *field = from->front->field;
    const struct jc_vector at = jc_vector_of(node->at);

    if (node->boost != JC_BOOST_NONE)
        return jc_field_boost_value(field, at, node->boost);

    const float value = jc_field_plain_value(field, node, from->penalty);

    return from->next_boost != NULL ? JC_MIN(value, jc_field_value_via(field, at, from->next_boost))
                                    : value;
}

/* Most stars have been reached for less, so the rules are asked last. */
static void score_star(const struct expansion *from, const struct jc_neighbours *near,
                       struct counts *counts)
{
    struct jc_frontier *front = from->front;
    const struct jc_run *run = &near->scan.run;
    const struct jc_vector at = jc_vector_of(jc_neighbour_at(near));
    const float distance = jc_vector_distance(from->parent->at, at);
    const float fuel =
        from->parent->fuel - jc_scorer_burn(&front->scorer, distance / from->full_reach);
    const float spent = spent_on(from, fuel);
    struct jc_scored_star seen = {.key = jc_star_key(at), .fuel = fuel};
    const bool as_is = is_cheapest(from, seen.key, fuel, spent);
    const bool filled = from->wants_fuel && jc_traits_may_have_fuel(run->traits[near->slot]) &&
                        is_cheapest(from, seen.key, from->parent->tank, spent);
    struct jc_star star;

    if (!as_is && !filled)
        return;
    jc_run_star(run, near->slot, &star);
    if (!jc_admit(front->rules, &star, &seen.node) || star.id64 == from->parent->node->id64 ||
        (!as_is && !seen.node.has_fuel))
        return;
    counts->as_is += as_is;
    counts->filled += filled && seen.node.has_fuel;
    seen.score = spent + value_of(from, &seen.node);
    (void)JC_TASK_PUSH(front->task, &front->scored, seen);
}

/* Scores the cap's stars, and says whether they are enough. */
static bool look(const struct expansion *from, struct jc_cap cap)
{
    struct jc_frontier *front = from->front;
    struct counts counts = {0};
    struct jc_neighbours near;

    front->scored.count = 0;
    jc_neighbours_in_cap(&near, front->task, JC_TABLE_SYSTEMS, cap);
    for (unsigned count = 0; jc_neighbours_next(&near); count++) {
        if (count == JC_CAP_STARS_MAX) {
            front->scored.count = 0;
            return true;
        }
        score_star(from, &near, &counts);
    }
    return counts.as_is >= 2 && (counts.filled > 0 || !from->wants_fuel);
}

static void look_ever_deeper(const struct expansion *from, struct jc_cap cap)
{
    while (cap.depth < 2 * cap.radius) {
        if (look(from, cap))
            return;
        cap.depth *= 2;
    }
    look(from, jc_cap_sphere(from->parent->node->at, from->reach));
}

static void propose(const struct expansion *from, const struct jc_scored_star *seen, bool refuel)
{
    struct jc_frontier *front = from->front;
    const struct jc_parent *parent = from->parent;
    const bool fills = refuel || (front->rules->fills_up && seen->node.scoopable);
    const float fuel = fills ? parent->tank : seen->fuel;
    const float refuel_cost =
        fills ? jc_score_refuel(&front->scorer, parent->tank - seen->fuel, seen->node.scoop_ls) : 0;
    const unsigned group = group_of(from, fuel);
    const struct jc_candidate candidate = {
        .score = seen->score + refuel_cost + jc_score_fuel(&front->scorer, fuel, parent->wanted),
        .key = seen->key + jc_fine_load_key(front, fuel, injections_after(from)),
        .origin = (uint32_t)front->plain_targets.count,
        .parent = parent->number,
        .target = JC_TARGET_PLAIN,
        .boost = (uint8_t)from->boost,
        .refuel = refuel,
    };

    if (candidate.score < JC_MIN(front->ceiling, jc_candidates_limit(&front->candidates,
                                                                     front->layer + 1, group)) &&
        is_cheapest(from, seen->key, fuel, spent_on(from, seen->fuel) + refuel_cost) &&
        JC_TASK_PUSH(front->task, &front->plain_targets, seen->node))
        jc_candidates_add(&front->candidates, front->layer + 1, group, candidate);
}

static bool is_better(const struct jc_scored_star *a, const struct jc_scored_star *b)
{
    return a->score != b->score ? a->score < b->score : a->node.id64 < b->node.id64;
}

/* Brings the best of those from `first` on to that place. False if there is none. */
static bool bring_forward(struct jc_frontier *front, size_t first, bool with_fuel)
{
    struct jc_scored_star *all = front->scored.items, *best = NULL;

    for (size_t i = first; i < front->scored.count; i++)
        if ((!with_fuel || all[i].node.has_fuel) && (best == NULL || is_better(&all[i], best)))
            best = &all[i];
    if (best == NULL)
        return false;

    const struct jc_scored_star chosen = *best;

    *best = all[first];
    all[first] = chosen;
    return true;
}

static void propose_best(const struct expansion *from, size_t most)
{
    struct jc_frontier *front = from->front;
    size_t fuels = from->wants_fuel ? 0 : JC_BEST_WITH_FUEL;

    for (size_t i = 0;
         (i < most || fuels < JC_BEST_WITH_FUEL) && bring_forward(front, i, i >= most); i++) {
        const struct jc_scored_star *seen = &front->scored.items[i];

        if (i < most)
            propose(from, seen, false);
        if (from->wants_fuel && seen->node.has_fuel) {
            propose(from, seen, true);
            fuels++;
        }
    }
}

/* Whether a label that scored so much could have a place in the next layer. */
static bool has_hope(const struct expansion *from, float score)
{
    const struct jc_frontier *front = from->front;
    const struct jc_parent *parent = from->parent;
    const float left = parent->fuel - parent->full_burn;
    const uint32_t layer = front->layer + 1;
    const float as_is = jc_candidates_limit(&front->candidates, layer, group_of(from, left));
    const float filled =
        jc_candidates_limit(&front->candidates, layer, group_of(from, parent->tank));
    const float as_is_score = score + jc_score_fuel(&front->scorer, left, parent->wanted);
    const float filled_score = score + jc_score_fuel(&front->scorer, parent->tank, parent->wanted);

    const float lane =
        jc_candidates_limit(&front->candidates, layer, parent->lane) + JC_PLAIN_GRACE;

    return score <= front->ceiling && (as_is_score < JC_MIN(as_is, lane) ||
                                       (from->wants_fuel && filled_score < JC_MIN(filled, lane)));
}

static bool expand_with(struct jc_frontier *front, const struct jc_parent *parent,
                        enum jc_boost boost, const struct jc_sparse_boost *next_boost)
{
    const struct jc_rules *rules = front->rules;
    const struct jc_cost_field *field = front->field;
    const struct jc_state *state = &parent->label->state;
    const float full_reach = (float)jc_state_burn_range_ly(rules, state, boost);
    const float reach = (float)jc_state_reach_ly(rules, state, boost);
    const float to_goal =
        jc_vector_distance(parent->at, next_boost != NULL ? next_boost->at : field->goal);
    const struct jc_vector aim = next_boost != NULL
                                     ? jc_vector_unit(jc_vector_between(parent->at, next_boost->at))
                                     : jc_field_aim(field, parent->at);
    struct jc_cap cap = {parent->at, JC_MIN(reach, front->scorer.reach_share * full_reach), aim, 0,
                         0};
    const struct jc_vector tip = jc_vector_along(parent->at, cap.aim, JC_MIN(cap.radius, to_goal));
    const float density = jc_field_systems(field, tip);
    const bool is_sparse = jc_stars_within(reach, density) <= JC_FEW_STARS;
    const float at_tip = jc_field_cost(field, tip);
    const struct expansion from = {
        .front = front,
        .parent = parent,
        .boost = boost,
        .next_boost = next_boost,
        .reach = reach,
        .full_reach = full_reach,
        .penalty = jc_field_plain_penalty(field, tip),
        .wants_fuel = rules->scoops && parent->fuel - parent->full_burn <
                                           (is_sparse ? 1 : JC_PLAIN_REFUEL_SHARE) * parent->tank,
    };
    const float burn = jc_scorer_burn(&front->scorer, cap.radius / full_reach);
    const float counted = jc_goal_search_jumps(&field->stars.near_goal, parent->node->id64) - 1;
    const float hoped =
        next_boost != NULL
            ? jc_field_value_via(field, tip, next_boost)
            : JC_MIN(at_tip + from.penalty, counted * field->speed.jump_costs[JC_BOOST_NONE]);

    if (reach <= 0 || !has_hope(&from, spent_on(&from, parent->fuel - burn) + hoped))
        return is_sparse && reach > 0;
    if (to_goal < reach && !is_sparse && front->scorer.reach_share == 1)
        return false;

    const float few =
        JC_MAX((float)JC_BEST_PLAIN,
               front->width / (float)front->labels[front->layer % JC_LAYER_RING].count);

    cap.focus = JC_MIN(JC_MAX(to_goal, cap.radius), JC_FOCUS_REACHES * reach);
    cap.depth = is_sparse ? 2 * reach : jc_cap_depth_for(&cap, JC_PLAIN_CHOICE * few, density);
    look_ever_deeper(&from, cap);
    propose_best(&from, (size_t)(is_sparse ? 2 * JC_FEW_STARS : few));
    return is_sparse && front->scored.count > 0;
}

/* In a crowd of boost stars, most labels can be ruled out without asking the field: their own score
 * says what lies at the end of their jump. */
static bool is_hopeless(const struct jc_frontier *front, const struct jc_parent *parent)
{
    const float lane = jc_candidates_limit(&front->candidates, front->layer + 1, parent->lane);
    const float bare =
        parent->label->score - jc_score_fuel(&front->scorer, parent->fuel, parent->wanted);

    return parent->node->boost != JC_BOOST_NONE && front->rules->injection == JC_BOOST_NONE &&
           bare + jc_field_plain_penalty(front->field, parent->at) > lane + JC_ROUGH_GRACE;
}

bool jc_expand_plain(struct jc_frontier *front, const struct jc_parent *parent)
{
    if (is_hopeless(front, parent))
        return false;

    const enum jc_boost boost = parent->node->boost;
    const struct jc_sparse_boost *next_boost = boost == JC_BOOST_NONE && front->config.seeks_boosts
                                                   ? jc_field_next_boost(front->field, parent->at)
                                                   : NULL;
    bool has_more = expand_with(front, parent, boost, NULL);

    if (next_boost != NULL)
        has_more |= expand_with(front, parent, boost, next_boost);
    for (enum jc_boost injection = JC_BOOST_BASIC; injection <= front->rules->injection;
         injection++)
        if (jc_state_can_inject(front->rules, &parent->label->state, parent->node, injection))
            has_more |= expand_with(front, parent, injection, NULL);
    return has_more;
}
