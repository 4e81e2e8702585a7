#include "support/scenario.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "support/check.h"

double scenario_between(struct scenario *scenario, double least, double most)
{
    return least + (most - least) * jc_random_unit(&scenario->random);
}

bool scenario_chance(struct scenario *scenario, double chance)
{
    return jc_random_unit(&scenario->random) < chance;
}

uint32_t scenario_below(struct scenario *scenario, size_t bound)
{
    return jc_random_below(&scenario->random, (uint32_t)bound);
}

const struct jc_star *scenario_star(const struct scenario *scenario, uint64_t id64)
{
    for (size_t i = 0; i < scenario->count; i++)
        if (scenario->systems[i].star.id64 == id64)
            return &scenario->systems[i].star;
    return NULL;
}

static struct jc_star any_star(struct scenario *s)
{
    return s->systems[scenario_below(s, s->count)].star;
}

static struct jc_id_list any_ids(struct scenario *s, uint64_t *ids, size_t most)
{
    const size_t count = 1 + scenario_below(s, most);

    for (size_t i = 0; i < count; i++) {
        const uint64_t id64 = any_star(s).id64;
        size_t at = i;

        for (; at > 0 && ids[at - 1] > id64; at--)
            ids[at] = ids[at - 1];
        ids[at] = id64;
    }
    return (struct jc_id_list){ids, count};
}

static void choose_places(struct scenario *s, double oddness)
{
    struct jc_request *request = &s->request;
    const bool roams = scenario_chance(s, oddness);

    request->stops[request->stop_count++] = roams ? any_star(s) : s->systems[s->ends[0]].star;
    while (request->stop_count < 4 && scenario_chance(s, oddness / 2))
        request->stops[request->stop_count++] = any_star(s);
    request->stops[request->stop_count++] = roams ? any_star(s) : s->systems[s->ends[1]].star;

    if (scenario_chance(s, oddness))
        request->avoided = any_ids(s, s->avoided, s->count > 50 ? SCENARIO_LIST_MAX : 2);
    request->avoided_spheres = s->spheres;
    while (request->avoided_sphere_count < 3 && scenario_chance(s, oddness / 2)) {
        struct jc_sphere *sphere = &s->spheres[request->avoided_sphere_count++];

        sphere->centre = any_star(s).at;
        sphere->radius_ly = request->ship.max_range * scenario_between(s, 0.1, 1.5);
    }
    request->all_permits = scenario_chance(s, oddness);
    if (scenario_chance(s, oddness))
        request->permitted = any_ids(s, s->permitted, SCENARIO_LIST_MAX);
    if (scenario_chance(s, oddness))
        request->permitted_regions = scenario_below(s, 1u << JC_LOCKED_REGION_COUNT);
}

static void choose_fuel(struct scenario *s, double oddness)
{
    struct jc_request *request = &s->request;
    const double tank = request->ship.tank;

    request->fuel = tank;
    if (scenario_chance(s, oddness))
        request->fuel *= scenario_between(s, 0, scenario_chance(s, 0.3) ? 0.05 : 1);
    if (scenario_chance(s, oddness))
        request->cargo = request->ship.dry_mass * scenario_between(s, 0, 0.1);
    request->reserve = 0.03 * tank;
    if (scenario_chance(s, oddness))
        request->reserve = scenario_chance(s, 0.5) ? 0 : tank * scenario_between(s, 0, 0.4);
    else if (tank > 0) /* Routes here are short, so a real draw would seldom decide anything. */
        request->draw = JC_RESERVOIR_DRAW * (scenario_chance(s, oddness) ? 20 : 1);
    request->top_up_safe = scenario_chance(s, 0.5);
    request->always_refuel = scenario_chance(s, oddness / 2);
    request->margin_ly = tank > 0 ? 0.3 : 0;
    request->margin_given = scenario_chance(s, oddness);
    if (request->margin_given)
        request->margin_ly = scenario_chance(s, 0.5) ? 0 : scenario_between(s, 0, 2);
}

static void choose_boosts(struct scenario *s, double oddness)
{
    static const enum jc_boost CHARGES[] = {JC_BOOST_NEUTRON, JC_BOOST_NEUTRON, JC_BOOST_DWARF,
                                            JC_BOOST_BASIC, JC_BOOST_PREMIUM};
    static const uint32_t LIMITS_LS[] = {0, 100, 5000, 100000};
    struct jc_request *request = &s->request;

    request->neutrons = !scenario_chance(s, oddness / 2);
    request->white_dwarfs = scenario_chance(s, oddness);
    request->secondary_boosts = scenario_chance(s, oddness);
    if (scenario_chance(s, oddness / 2))
        request->charge = CHARGES[scenario_below(s, JC_COUNT(CHARGES))];
    if (scenario_chance(s, oddness))
        for (unsigned i = 0; i < JC_INJECTIONS; i++)
            request->injections[i] =
                scenario_chance(s, 0.1) ? UINT16_MAX : (uint16_t)scenario_below(s, 3);
    request->max_companion_ls =
        scenario_chance(s, oddness) ? LIMITS_LS[scenario_below(s, JC_COUNT(LIMITS_LS))] : 1500;
}

