#include "plan/guided.h"

#include "bound/reachability.h"
#include "plan/section.h"
#include "search/astar.h"

/* Where a stride fails, the next try begins earlier, aims farther and gets more work. */
static const struct
try {
    size_t back, ahead; /* Jumps of the path, and of the guide. */
    uint64_t work_share;
}
TRIES[] = {{0, 8, 64}, {8, 16, 8}, {24, 32, 1}};

/* Full burns short of a full tank. A lighter guide finds more ways, but fewer that can be flown. */
static const double GUIDE_BURNS[] = {0, 1, 3};

struct follower {
    const struct jc_query *query;
    uint64_t most_work;
    struct jc_path guide, *path;
    size_t reached;   /* The step of the guide at which the path ends. */
    size_t leg_first; /* The step of the path at which this leg began. */
};

static enum jc_status find_guide(const struct jc_query *query, double burns, uint64_t most_work,
                                 struct jc_path *guide)
{
    const struct jc_ship *ship = query->rules->ship;
    const double fuel = fmax(ship->tank - burns * ship->max_fuel_per_jump, ship->max_fuel_per_jump);
    struct jc_request request = *query->rules->request;
    struct jc_rules rules = *query->rules;
    const struct jc_query fixed = jc_query_under(query, &rules);

    request.ship = jc_ship_fixed(jc_rules_range_ly(query->rules, fuel), ship->neutron_boost,
                                 ship->dwarf_boost);
    request.fuel = request.reserve = request.draw = rules.topped = rules.drawn = 0;
    rules.request = &request;
    rules.ship = &request.ship;
    return jc_reachability(&fixed, most_work, guide);
}

static enum jc_status stride(struct follower *follower, struct try try, size_t leg_last)
{
    const struct jc_query *query = follower->query;
    const size_t last = jc_path_jumps(follower->path);
    const size_t first = last - JC_MIN(try.back, last - follower->leg_first);
    const size_t aim = JC_MIN(follower->reached + try.ahead, leg_last);
    struct jc_astar options = {2 * jc_steady_greediness(query->rules),
                               .most_work = follower->most_work / try.work_share};
    struct jc_section section;

    jc_section_branch(&section, query, follower->path, first, &follower->guide.items[aim].node);

    enum jc_status status = jc_astar(&section.query, &options, &section.path);

    if (status == JC_OK) {
        status = jc_section_graft(&section, query, follower->path);
        follower->reached = aim;
    }
    jc_section_close(&section);
    return status == JC_E_NO_ROUTE ? JC_E_GAVE_UP : status;
}

static enum jc_status follow_leg(struct follower *follower, const struct jc_node *stop)
{
    size_t leg_last = follower->reached;
    enum jc_status status = JC_OK;

    while (follower->guide.items[leg_last].node.id64 != stop->id64)
        leg_last++;
    follower->leg_first = jc_path_jumps(follower->path);
    while (status == JC_OK && follower->reached < leg_last) {
        status = JC_E_GAVE_UP;
        for (size_t i = 0; i < JC_COUNT(TRIES) && status == JC_E_GAVE_UP; i++)
            status = stride(follower, TRIES[i], leg_last);
    }
    return status;
}

static enum jc_status follow(struct follower *follower)
{
    const struct jc_rules *rules = follower->query->rules;

    if (!JC_ARRAY_PUSH(follower->path, (struct jc_step){.node = rules->start}))
        return jc_fail_nomem(follower->query->err);
    for (size_t stop = 1; stop <= rules->last_stop; stop++)
        JC_TRY(follow_leg(follower, &rules->stops[stop]));
    return jc_path_jumps(follower->path) <= rules->most_jumps &&
                   isfinite(jc_path_cost(rules, follower->path))
               ? JC_OK
               : JC_E_GAVE_UP;
}

enum jc_status jc_guided_find(const struct jc_query *query, uint64_t most_work,
                              struct jc_path *path)
{
    enum jc_status status = JC_E_GAVE_UP;

    for (size_t i = 0; i < JC_COUNT(GUIDE_BURNS) && status == JC_E_GAVE_UP; i++) {
        struct follower follower = {query, most_work, .path = path};

        status = find_guide(query, GUIDE_BURNS[i], most_work, &follower.guide);
        if (jc_is_verdict(status))
            status = follower.guide.count > 0 ? follow(&follower) : JC_E_GAVE_UP;
        jc_path_release(&follower.guide);
        if (status != JC_OK)
            jc_path_release(path);
    }
    if (status == JC_E_GAVE_UP)
        return jc_fail(query->err, status, "no route was found or ruled out");
    return status;
}
