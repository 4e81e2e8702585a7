#include "support/brute.h"

#include <stdio.h>
#include <string.h>

#include "support/pilot.h"

enum { TRIES_MAX = 300000, STOPS_MAX = 6, FAR = 1000, FILL_STEPS = 4 };

static const double SLACK = 1e-7; /* A route must not rest on how the last bit is rounded. */

struct search {
    const struct scenario *scenario;
    struct jc_request request;
    unsigned options;
    enum jc_objective objective;
    size_t count;

    double apart[SCENARIO_SMALL_MAX][SCENARIO_SMALL_MAX];
    unsigned at_least[STOPS_MAX + 1][SCENARIO_SMALL_MAX]; /* Jumps left, by the next stop. */
    unsigned long tries;
    struct brute_result result;
};

static const struct jc_star *star_of(const struct search *search, size_t number)
{
    return &search->scenario->systems[number].star;
}

static size_t number_of(const struct search *search, uint64_t id64)
{
    return (size_t)((const struct jc_system *)scenario_star(search->scenario, id64) -
                    search->scenario->systems);
}

static double longest_from(const struct search *search, const struct jc_star *star)
{
    const struct pilot pilot = {.has_left = star->id64 != search->request.stops[0].id64};
    double longest = 0;

    for (enum jc_boost boost = 0; boost < JC_BOOSTS; boost++)
        if (pilot_may_boost(&search->request, &pilot, star, boost))
            longest = fmax(longest, pilot_reach(&search->request,
                                                search->request.ship.max_fuel_per_jump, boost));
    return longest - search->request.margin_ly;
}

/* What a ship would need that always had its best range. */
static void bound(struct search *search)
{
    const struct jc_request *request = &search->request;
    double longest[SCENARIO_SMALL_MAX];

    for (size_t i = 0; i < search->count; i++) {
        const struct jc_star *star = star_of(search, i);

        longest[i] = pilot_may_enter(request, star) ? longest_from(search, star) : -1;
        for (size_t j = 0; j < search->count; j++)
            search->apart[i][j] = pilot_distance(star, star_of(search, j));
    }
    for (size_t stop = request->stop_count; stop-- > 1;) {
        const size_t goal = number_of(search, request->stops[stop].id64);
        unsigned *jumps = search->at_least[stop];

        for (size_t i = 0; i < search->count; i++)
            jumps[i] = i == goal ? search->at_least[stop + 1][goal] : FAR;
        for (size_t round = 0; round < search->count; round++)
            for (size_t i = 0; i < search->count; i++)
                for (size_t j = 0; j < search->count; j++)
                    if (search->apart[i][j] <= longest[i])
                        jumps[i] = JC_MIN(jumps[i], jumps[j] + 1);
    }
}

/* The way is found from its end, so each step goes in front. */
static bool note(struct search *search, size_t number, bool refuel, enum jc_boost boost)
{
    char rest[sizeof search->result.way];

    memcpy(rest, search->result.way, sizeof rest);
    snprintf(search->result.way, sizeof rest, "%zu%s%s%.0u %.220s", number, refuel ? "r" : "",
             boost != JC_BOOST_NONE ? "*" : "", (unsigned)boost, rest);
    return true;
}

struct progress {
    struct pilot pilot;
    uint64_t visited;
    unsigned jumps, jumps_left;
    double seconds, tonnes;
};

/* No route that goes on from here by so many jumps costs less. */
static double least_cost(const struct search *search, const struct progress *so_far, unsigned jumps)
{
    const struct jc_times *times = &search->request.times;

    if (search->objective == JC_LEAST_TIME)
        return so_far->seconds + jumps * fmin(times->jump, times->boosted);
    return search->objective == JC_LEAST_FUEL ? so_far->tonnes : so_far->jumps + jumps;
}

/* Both are true if they find a route that beats all before it. */
static bool arrive(struct search *search, struct progress so_far, size_t here);

static bool try_jumps(struct search *search, const struct progress *so_far, size_t here,
                      enum jc_boost boost)
{
    const struct jc_request *request = &search->request;
    const struct pilot *pilot = &so_far->pilot;
    const double reach = pilot_reach(request, pilot->fuel, boost);
    const bool may_dip = search->options & BRUTE_RESERVE && !pilot->has_refuelled;
    const double floor =
        request->ship.tank == 0 ? 0 : (may_dip ? 0 : request->reserve) + pilot->drawn + SLACK;
    bool improved = false;

