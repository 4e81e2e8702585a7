#include "bound/reachability.h"

#include "bound/leg_reach.h"
#include "bound/relaxed_fuel.h"

/* Where the traced path jumps too far for the drive, and there is no gate, it takes the weakest
 * injection that will do. False if the stock runs out. */
static bool inject(const struct jc_rules *rules, struct jc_path *path)
{
    struct jc_state state = jc_state_start(rules);

    for (struct jc_step *step = path->items; step + 1 < path->items + path->count; step++) {
        while (!jc_state_jump(rules, &state, &step->node, step->boost, &step[1].node)) {
            do {
                if ((step->boost = JC_MAX(JC_BOOST_BASIC, step->boost + 1)) == JC_BOOSTS)
                    return false;
            } while (!jc_state_can_inject(rules, &state, &step->node, step->boost));
        }
    }
    return true;
}

/* The jump that burns the most, of those that the injection would help. NULL if there is none. */
static struct jc_step *dearest_jump(const struct jc_rules *rules, const struct jc_path *path,
                                    enum jc_boost injection)
{
    struct jc_step *dearest = NULL;
    double longest_ly = 0;

    for (struct jc_step *step = path->items; step + 1 < path->items + path->count; step++) {
        const double factor = rules->factors[step->boost];
        const double unboosted_ly = jc_distance_ly(step->node.at, step[1].node.at) / factor;

        if (step->boost != JC_BOOST_GATE && factor < rules->factors[injection] &&
            unboosted_ly > longest_ly) {
            dearest = step;
            longest_ly = unboosted_ly;
        }
    }
    return dearest;
}

/* On one tank every boost saves fuel, so all those of stars are taken, and then injections until it
 * lasts. False if it never does. */
static bool make_fuel_last(const struct jc_rules *rules, struct jc_path *path)
{
    for (struct jc_step *step = path->items; step + 1 < path->items + path->count; step++)
        step->boost = jc_has_gate(rules, step->node.id64, step[1].node.id64) ? JC_BOOST_GATE
                                                                             : step->node.boost;
    for (enum jc_boost injection = rules->injection; injection >= JC_BOOST_BASIC; injection--) {
        unsigned stock = rules->request->injections[injection - JC_BOOST_BASIC];

        for (struct jc_step *step; stock-- > 0 && isinf(jc_path_cost(rules, path)) &&
                                   (step = dearest_jump(rules, path, injection)) != NULL;)
            step->boost = (uint8_t)injection;
    }
    return isfinite(jc_path_cost(rules, path));
}

static enum jc_status reach_legs(const struct jc_query *query, struct jc_leg_reach leg)
{
    const struct jc_rules *rules = query->rules;
    struct jc_path *path = leg.path;
    enum jc_status status = JC_OK;

    leg.fuel = jc_relaxed_fuel_at_start(rules);

    /* A leg that is left undecided does not keep a later one from being ruled out. */
    for (; leg.number < rules->last_stop && (status == JC_OK || status == JC_E_GAVE_UP);
         leg.number++) {
        const enum jc_status verdict = jc_reach_leg(query, &leg);

        if (verdict != JC_OK) {
            status = verdict;
            leg.path = NULL;
        }
    }
    if (path != NULL && (status != JC_OK || !(leg.by_fuel ? make_fuel_last : inject)(rules, path)))
        jc_path_release(path);
    return status;
}

/* Where there is fuel to spare, a glance ahead shows it. Only in order of fuel is a way found that
 * the real ship is likely to fly. */
static enum jc_status reach_on_one_tank(const struct jc_query *query, uint64_t most_work,
                                        struct jc_path *path)
{
    const enum jc_status glance =
        reach_legs(query, (struct jc_leg_reach){.most_work = JC_MIN(most_work, JC_PEEK_WORK)});

    if (glance != JC_E_GAVE_UP && (glance != JC_OK || path == NULL))
        return glance;

    const enum jc_status status = reach_legs(
        query, (struct jc_leg_reach){.most_work = most_work, .by_fuel = true, .path = path});

    return status == JC_E_GAVE_UP ? glance : status;
}

static enum jc_status reach_with_fuel(const struct jc_query *query, uint64_t most_work,
                                      struct jc_path *path)
{
    return query->rules->scoops ? reach_legs(query, (struct jc_leg_reach){.most_work = most_work})
                                : reach_on_one_tank(query, most_work, path);
}

enum jc_status jc_reachability(const struct jc_query *query, uint64_t most_work,
                               struct jc_path *path)
{
    struct jc_leg_reach by_range = {.most_work = most_work};

    if (jc_relaxed_runs_dry(query->rules))
        return jc_fail(query->err, JC_E_NO_ROUTE, "there is no route");
    if (!jc_relaxed_counts_fuel(query->rules)) {
        by_range.path = jc_ship_burns(query->rules->ship) ? NULL : path;
        return reach_legs(query, by_range);
    }

    const enum jc_status status = reach_with_fuel(query, most_work, path);

    if (status != JC_E_GAVE_UP)
        return status;

    /* Without fuel to count, no star is looked at twice, so the same work goes much farther. */
    struct jc_rules rules = *query->rules;
    const struct jc_query unfuelled = jc_query_under(query, &rules);

    rules.relaxed |= JC_IGNORE_FUEL;

    const enum jc_status range_status = reach_legs(&unfuelled, by_range);

    return range_status == JC_OK ? status : range_status;
}
