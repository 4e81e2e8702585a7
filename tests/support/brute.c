#include "support/brute.h"

#include <stdio.h>
#include <string.h>

#include "support/pilot.h"

enum { TRIES_MAX = 300000, STOPS_MAX = 6, FAR = 1000 };

static const double SLACK = 1e-7; /* A route must not rest on how the last bit is rounded. */

struct search {
    const struct scenario *scenario;
    struct jc_request request;
    unsigned resorts;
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

/* The only pruning: what a ship would need that always had its best range. */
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

static bool arrive(struct search *search, struct pilot pilot, size_t here, uint64_t visited,
                   unsigned jumps_left);

static bool try_jumps(struct search *search, const struct pilot *pilot, size_t here,
                      enum jc_boost boost, uint64_t visited, unsigned jumps_left)
{
    const struct jc_request *request = &search->request;
    const double reach = pilot_reach(request, pilot->fuel, boost);
    const bool may_dip = search->resorts & BRUTE_RESERVE && !pilot->has_refuelled;
    const double floor =
        request->ship.tank == 0 ? 0 : (may_dip ? 0 : request->reserve) + pilot->drawn + SLACK;

    for (size_t next = 0; next < search->count && search->tries < TRIES_MAX; next++) {
        struct pilot after = *pilot;

        if (visited >> next & 1 || search->apart[here][next] > reach ||
            search->at_least[pilot->next_stop][next] >= jumps_left)
            continue;
        search->tries++;
        if (pilot_jump(request, &after, star_of(search, here), boost, star_of(search, next)) <
                SLACK ||
            after.fuel < floor)
            continue;

        const bool afresh = request->ship.tank == 0 && after.next_stop != pilot->next_stop;
        if (arrive(search, after, next, afresh ? 0 : visited, jumps_left - 1))
            return true;
    }
    return false;
}

static bool arrive(struct search *search, struct pilot pilot, size_t here, uint64_t visited,
                   unsigned jumps_left)
{
    const struct jc_request *request = &search->request;
    const struct jc_star *star = star_of(search, here);
    const double fuel_ls = pilot.fuel < request->ship.tank ? pilot_fuel_ls(request, star) : -1;

    /* The reserve is for getting to a refuel. */
    if (pilot.next_stop == request->stop_count)
        return (pilot.fuel >= request->reserve || !pilot.has_left) &&
               note(search, here, false, JC_BOOST_NONE);

    for (int refuel = request->always_refuel && fuel_ls == 0; refuel <= (fuel_ls >= 0); refuel++) {
        if (refuel)
            pilot_refuel(request, &pilot);
        for (enum jc_boost boost = 0; boost < JC_BOOSTS; boost++)
            if (pilot_may_boost(request, &pilot, star, boost) &&
                try_jumps(search, &pilot, here, boost, visited | UINT64_C(1) << here, jumps_left))
                return note(search, here, refuel, boost);
    }
    return false;
}

struct brute_result brute_force(const struct scenario *scenario, unsigned resorts)
{
    struct search search = {.scenario = scenario,
                            .request = scenario->request,
                            .resorts = resorts,
                            .count = scenario->count};
    const struct jc_request *request = &search.request;
    const struct pilot pilot = pilot_start(request);
    const size_t start = number_of(&search, request->stops[0].id64);
    const size_t most =
        request->ship.tank > 0 ? BRUTE_JUMPS_MAX : scenario->count * request->stop_count;

    if (!(resorts & BRUTE_INJECTIONS))
        memset(search.request.injections, 0, sizeof search.request.injections);
    bound(&search);
    for (unsigned jumps = search.at_least[pilot.next_stop][start];
         jumps <= most && !search.result.found; jumps++) {
        search.result.found = arrive(&search, pilot, start, 0, jumps);
        search.result.jumps = jumps;
    }
    search.result.finished = search.result.found || search.tries < TRIES_MAX;
    return search.result;
}
