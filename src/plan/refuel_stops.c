#include "plan/refuel_stops.h"

#include <stdlib.h>

/* Far above the jumps on any real tank. It keeps the pass from taking quadratic time. */
enum { JUMPS_PER_TANK_MAX = 256 };

/* The best way to leave a step with a full tank. */
struct stop {
    struct jc_flight flight;
    uint32_t previous; /* The stop before, plus one; 0 if there is none. */
    bool reached;
};

static void keep_better(struct stop *stop, const struct jc_flight *flight, uint32_t previous)
{
    if (!stop->reached || flight->cost < stop->flight.cost)
        *stop = (struct stop){*flight, previous, true};
}

/* Flies on from a step without refuelling, and offers each stop that it passes, and the end. */
static void coast(const struct jc_rules *rules, const struct jc_path *path, uint32_t first,
                  struct jc_flight flight, uint32_t previous, struct stop *stops)
{
    const uint32_t last = jc_path_jumps(path);

    for (uint32_t i = first; i < last && (previous == 0 || i - first < JUMPS_PER_TANK_MAX); i++) {
        const struct jc_step *step = &path->items[i];

        if (!jc_flight_jump(rules, &flight, &step->site, step->boost, &step[1].site))
            return;

        struct jc_flight filled = flight;

        if (i + 1 < last)
            jc_flight_refuel(rules, &filled, &step[1].site);
        if (i + 1 == last || step[1].site.has_fuel)
            keep_better(&stops[i + 1], &filled, previous);
    }
}

/* A full tank forgets what came before, so the cheapest set of stops is a shortest path. Putting
 * each stop off as long as possible would not do: it leaves the ship heavier afterwards. */
static void place_stops(struct jc_task *task, const struct jc_rules *rules,
                        struct jc_arrival *arrival)
{
    struct jc_path *path = &arrival->path;
    const uint32_t last = jc_path_jumps(path);
    struct stop *stops = jc_task_alloc(task, path->count, sizeof *stops);
    struct jc_flight flight = jc_flight_start(rules);

    if (stops == NULL)
        return;
    coast(rules, path, 0, flight, 0, stops);
    if (jc_flight_can_refuel(rules, &flight, &path->items[0].site)) {
        jc_flight_refuel(rules, &flight, &path->items[0].site);
        keep_better(&stops[0], &flight, 0);
    }
    for (uint32_t i = 0; i < last; i++)
        if (stops[i].reached)
            coast(rules, path, i, stops[i].flight, i + 1, stops);

    if (stops[last].reached && stops[last].flight.cost <= arrival->flight.cost) {
        arrival->flight = stops[last].flight;
        for (uint32_t i = 0; i <= last; i++)
            path->items[i].refuel = false;
        for (uint32_t number = stops[last].previous; number != 0;
             number = stops[number - 1].previous)
            path->items[number - 1].refuel = true;
    }
    free(stops);
}

static bool try_boost(const struct jc_rules *rules, struct jc_arrival *arrival,
                      struct jc_step *step, enum jc_boost weaker)
{
    const enum jc_boost boost = step->boost;
    const double longest_ly = rules->factors[weaker] * jc_flight_range(rules, 0);
    struct jc_flight flight;

    if (jc_distance_ly(step->site.at, step[1].site.at) > longest_ly)
        return false;
    step->boost = (uint8_t)weaker;
    if (jc_path_fly(rules, &arrival->path, &flight) &&
        jc_arrival_cost(&flight) < jc_arrival_cost(&arrival->flight)) {
        arrival->flight = flight;
        return true;
    }
    step->boost = (uint8_t)boost;
    return false;
}

static void drop_boosts(const struct jc_rules *rules, struct jc_arrival *arrival)
{
    /* A charge that the drive already holds cannot be declined. */
    for (size_t i = rules->request->charge != JC_BOOST_NONE; i + 1 < arrival->path.count; i++) {
        struct jc_step *step = &arrival->path.items[i];

        if (step->boost >= JC_BOOST_BASIC)
            try_boost(rules, arrival, step, step->site.boost);
        if (step->boost != JC_BOOST_NONE && step->boost != JC_BOOST_GATE)
            try_boost(rules, arrival, step, JC_BOOST_NONE);
    }
}

void jc_polish(struct jc_task *task, const struct jc_rules *rules, struct jc_arrival *arrival)
{
    if (!jc_path_fly(rules, &arrival->path, &arrival->flight) || arrival->path.count < 2)
        return;
    if (rules->scoops)
        place_stops(task, rules, arrival);
    drop_boosts(rules, arrival);
}
