#include "plan/diagnose.h"

#include "bound/reachability.h"
#include "search/astar.h"

enum { MOST_PROBES = 40 }; /* For the least range. */

/* Leaves room within 1% for rounding up. */
static const double NEAR_ENOUGH = 1.008;

static const struct cause {
    enum jc_obstacle obstacle;
    unsigned lifts;
    const char *words;
} CAUSES[] = {
    {JC_OBSTACLE_PERMITS, JC_IGNORE_PERMITS,
     "every way leads through permit-locked systems; list those that you hold in permits"},
    {JC_OBSTACLE_AVOID, JC_IGNORE_AVOID,
     "every way leads through systems that are to be avoided; shorten avoid"},
    {JC_OBSTACLE_ELLIPSE, JC_IGNORE_ELLIPSE, "every way leaves the ellipse; widen it"},
    {JC_OBSTACLE_SCOOPABLE_ONLY, JC_IGNORE_SCOOPABLE_ONLY,
     "every way leads through systems with no fuel; leave out scoopable_only"},
    {JC_OBSTACLE_FUEL, JC_IGNORE_FUEL,
     "the fuel runs out on every way; carry more, lower the reserve, or raise max_companion_ls"},
};

static const struct cause TOO_SHORT = {JC_OBSTACLE_RANGE, 0,
                                       "the range is too short for a gap between the known stars"};
static const struct cause UNKNOWN = {JC_OBSTACLE_UNKNOWN, 0,
                                     "a limit ended the search for the reason"};

/* Fills the empty path if it finds a real route, which is not a given with JC_OK. */
static enum jc_status probe(const struct jc_query *query, const struct jc_request *request,
                            unsigned relaxed, uint64_t work, struct jc_path *path)
{
    struct jc_astar greedy = {JC_SHEER_GREEDINESS, .most_work = work};
    struct jc_rules rules = {0};
    const struct jc_query altered = jc_query_under(query, &rules);

    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, relaxed);

    const enum jc_status status = jc_reachability(&altered, work, path);

    if (status != JC_OK || path->count > 0 || relaxed & JC_IGNORE_FUEL)
        return status;
    return jc_astar(&altered, &greedy, path);
}

/* The first error of the view is kept, and makes the later answers meaningless. */
struct diagnosis {
    const struct jc_query *query;
    enum jc_status failure;
    uint64_t work; /* For each probe. */
};

/* In rising order of promise. */
enum outcome { RULED_OUT, UNDECIDED, OPEN };

static enum outcome outcome_without(struct diagnosis *diagnosis, unsigned lifted)
{
    const struct jc_rules *rules = diagnosis->query->rules;
    struct jc_path path = {0};

    if (diagnosis->failure != JC_OK || lifted == 0)
        return RULED_OUT;

    const enum jc_status status =
        probe(diagnosis->query, rules->request, rules->relaxed | lifted, diagnosis->work, &path);

    jc_path_release(&path);
    if (!jc_is_verdict(status))
        diagnosis->failure = status;
    return status == JC_OK ? OPEN : status == JC_E_GAVE_UP ? UNDECIDED : RULED_OUT;
}

static unsigned restrictions(const struct jc_query *query)
{
    const struct jc_request *request = query->rules->request;

    return (request->all_permits ? 0 : JC_IGNORE_PERMITS) |
           (request->avoided.count + request->avoided_sphere_count > 0 ? JC_IGNORE_AVOID : 0) |
           (request->most_detour > 0 ? JC_IGNORE_ELLIPSE : 0) |
           (request->scoopable_only ? JC_IGNORE_SCOOPABLE_ONLY : 0) |
           (jc_ship_burns(&request->ship) ? JC_IGNORE_FUEL : 0);
}

static bool was_stopped(const struct diagnosis *diagnosis)
{
    return diagnosis->query->budget->expired || diagnosis->query->budget->cancelled;
}

static const struct cause *find_cause(struct diagnosis *diagnosis)
{
    const struct cause *const end = CAUSES + JC_COUNT(CAUSES), *likeliest = NULL;
    unsigned suspects = restrictions(diagnosis->query), lifted = 0;
    enum outcome best = RULED_OUT, unrestricted;

    /* With less work than the proof took, it would seem not to survive. */
    while ((unrestricted = outcome_without(diagnosis, suspects)) == UNDECIDED &&
           diagnosis->work < jc_last_work(diagnosis->query->rules))
        diagnosis->work *= JC_WORK_GROWTH;
    if (unrestricted != OPEN)
        return unrestricted == RULED_OUT ? &TOO_SHORT : &UNKNOWN;

    /* If the relaxation has fuel enough, it was the ship's weight or its stock of injections. */
    if (suspects & JC_IGNORE_FUEL &&
        jc_reachability(diagnosis->query, diagnosis->work, NULL) == JC_OK)
        suspects &= ~(unsigned)JC_IGNORE_FUEL;
    for (const struct cause *cause = CAUSES; cause < end && best != OPEN; cause++) {
        const enum outcome outcome = outcome_without(diagnosis, suspects & cause->lifts);

        if (outcome > best) {
            best = outcome;
            likeliest = cause;
        }
    }

    /* Where no single one is to blame, the one that tips the balance is. */
    for (const struct cause *cause = CAUSES; cause < end && likeliest == NULL; cause++) {
        lifted |= suspects & cause->lifts;
        if (suspects & cause->lifts && outcome_without(diagnosis, lifted) != RULED_OUT)
            likeliest = cause;
    }

    /* That a proof does not survive says something only if it was given the work. */
    if (best != OPEN && was_stopped(diagnosis))
        return &UNKNOWN;
    return likeliest != NULL ? likeliest : &TOO_SHORT;
}