    for (size_t next = 0; next < search->count && search->tries < TRIES_MAX; next++) {
        const unsigned least_jumps = 1 + search->at_least[pilot->next_stop][next];

        if (so_far->visited >> next & 1 || search->apart[here][next] > reach ||
            least_jumps > so_far->jumps_left ||
            least_cost(search, so_far, least_jumps) >= search->result.cost)
            continue;

        struct progress after = *so_far;

        search->tries++;
        if (pilot_jump(request, &after.pilot, star_of(search, here), boost, star_of(search, next)) <
                SLACK ||
            after.pilot.fuel < floor)
            continue;
        after.jumps++;
        after.jumps_left--;
        after.seconds += pilot_jump_s(request, pilot, star_of(search, here), boost);
        after.tonnes += pilot->fuel - after.pilot.fuel;
        if (request->ship.tank == 0 && after.pilot.next_stop != pilot->next_stop)
            after.visited = 0;
        improved |= arrive(search, after, next);
    }
    return improved;
}

static bool try_boosts(struct search *search, const struct progress *so_far, size_t here,
                       bool refuelled)
{
    bool improved = false;

    for (enum jc_boost boost = 0; boost < JC_BOOSTS; boost++)
        if (pilot_may_boost(&search->request, &so_far->pilot, star_of(search, here), boost) &&
            try_jumps(search, so_far, here, boost))
            improved = note(search, here, refuelled, boost);
    return improved;
}

static bool finish(struct search *search, const struct progress *so_far, size_t here)
{
    const double cost = least_cost(search, so_far, 0);

    if (cost >= search->result.cost)
        return false;
    search->result = (struct brute_result){.found = true, .jumps = so_far->jumps, .cost = cost};
    return note(search, here, false, JC_BOOST_NONE);
}

static bool arrive(struct search *search, struct progress so_far, size_t here)
{
    const struct jc_request *request = &search->request;
    const double tank = request->ship.tank, fuel = so_far.pilot.fuel;
    const double fuel_ls = fuel < tank ? pilot_fuel_ls(request, star_of(search, here)) : -1;
    const bool by_habit = request->always_refuel && fuel_ls == 0;

    so_far.visited |= UINT64_C(1) << here;
    if (by_habit)
        so_far.seconds += pilot_refuel(request, &so_far.pilot, tank, 0);

    /* The reserve is for getting to a refuel. */
    if (so_far.pilot.next_stop == request->stop_count)
        return (fuel >= request->reserve || !so_far.pilot.has_left) &&
               finish(search, &so_far, here);

    bool improved = try_boosts(search, &so_far, here, by_habit);

    for (unsigned step = search->options & BRUTE_PART_FILLS ? 1 : FILL_STEPS;
         step <= FILL_STEPS && fuel_ls >= 0 && !by_habit; step++) {
        struct progress filled = so_far;

        if (tank * step / FILL_STEPS <= fuel)
            continue;
        filled.seconds += pilot_refuel(request, &filled.pilot, tank * step / FILL_STEPS, fuel_ls);
        improved |= try_boosts(search, &filled, here, true);
    }
    return improved;
}

struct brute_result brute_cheapest(const struct scenario *scenario, unsigned options,
                                   enum jc_objective objective, unsigned most_jumps)
{
    struct search search = {.scenario = scenario,
                            .request = scenario->request,
                            .options = options,
                            .objective = objective,
                            .count = scenario->count,
                            .result.cost = INFINITY};
    const struct pilot pilot = pilot_start(&search.request);
    const size_t start = number_of(&search, search.request.stops[0].id64);
    const bool counts_jumps = objective == JC_FEWEST_JUMPS;

    if (!(options & BRUTE_INJECTIONS))
        memset(search.request.injections, 0, sizeof search.request.injections);
    bound(&search);

    /* Short routes come first, and their cost prunes the longer. */
    for (unsigned jumps = search.at_least[pilot.next_stop][start];
         jumps <= most_jumps && !(counts_jumps && search.result.found); jumps++)
        arrive(&search, (struct progress){pilot, .jumps_left = jumps}, start);
    search.result.finished = (counts_jumps && search.result.found) || search.tries < TRIES_MAX;
    return search.result;
}

struct brute_result brute_force(const struct scenario *scenario, unsigned options)
{
    const struct jc_request *request = &scenario->request;

    return brute_cheapest(scenario, options, JC_FEWEST_JUMPS,
                          request->ship.tank > 0
                              ? BRUTE_JUMPS_MAX
                              : (unsigned)(scenario->count * request->stop_count));
}
