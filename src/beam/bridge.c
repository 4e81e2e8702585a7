#include "beam/bridge.h"

#include "graph/neighbours.h"

/* A stone is chosen from about this many stars. */
static const float CHOICE = 3;

/* One star in so many has fuel. */
static const float STARS_PER_FUEL = 3;

/* A ship stops for fuel when it has no more than this many jumps' worth to spare. */
static const float LOW_JUMPS = 1.6f;

/* Even jumps are this much longer than their share, for the stones will fall short. */
static const float EVEN_PLAY = 1.05f;

struct step {
    struct jc_task *task;
    const struct jc_rules *rules;
    const struct jc_bridge *bridge;
    const struct jc_site *from;
    float density;
    double reach_ly;
    unsigned jumps_after; /* From the stone to the far end. */
};

/* How far the jumps after the stone can go at best. */
static double span_with(const struct step *step, double fuel)
{
    const struct jc_rules *rules = step->rules;
    const double mean = fuel - (step->jumps_after - 1) * rules->ship->max_fuel_per_jump / 2;

    return step->jumps_after * (jc_flight_range(rules, fmax(0, mean)) - rules->request->margin_ly);
}

/* A pilot who tops up there may be too heavy for the rest. */
static bool weighs_down(const struct step *step, const struct jc_site *site, int64_t square)
{
    const struct jc_request *request = step->rules->request;

    return site->scoopable && (request->top_up_safe || request->always_refuel) &&
           square > jc_radius_sq(span_with(step, request->ship.tank));
}

/* The ordinary star of the lens that is nearest to the far end. */
static bool nearest_in(const struct step *step, const struct jc_lens *lens, bool with_fuel,
                       struct jc_site *best)
{
    const struct jc_point far_end = step->bridge->to.at;
    const int64_t reach_sq = jc_radius_sq(step->reach_ly);
    int64_t least = INT64_MAX;
    struct jc_sweep sweep;
    struct jc_site site;
    unsigned seen = 0;

    jc_sweep_start(&sweep, step->task, JC_TABLE_SYSTEMS, lens);
    while (jc_sweep_next(&sweep) && ++seen < JC_CROWD) {
        const struct jc_point at = jc_run_point(&sweep.scan.run, sweep.slot);
        const int64_t square = jc_distance_sq(at, far_end);
        const int64_t from_sq = jc_distance_sq(at, step->from->at);

        if (square > least || square == 0 || from_sq > reach_sq || from_sq == 0 ||
            (with_fuel && !jc_traits_may_have_fuel(sweep.scan.run.traits[sweep.slot])) ||
            !jc_sweep_admit(&sweep, step->rules, &site) || site.boost != JC_BOOST_NONE ||
            (with_fuel && !site.has_fuel) || (square == least && site.id64 > best->id64) ||
            weighs_down(step, &site, square))
            continue;
        least = square;
        *best = site;
    }
    return least != INT64_MAX && seen < JC_CROWD;
}

/* Looks in ever deeper lenses, as long as the jumps after the stone could make up the rest. */
static bool find_stone(const struct step *step, double fuel_after, bool with_fuel,
                       struct jc_site *stone)
{
    const struct jc_vector from = jc_vector_of(step->from->at);
    const struct jc_vector to = jc_vector_of(step->bridge->to.at);
    struct jc_lens lens = {from, (float)step->reach_ly, jc_vector_unit(jc_vector_between(from, to)),
                           jc_vector_distance(from, to), 0};
    const float span = (float)span_with(step, fuel_after), slack = span + lens.radius - lens.focus;
    const float overshoot = JC_MAX(0, lens.radius - lens.focus);
    const float deepest = JC_MIN(slack, overshoot + span / (float)step->jumps_after);
    const float stars = CHOICE * (with_fuel ? STARS_PER_FUEL : 1);
    float depth = fmaxf(jc_lens_depth_for(&lens, stars, step->density), 0.5f);

    while (lens.depth < deepest) {
        lens.depth = JC_MIN(overshoot + depth, deepest);
        if (nearest_in(step, &lens, with_fuel, stone))
            return true;
        depth *= 2;
    }
    return false;
}

static double reach_of(const struct step *step, const struct jc_flight *flight, enum jc_boost boost)
{
    const double reach_ly = jc_flight_reach(step->rules, flight, boost) - 1e-6;

    if (!step->bridge->even)
        return reach_ly;

    const double whole_ly = reach_ly + span_with(step, flight->topped);
    const double share = jc_distance_ly(step->from->at, step->bridge->to.at) / whole_ly;

    return reach_ly * fmin(1, EVEN_PLAY * share);
}

bool jc_bridge_build(struct jc_bridge *bridge, struct jc_task *task, const struct jc_rules *rules,
                     const struct jc_cost_field *field, struct jc_flight *flight)
{
    const struct jc_ship *ship = rules->ship;
    struct step step = {task, rules, bridge, &bridge->from, .jumps_after = bridge->stone_count};
    enum jc_boost boost = bridge->boost;

    bridge->refuels = 0;
    if (bridge->stone_count > 0)
        step.density = jc_field_terrain(field, jc_vector_of(bridge->to.at)).systems;
    for (unsigned i = 0; i < bridge->stone_count; i++, step.jumps_after--) {
        struct jc_site *stone = &bridge->stones[i];
        const double spare =
            flight->fuel - ship->max_fuel_per_jump - rules->request->reserve - flight->drawn;
        const bool owed = bridge->refuel && step.jumps_after == 1;
        const bool low =
            rules->scoops && spare < fmin(LOW_JUMPS, step.jumps_after) * ship->max_fuel_per_jump;

        step.reach_ly = reach_of(&step, flight, boost);
        if (step.reach_ly <= 0)
            return false;

        const bool refuel = (owed || low) && find_stone(&step, ship->tank, true, stone);

        if (!refuel &&
            (owed || !find_stone(&step, flight->topped - ship->max_fuel_per_jump, false, stone)))
            return false;
        if (!jc_flight_jump(rules, flight, step.from, boost, stone))
            return false;
        if (refuel)
            jc_flight_refuel(rules, flight, stone);
        bridge->refuels |= (unsigned)refuel << i;
        step.from = stone;
        boost = JC_BOOST_NONE;
    }
    if (!jc_flight_jump(rules, flight, step.from, boost, &bridge->to))
        return false;
    if (bridge->refuel && bridge->stone_count == 0) {
        jc_flight_refuel(rules, flight, &bridge->to);
        bridge->refuels = 1;
    }
    return true;
}