void scenario_ask(struct scenario *scenario, double oddness)
{
    struct jc_request *request = &scenario->request;

    *request = (struct jc_request){.ship = request->ship, .times = JC_USUAL_TIMES};
    choose_places(scenario, oddness);
    choose_fuel(scenario, oddness);
    choose_boosts(scenario, oddness);
    request->effort = scenario_below(scenario, JC_EFFORTS);
    if (scenario_chance(scenario, oddness))
        request->objective = scenario_chance(scenario, 0.5) ? JC_LEAST_TIME : JC_LEAST_FUEL;
    if (scenario_chance(scenario, oddness)) {
        request->times.jump = scenario_between(scenario, 1, 100);
        request->times.boosted = scenario_between(scenario, 1, 400);
        request->times.refuel = scenario_between(scenario, 0, 400);
    }
    request->scoopable_only = scenario_chance(scenario, oddness / 2);
}

static ptrdiff_t number_of(const struct scenario *s, uint64_t id64)
{
    return (const struct jc_system *)scenario_star(s, id64) - s->systems;
}

static void print_places(const struct scenario *s)
{
    const struct jc_request *r = &s->request;

    printf("  stops");
    for (size_t i = 0; i < r->stop_count; i++)
        printf(" %td", number_of(s, r->stops[i].id64));
    printf("; avoid");
    for (size_t i = 0; i < r->avoided.count; i++)
        printf(" %td", number_of(s, r->avoided.ids[i]));
    for (const struct jc_sphere *a = s->spheres; a < s->spheres + r->avoided_sphere_count; a++)
        printf(" (%g,%g,%g,%g)", jc_ly(a->centre.x), jc_ly(a->centre.y), jc_ly(a->centre.z),
               a->radius_ly);
    printf("; permits%s", r->all_permits ? " all" : "");
    for (size_t i = 0; i < r->permitted.count; i++)
        printf(" %td", number_of(s, r->permitted.ids[i]));
    printf("; regions %#x\n", r->permitted_regions);
}

static void print_request(const struct jc_request *r)
{
    const struct jc_ship *ship = &r->ship;

    printf("  ship: dry_mass %g tank %g max_fuel_per_jump %g fuel_power %g booster_ly %g "
           "max_range %g boosts %g and %g scoop_rate %g\n",
           ship->dry_mass, ship->tank, ship->max_fuel_per_jump, ship->fuel_power, ship->booster_ly,
           ship->max_range, ship->neutron_boost, ship->dwarf_boost, ship->scoop_rate);
    printf("  fuel %g cargo %g charge %d reserve %g draw %g margin_ly %g%s top_up_safe %d "
           "always_refuel %d "
           "objective %d times %g,%g,%g effort %d\n",
           r->fuel, r->cargo, r->charge, r->reserve, r->draw, r->margin_ly,
           r->margin_given ? " (given)" : "", r->top_up_safe, r->always_refuel, r->objective,
           r->times.jump, r->times.boosted, r->times.refuel, r->effort);
    printf("  neutrons %d white_dwarfs %d secondary_boosts %d injections %u,%u,%u "
           "max_companion_ls %u scoopable_only %d\n",
           r->neutrons, r->white_dwarfs, r->secondary_boosts, r->injections[0], r->injections[1],
           r->injections[2], r->max_companion_ls, r->scoopable_only);
}

static void print_stars(const struct scenario *s)
{
    for (size_t i = 0; i < s->count; i++) {
        const struct jc_star *star = &s->systems[i].star;
        const char *code = jc_class_code(star->star_class);

        printf("  %2zu: %" PRIu64 " at %.3f,%.3f,%.3f class %s companions %u,%u,%u%s\n", i,
               star->id64, jc_ly(star->at.x), jc_ly(star->at.y), jc_ly(star->at.z),
               code != NULL ? code : "?", star->companion_ls[0], star->companion_ls[1],
               star->companion_ls[2], jc_permit_needed(star) ? " locked" : "");
    }
}

void scenario_report(const struct scenario *scenario, const char *format, ...)
{
    va_list arguments;

    printf("SEED=%" PRIu64 " (%s, %zu systems): ", scenario->seed, scenario->shape,
           scenario->count);
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    print_places(scenario);
    print_request(&scenario->request);
    if (getenv("SEED") != NULL && scenario->count <= SCENARIO_SMALL_MAX)
        print_stars(scenario);
    fflush(stdout);
}

void scenario_seeds(uint64_t usual, uint64_t *first, uint64_t *count)
{
    const char *seed = getenv("SEED"), *seeds = getenv("SEEDS");

    *first = seed != NULL ? strtoull(seed, NULL, 10) : 1;
    *count = seed != NULL ? 1 : seeds != NULL ? strtoull(seeds, NULL, 10) : usual;
}
