#include "plan/objectives.h"

#include "plan/crossover.h"
#include "plan/fallback.h"
#include "plan/legs.h"
#include "plan/refuel_stops.h"
#include "search/one_tank.h"

/* With less time than this, `normal` may well not finish. */
static const double HURRIED_S = 2;

/* `fuel` may take this many times the fewest jumps, or as many as the fastest route. */
static const double JUMPS_TO_SAVE_FUEL = 1.25;

struct answer {
    const struct jc_query *plot;
    const struct jc_request *request;
    enum jc_objective objective;
    uint32_t most_jumps;
    struct jc_attempt best;
};

static struct jc_query query_for(const struct answer *answer, unsigned relaxed,
                                 struct jc_rules *rules)
{
    jc_rules_init(rules, answer->request, answer->objective, relaxed);
    rules->most_jumps = answer->most_jumps;
    return jc_query_under(answer->plot, rules);
}

static enum jc_status combine(struct answer *answer, struct jc_path *rival)
{
    struct jc_rules rules;
    const struct jc_query query = query_for(answer, answer->best.relaxed, &rules);

    JC_TRY(jc_place_refuels(&query, &answer->best.path));
    JC_TRY(jc_place_refuels(&query, rival));
    return jc_cross_over(&query, &answer->best.path, rival);
}

/* Takes over the rival. A route that needs less relaxed is better whatever it costs, and so is one
 * within the jumps allowed. */
static void keep_better(struct answer *answer, struct jc_attempt rival)
{
    struct jc_attempt *best = &answer->best;
    const bool both_route = best->status == JC_OK && rival.status == JC_OK;
    const bool are_alike = both_route && best->relaxed == rival.relaxed;

    if (!jc_is_verdict(best->status)) {
        jc_path_release(&rival.path);
    } else if (best->status != JC_OK || !jc_is_verdict(rival.status) ||
               (both_route && rival.relaxed < best->relaxed) ||
               (are_alike && jc_path_jumps(&best->path) > answer->most_jumps)) {
        jc_path_release(&best->path);
        *best = rival;
    } else {
        if (are_alike)
            best->status = combine(answer, &rival.path);
        best->ruled_out = rival.ruled_out;
        jc_path_release(&rival.path);
    }
}

static struct jc_attempt copy_of(const struct answer *answer)
{
    struct jc_attempt copy = answer->best;

    copy.path = (struct jc_path){0};
    if (!jc_path_append(&copy.path, answer->best.path.items, answer->best.path.count))
        copy.status = jc_fail_nomem(answer->plot->err);
    return copy;
}

static void attempt(struct answer *answer, const struct jc_request *request, enum jc_effort effort)
{
    keep_better(answer,
                jc_attempt(answer->plot, request, effort, answer->objective, &answer->best));
}

/* A beam supercharges wherever it can, and some pilots are quicker by plain jumps. */
static bool supercharges_too_slowly(const struct jc_request *request)
{
    struct jc_rules rules;

    jc_rules_init(&rules, request, JC_LEAST_TIME, 0);
    return rules.star_boost != JC_BOOST_NONE &&
           rules.costs.boosted_jump > rules.factors[rules.star_boost] * rules.costs.jump;
}

static void save_time(struct answer *fastest, const struct answer *fewest, enum jc_effort effort)
{
    keep_better(fastest, copy_of(fewest));
    if (fastest->best.status == JC_OK)
        attempt(fastest, fastest->request, effort);
    if (fastest->best.status == JC_OK && supercharges_too_slowly(fastest->request)) {
        struct jc_request unboosted = *fastest->request;

        unboosted.neutrons = unboosted.white_dwarfs = false;
        attempt(fastest, &unboosted, effort);
    }
}

static enum jc_status shorten_jumps(const struct answer *answer, enum jc_effort effort,
                                    struct jc_attempt *made)
{
    struct jc_rules rules;
    const struct jc_query query = query_for(answer, made->relaxed, &rules);

    rules.effort = effort;
    JC_TRY(made->status);
    JC_TRY(jc_place_refuels(&query, &made->path));
    JC_TRY(jc_legs_save_fuel(&query, &made->path));
    JC_TRY(jc_one_tank_improve(&query, &made->path));
    return jc_fallback_improve(&query, &made->path);
}

static void save_fuel(struct answer *thriftiest, const struct answer *fewest,
                      const struct answer *fastest, enum jc_effort effort)
{
    if (fastest->best.status == JC_OK) {
        struct jc_attempt made = copy_of(fewest);

        thriftiest->most_jumps = (uint32_t)fmin(fmax(JUMPS_TO_SAVE_FUEL * jc_path_jumps(&made.path),
                                                     jc_path_jumps(&fastest->best.path)),
                                                JC_JUMPS_MAX);
        made.status = shorten_jumps(thriftiest, effort, &made);
        keep_better(thriftiest, made);
    }
    keep_better(thriftiest, copy_of(fastest));
}

/* Going from the quickest leaves a route to give when the time is up. */
static enum jc_effort first_effort(const struct jc_query *plot, const struct jc_request *request)
{
    const bool is_by_beam =
        request->algorithm == JC_ALGORITHM_AUTO ||
        (request->algorithm == JC_ALGORITHM_EXACT && jc_ship_burns(&request->ship));

    if (!is_by_beam)
        return request->effort;
    if (plot->budget->limits->time_s < HURRIED_S || !jc_attempt_covers_quick(request))
        return JC_EFFORT_QUICK;
    return JC_MIN(request->effort, JC_EFFORT_NORMAL);
}

static bool is_worth_more_effort(const struct answer *answer)
{
    return answer->best.status == JC_OK || answer->best.status == JC_E_GAVE_UP;
}

struct jc_attempt jc_best_attempt(const struct jc_query *plot, const struct jc_request *request,
                                  struct jc_rules *rules)
{
    const bool has_fuel_to_save = jc_ship_burns(&request->ship);
    const enum jc_objective asked = request->objective == JC_LEAST_FUEL && !has_fuel_to_save
                                        ? JC_FEWEST_JUMPS
                                        : request->objective;
    struct answer answers[JC_OBJECTIVES];
    struct answer *fewest = &answers[JC_FEWEST_JUMPS], *fastest = &answers[JC_LEAST_TIME];

    for (enum jc_objective objective = 0; objective < JC_OBJECTIVES; objective++)
        answers[objective] =
            (struct answer){plot, request, objective, JC_JUMPS_MAX, {.status = JC_E_GAVE_UP}};
    for (enum jc_effort effort = first_effort(plot, request);
         effort <= request->effort && is_worth_more_effort(&answers[asked]); effort++) {
        attempt(fewest, request, effort);
        if (asked != JC_FEWEST_JUMPS)
            save_time(fastest, fewest, effort);
        if (asked == JC_LEAST_FUEL)
            save_fuel(&answers[JC_LEAST_FUEL], fewest, fastest, effort);
    }
    for (enum jc_objective objective = 0; objective < asked; objective++)
        jc_path_release(&answers[objective].best.path);
    jc_rules_init(rules, request, request->objective, answers[asked].best.relaxed);
    return answers[asked].best;
}
