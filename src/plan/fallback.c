#include "plan/fallback.h"

#include "search/astar.h"

enum {
    POLISH_WORK = 1 << 19,

    /* A problem is small if the galaxy is, or the route. */
    SMALL_GALAXY = 100000,
    SHORT_ROUTE = 16,
};

enum jc_status jc_search_improve(const struct jc_search *search, struct jc_path *path)
{
    const struct jc_request *request = search->rules->request;
    const bool is_small = jc_view_total(search->view).counts[JC_TALLY_SYSTEMS] <= SMALL_GALAXY;
    struct jc_order order = {1, true, .most_work = is_small ? POLISH_WORK : JC_FIRST_WORK};

    if ((request->effort != JC_EFFORT_THOROUGH && request->gate_count == 0) ||
        (!is_small && path->count > SHORT_ROUTE + 1))
        return JC_OK;
    return jc_best_first(search, &order, path);
}

/* Each order gets that much work, unless more has been shown to be of no use to it. */
static enum jc_status try_orders(const struct jc_search *search, struct jc_order *orders,
                                 size_t count, uint64_t work, struct jc_path *path)
{
    enum jc_status status = JC_E_GAVE_UP;

    for (size_t i = 0; i < count && status == JC_E_GAVE_UP; i++) {
        orders[i].most_work = work;
        if (orders[i].wants_more_work)
            status = jc_best_first(search, &orders[i], path);

        /* It has seen every flight, so no other order would find more. */
        for (size_t j = 0; orders[i].finished && j < count; j++)
            orders[j].wants_more_work = false;
    }
    return status;
}

/* Rounds of ever more work, each shared between ruling a route out and looking for one. */
static enum jc_status find_any(const struct jc_search *search, struct jc_path *path)
{
    const struct jc_rules *rules = search->rules;
    struct jc_order orders[] = {{.greed = 1, .wants_more_work = true},
                                {.greed = jc_steady_greed(rules), .wants_more_work = true},
                                {.greed = JC_SHEER_GREED, .wants_more_work = true}};
    const uint64_t last_work = jc_last_work(rules);
    enum jc_status relaxed = JC_E_GAVE_UP, status = JC_E_GAVE_UP;
    struct jc_path rough = {0};

    for (uint64_t work = JC_FIRST_WORK; work <= last_work && status == JC_E_GAVE_UP;
         work *= JC_MORE_WORK) {
        /* A rough route squanders injections, so then a better one is worth another round. */
        if (rough.count > 0 && (jc_is_plain(rules) || work > JC_FIRST_WORK * JC_MORE_WORK))
            break;
        if (relaxed == JC_E_GAVE_UP)
            relaxed = jc_reach(search, work, &rough);
        if (relaxed != JC_OK && relaxed != JC_E_GAVE_UP)
            return relaxed;
        if (work > JC_FIRST_WORK * JC_MORE_WORK)
            orders[0].wants_more_work = false;
        status = try_orders(search, orders, JC_COUNT(orders), work, path);
    }
    if (status == JC_E_GAVE_UP && rough.count > 0 && rough.count - 1 <= rules->most_jumps) {
        *path = rough;
        return JC_OK;
    }
    jc_path_release(&rough);
    return status;
}

static enum jc_status give_up(const struct jc_search *search)
{
    const struct jc_rules *rules = search->rules;
    const struct jc_error why = *search->err;

    if (!jc_ship_burns(rules->ship) || rules->scoops)
        return JC_E_GAVE_UP;
    return jc_fail(search->err, JC_E_GAVE_UP, "%s; with no fuel scoop, the fuel may not last",
                   why.text);
}

enum jc_status jc_search_fallback(const struct jc_search *search, struct jc_path *path)
{
    struct jc_search by_jumps = *search;
    struct jc_rules rules;

    /* Estimates are of jumps, so that is the objective in which a route is easiest to find. */
    jc_rules_init(&rules, search->rules->request, JC_FEWEST_JUMPS, search->rules->leeway);
    rules.most_jumps = search->rules->most_jumps;
    by_jumps.rules = &rules;

    enum jc_status status = find_any(&by_jumps, path);

    if (status == JC_OK)
        status = jc_search_improve(search, path);
    if (status != JC_OK)
        jc_path_release(path);
    return status == JC_E_GAVE_UP ? give_up(search) : status;
}