/* The request as the pilot would make it again, with `range` in place of any ship. The range must
 * work without being told of a Mk II drive's boosts. */
static struct jc_request with_fixed_range(const struct jc_request *request)
{
    struct jc_request fixed = *request;

    if (jc_ship_burns(&request->ship)) {
        fixed.ship = jc_ship_fixed(request->ship.max_range,
                                   fmin(request->ship.neutron_boost, JC_NEUTRON_BOOST),
                                   fmin(request->ship.dwarf_boost, JC_DWARF_BOOST));
        fixed.fuel = fixed.cargo = fixed.reserve = fixed.draw = 0;
        fixed.margin_ly = request->margin_given ? request->margin_ly : 0;
    }
    return fixed;
}

static double range_to_fly(const struct jc_request *request, const struct jc_path *path)
{
    double range_ly = 0;
    struct jc_rules rules;

    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, 0);
    for (size_t i = 0; i + 1 < path->count; i++) {
        const struct jc_step *step = &path->items[i];
        const double factor = fmax(rules.factors[step->boost], rules.factors[step->node.boost]);

        if (step->boost != JC_BOOST_GATE)
            range_ly = fmax(range_ly,
                            (jc_distance_ly(step->node.at, step[1].node.at) + request->margin_ly) /
                                factor);
    }
    return range_ly;
}

static double range_to_fly_direct(const struct jc_request *request)
{
    double longest_ly = 0;

    for (size_t i = 0; i + 1 < request->stop_count; i++)
        longest_ly =
            fmax(longest_ly, jc_distance_ly(request->stops[i].at, request->stops[i + 1].at));
    return longest_ly + request->margin_ly;
}

static double round_up(double range_ly)
{
    const double scale = range_ly >= 10 ? 100 : 10000;

    return ceil(range_ly * scale + JC_SLACK_LY) / scale;
}

/* Doubles the range until it has a route, then bisects. A probe that gives up counts as failed. */
static double least_range_ly(struct diagnosis *diagnosis)
{
    const struct jc_request *request = diagnosis->query->rules->request;
    struct jc_request fixed = with_fixed_range(request);
    double low = jc_ship_burns(&request->ship) ? 0 : request->ship.max_range;
    double high = range_to_fly_direct(&fixed);

    for (unsigned i = 0; i < MOST_PROBES && high > low * NEAR_ENOUGH && diagnosis->failure == JC_OK;
         i++) {
        struct jc_path path = {0};

        fixed.ship.max_range =
            low > 0 ? fmin(2 * low, sqrt(low * high)) : fmin(request->ship.max_range, high / 2);

        const enum jc_status status = probe(diagnosis->query, &fixed, JC_USE_INJECTIONS,
                                            JC_MAX(JC_REACH_WORK, diagnosis->work), &path);

        if (!jc_is_verdict(status))
            diagnosis->failure = status;
        if (path.count > 0 && path.count <= JC_JUMPS_MAX)
            high = range_to_fly(&fixed, &path);
        else
            low = fixed.ship.max_range;
        jc_path_release(&path);
    }
    return round_up(high) <= JC_RANGE_MAX_LY ? round_up(high) : 0;
}

/* Even on a full tank. If so the fuel is to blame, though the relaxed ship has enough. */
static bool has_range(const struct jc_rules *rules, double range_ly)
{
    return jc_ship_burns(rules->ship) && range_ly > 0 &&
           range_ly <= jc_rules_reach_ly(rules, 1, rules->ship->tank);
}

enum jc_status jc_diagnose(const struct jc_query *query, struct jc_route *route)
{
    struct diagnosis diagnosis = {query, JC_OK, JC_FIRST_WORK};
    const struct cause *cause = find_cause(&diagnosis);

    /* More range mends anything, so it is worth offering for an unknown reason too. */
    if (cause == &TOO_SHORT || (cause == &UNKNOWN && !was_stopped(&diagnosis)))
        route->min_range_ly = least_range_ly(&diagnosis);
    if (cause == &TOO_SHORT && has_range(query->rules, route->min_range_ly)) {
        cause = &CAUSES[JC_COUNT(CAUSES) - 1];
        route->min_range_ly = 0;
    }
    route->obstacle = cause->obstacle;
    JC_TRY(diagnosis.failure);
    if (route->min_range_ly == 0)
        return jc_fail(query->err, JC_E_NO_ROUTE, "there is no route: %s", cause->words);
    return jc_fail(query->err, JC_E_NO_ROUTE, "there is no route: %s; a range of %.10g ly would do",
                   cause->words, route->min_range_ly);
}
