#include "model/rules.h"

#include <assert.h>

static bool allows(const struct jc_rules *rules, enum jc_boost boost)
{
    return (boost == JC_BOOST_NEUTRON ? rules->request->neutrons : rules->request->white_dwarfs) &&
           rules->factors[boost] > 1;
}

enum jc_boost jc_rules_class_boost(const struct jc_rules *rules, unsigned star_class)
{
    if (star_class == JC_CLASS_NEUTRON && allows(rules, JC_BOOST_NEUTRON))
        return JC_BOOST_NEUTRON;
    if (jc_class_is_dwarf(star_class) && allows(rules, JC_BOOST_DWARF))
        return JC_BOOST_DWARF;
    return JC_BOOST_NONE;
}

static void consider_companion(const struct jc_rules *rules, enum jc_boost boost, uint32_t ls,
                               struct jc_node *node)
{
    if (ls != 0 && ls <= rules->request->max_companion_ls && allows(rules, boost) &&
        rules->factors[boost] > rules->factors[node->boost]) {
        node->boost = (uint8_t)boost;
        node->boost_ls = ls;
    }
}

struct jc_node jc_rules_node(const struct jc_rules *rules, const struct jc_star *star)
{
    const struct jc_star sure = jc_star_undisputed(star);
    struct jc_node node = {
        .id64 = sure.id64,
        .at = sure.at,
        .boost = (uint8_t)jc_rules_class_boost(rules, sure.star_class),
        .has_fuel = rules->scoops && jc_star_has_fuel(&sure, rules->request->max_companion_ls),
        .scoopable = rules->scoops && jc_class_is_scoopable(sure.star_class),
    };

    if (node.has_fuel && !node.scoopable)
        node.scoop_ls = sure.companion_ls[JC_COMPANION_SCOOP];
    if (rules->request->secondary_boosts) {
        consider_companion(rules, JC_BOOST_NEUTRON, sure.companion_ls[JC_COMPANION_NEUTRON], &node);
        consider_companion(rules, JC_BOOST_DWARF, sure.companion_ls[JC_COMPANION_DWARF], &node);
    }
    return node;
}

static void choose_boosts(struct jc_rules *rules)
{
    for (enum jc_boost boost = JC_BOOST_NONE; boost < JC_BOOSTS; boost++) {
        rules->factors[boost] = jc_ship_boost_factor(rules->ship, boost);
        if (jc_boost_is_supercharge(boost) && allows(rules, boost) &&
            rules->factors[boost] > rules->factors[rules->star_boost])
            rules->star_boost = boost;
        if (boost >= JC_BOOST_BASIC && rules->relaxed & JC_USE_INJECTIONS &&
            rules->request->injections[boost - JC_BOOST_BASIC] > 0)
            rules->injection = boost;
    }
}

static void mark_strips(uint32_t *strips, int32_t low, int32_t high, size_t region)
{
    for (int32_t at = low; at < high; at += 1 << JC_STRIP_SHIFT)
        strips[jc_strip_of(at)] |= 1u << region;
    strips[jc_strip_of(high)] |= 1u << region;
}

static void close_region(struct jc_rules *rules, const struct jc_locked_region *region)
{
    const struct jc_box box = jc_box_around(region->centre, region->radius_ly + 1);

    mark_strips(rules->regions_at[0], box.low.x, box.high.x, rules->region_count);
    mark_strips(rules->regions_at[1], box.low.z, box.high.z, rules->region_count);
    rules->regions[rules->region_count++] = (struct jc_sphere){region->centre, region->radius_ly};
}

unsigned jc_flown_relaxations(const struct jc_request *request)
{
    const bool starts_low =
        request->fuel < request->ship.tank && request->reserve > 0 && request->ship.scoop_rate > 0;
    const bool injects =
        request->injections[0] + request->injections[1] + request->injections[2] > 0;

    return (starts_low ? JC_USE_RESERVE : 0) | (injects ? JC_USE_INJECTIONS : 0);
}

void jc_rules_init(struct jc_rules *rules, const struct jc_request *request,
                   enum jc_objective objective, unsigned relaxed)
{
    assert(request->stop_count >= 2 && request->stop_count <= JC_STOPS_MAX);
    *rules = (struct jc_rules){
        .request = request,
        .ship = &request->ship,
        .relaxed = relaxed,
        .effort = request->effort,
        .most_jumps = JC_JUMPS_MAX,
        .scoops = jc_ship_burns(&request->ship) && request->ship.scoop_rate > 0,
        .tops_up = request->top_up_safe || request->always_refuel,
        .fills_up = request->always_refuel,
        .topped = request->fuel,
        .last_stop = request->stop_count - 1,
    };
    choose_boosts(rules);
    rules->costs = jc_costs_of(request, objective, rules->star_boost);
    rules->longest_ly = jc_rules_reach_ly(rules, jc_rules_best_factor(rules, rules->star_boost), 0);

    for (size_t i = 0; i < request->stop_count; i++)
        rules->stops[i] = jc_rules_node(rules, &request->stops[i]);
    rules->start = rules->stops[0];
    if (jc_starts_charged(rules) &&
        rules->factors[request->charge] >= rules->factors[rules->start.boost]) {
        rules->start.boost = (uint8_t)request->charge;
        rules->start.boost_ls = 0;
    }
    for (unsigned i = 0; i < JC_LOCKED_REGION_COUNT; i++)
        if (!request->all_permits && !(request->permitted_regions >> i & 1))
            close_region(rules, &JC_LOCKED_REGIONS[i]);
}

const struct jc_node *jc_leg_start(const struct jc_rules *rules, size_t leg)
{
    for (size_t i = 1; i <= leg; i++)
        if (rules->stops[i].id64 != rules->start.id64)
            return &rules->stops[leg];
    return &rules->start;
}
