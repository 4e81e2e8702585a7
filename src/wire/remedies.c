#include "wire/remedies.h"

#include <stdlib.h>

#include "graph/task.h"
#include "wire/fields.h"
#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/request.h"

enum {
    CARGO_HALVINGS = 5,
    FAR_COMPANION_LS = 100000, /* Ten minutes of supercruise. */
    WIDEST_ELLIPSE = 1000,
};

/* Mildest first. */
enum change {
    LESS_CARGO,
    FULL_TANK,
    PERMITS,
    WIDER_ELLIPSE,
    ANY_STARS,
    FAR_COMPANIONS,
    NEUTRONS,
    SECONDARY_BOOSTS,
    WHITE_DWARFS,
    INJECTIONS,
    NO_TOP_UPS,
    NO_MARGIN,
    NO_RESERVE,
    NO_AVOIDING,
    CHANGES,
};

/* What came of merging a remedy into the request. */
struct outcome {
    enum jc_status verdict;
    struct jc_route route;
};

struct search {
    const struct jc_refused *refused;
    const struct jc_request *request;
    struct jc_error *err;
};

static bool has_every_injection(const struct jc_request *request)
{
    return request->injections[JC_INJECTIONS - 1] == UINT16_MAX;
}

/* A bit for each change that would alter this request. */
static unsigned open_changes(const struct jc_trip *trip)
{
    const struct jc_request *request = &trip->request;
    const bool boosts = trip->vessel != JC_VESSEL_CARRIER, scoops = request->ship.scoop_rate > 0;
    const bool is_open[CHANGES] = {
        [LESS_CARGO] = request->cargo > 0,
        [FULL_TANK] = (request->fuel < request->ship.tank),
        [PERMITS] = !request->all_permits,
        [WIDER_ELLIPSE] = request->most_detour > 0,
        [ANY_STARS] = request->scoopable_only,
        [FAR_COMPANIONS] = request->max_companion_ls < FAR_COMPANION_LS,
        [NEUTRONS] = boosts && !request->neutrons,
        [SECONDARY_BOOSTS] = boosts && !request->secondary_boosts,
        [WHITE_DWARFS] = boosts && !request->white_dwarfs,
        [INJECTIONS] = boosts && !has_every_injection(request),
        [NO_TOP_UPS] = scoops && (request->top_up_safe || request->always_refuel),
        [NO_MARGIN] = request->margin_ly > 0,
        /* It takes the reservoir's draw with it, and on one tank that would strand the ship. */
        [NO_RESERVE] = scoops && request->reserve > 0,
        [NO_AVOIDING] = request->avoided.count + request->avoided_sphere_count > 0,
    };
    unsigned changes = 0;

    for (unsigned change = 0; change < CHANGES; change++)
        changes |= (unsigned)is_open[change] << change;
    return changes;
}

/* The change, taken as far as it goes. */
static json_t *fields_of(const struct search *search, enum change change)
{
    const struct jc_request *request = search->request;

    switch (change) {
    case LESS_CARGO:
        return json_pack("{si}", "cargo", 0);
    case FULL_TANK:
        return json_pack("{sf}", "fuel", request->ship.tank);
    case PERMITS:
        return json_pack("{s[s]}", "permits", "all");
    case WIDER_ELLIPSE:
        return json_pack("{si}", "ellipse", WIDEST_ELLIPSE);
    case ANY_STARS:
        return json_pack("{sb}", "scoopable_only", false);
    case FAR_COMPANIONS:
        return json_pack("{si}", "max_companion_ls", FAR_COMPANION_LS);
    case NEUTRONS:
        return json_pack("{sb}", "neutrons", true);
    case SECONDARY_BOOSTS:
        return json_pack("{sb}", "secondary_boosts", true);
    case WHITE_DWARFS:
        return json_pack("{sb}", "white_dwarfs", true);
    case INJECTIONS:
        return json_pack("{ss s{si si si}}", "injections", "when-needed", "injection_stock",
                         "basic", UINT16_MAX, "standard", UINT16_MAX, "premium", UINT16_MAX);
    case NO_TOP_UPS:
        return json_pack("{sb ss*}", "top_up_safe", false, "refuel",
                         request->always_refuel ? "needed" : NULL);
    case NO_MARGIN:
        return json_pack("{si}", "margin_ly", 0);
    case NO_RESERVE:
        return json_pack("{si}", "reserve", 0);
    default:
        return json_pack("{s[]}", "avoid");
    }
}

/* A trial is always by `auto`, which says nothing for another search but `exact`. */
static json_t *remedy_of(const struct search *search, unsigned changes)
{
    const enum jc_algorithm algorithm = search->request->algorithm;
    json_t *remedy = json_object();

    for (unsigned change = 0; change < CHANGES; change++)
        if (changes >> change & 1)
            remedy = jc_wire_join(remedy, fields_of(search, change));
    if (algorithm != JC_ALGORITHM_AUTO && algorithm != JC_ALGORITHM_EXACT)
        remedy = jc_wire_join(remedy, json_pack("{ss}", "algorithm", "auto"));
    if (jc_fields_get(search->refused->request, "greediness") != NULL)
        remedy = jc_wire_join(remedy, json_pack("{sn}", "greediness"));
    return remedy;
}

/* The caller frees the hops. A remedy may overfill a list, or name a system that has a namesake. */
static enum jc_status try_remedy(const struct search *search, json_t *remedy,
                                 struct outcome *outcome)
{
    const struct jc_refused *refused = search->refused;
    json_t *details = NULL;
    struct jc_trip trip;

    *outcome = (struct outcome){.verdict = JC_E_GAVE_UP};
    if (jc_trials_are_over(refused->trials))
        return JC_OK;

    json_t *merged = jc_wire_join(json_copy((json_t *)refused->request), json_incref(remedy));
    if (merged == NULL)
        return jc_fail_nomem(search->err);

    enum jc_status status = jc_trip_read(&trip, refused->view, merged, &details, search->err);
    if (status == JC_OK) {
        jc_make_brief(&trip.request);
        status = refused->plot(jc_trip_view(&trip, refused->view), &trip, &refused->trials->limits,
                               &outcome->route, search->err);
    }
    outcome->verdict = status;
    jc_trip_release(&trip);
    json_decref(details);
    json_decref(merged);
    return jc_is_verdict(status) || status == JC_E_REQUEST || status == JC_E_AMBIGUOUS_SYSTEM
               ? JC_OK
               : status;
}

static enum jc_status try_changes(const struct search *search, unsigned changes,
                                  struct outcome *outcome)
{
    json_t *remedy = remedy_of(search, changes);
    const enum jc_status status = try_remedy(search, remedy, outcome);

    json_decref(remedy);
    return status;
}

/* Takes over the fields, and puts them into the remedy if that then still works. */
static enum jc_status try_milder(const struct search *search, json_t *remedy, json_t *fields,
                                 bool *works)
{
    json_t *milder = jc_wire_join(json_copy(remedy), fields);
    struct outcome outcome = {.verdict = JC_E_GAVE_UP};
    enum jc_status status =
        milder != NULL ? try_remedy(search, milder, &outcome) : jc_fail_nomem(search->err);

    *works = outcome.verdict == JC_OK;
    if (*works && json_object_update(remedy, milder) != 0)
        status = jc_fail_nomem(search->err);
    free(outcome.route.hops);
    json_decref(milder);
    return status;
}

static json_t *injections_used(const struct search *search, const struct jc_route *route)
{
    json_t *stock = json_object();

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++) {
        const int count = jc_route_injections(route, search->request, kind);

        if (count > 0)
            stock = jc_wire_join(stock,
                                 json_pack("{si}", JC_BOOST_NAMES[JC_BOOST_BASIC + kind], count));
    }
    return json_pack("{so}", "injection_stock", stock);
}

static json_t *stock_of(unsigned kind, int count)
{
    return json_pack("{s{si}}", "injection_stock", JC_BOOST_NAMES[JC_BOOST_BASIC + kind],
                     JC_MIN(count, UINT16_MAX));
}

/* The planner takes the best grade that it has, where as many of a cheaper one might do. With just
 * what its route used, it may run out on the way to finding that again. */
static enum jc_status spare_injections(const struct search *search, const struct jc_route *route,
                                       json_t *remedy)
{
    unsigned strongest = 0;
    int count = 0;
    bool works = false;

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++) {
        const int used = jc_route_injections(route, search->request, kind);

        count += used;
        strongest = used > 0 ? kind : strongest;
    }
    for (unsigned kind = 0; kind < strongest && !works; kind++)
        JC_TRY(try_milder(search, remedy, stock_of(kind, count), &works));
    if (!works)
        JC_TRY(try_milder(search, remedy, injections_used(search, route), &works));
    for (int times = 1; times <= 2 && !works; times++)
        JC_TRY(try_milder(search, remedy, stock_of(JC_INJECTIONS - 1, times * count), &works));
    return JC_OK;
}

static json_t *companions_used(const struct jc_route *route)
{
    uint32_t farthest_ls = 0;

    for (uint32_t i = 0; i <= route->jumps; i++)
        farthest_ls = JC_MAX(farthest_ls, JC_MAX(route->hops[i].scoop_ls, route->hops[i].boost_ls));
    return json_pack("{sI}", "max_companion_ls", (json_int_t)farthest_ls);
}

static bool lacks_own_permit(const struct jc_request *request, const struct jc_star *star)
{
    return jc_permit_locks_system(star) && !jc_id_list_has(request->permitted, star->id64) &&
           !jc_is_stop(request, star->id64);
}

/* Those that the request holds, and those that the route needs besides. */
static enum jc_status permits_used(const struct search *search, const struct jc_route *route,
                                   json_t **fields)
{
    const struct jc_refused *refused = search->refused;
    const struct jc_view *view = jc_trip_view(refused->trip, refused->view);
    const json_t *held = jc_fields_get(refused->request, "permits");
    json_t *permits = held != NULL ? json_copy((json_t *)held) : json_array();
    uint32_t regions = search->request->permitted_regions;
    enum jc_status status = JC_OK;

    for (uint32_t hop = 1; hop < route->jumps && status == JC_OK; hop++) {
        struct jc_system system;
        char name[JC_NAME_BUFFER];
        bool found;

        for (unsigned i = 0; i < JC_LOCKED_REGION_COUNT; i++) {
            const struct jc_locked_region *region = &JC_LOCKED_REGIONS[i];

            if (regions >> i & 1 || jc_distance_sq(route->hops[hop].at, region->centre) >
                                        jc_radius_sq(region->radius_ly))
                continue;
            regions |= 1u << i;
            permits = jc_wire_append(permits, json_string(region->name));
        }
        status = jc_view_get(view, route->hops[hop].id64, &system, &found, search->err);
        if (status == JC_OK && found && lacks_own_permit(search->request, &system.star)) {
            jc_name_spell(&system.name, system.star.id64, name);
            permits = jc_wire_append(permits, json_string(name));
        }
    }
    *fields = json_pack("{so}", "permits", permits);
    return status;
}

/* In whole tonnes, by bisection. */
static enum jc_status keep_some_cargo(const struct search *search, json_t *remedy)
{
    int good = 0, bad = (int)ceil(search->request->cargo);

    for (unsigned i = 0; i < CARGO_HALVINGS && bad - good > 1; i++) {
        const int cargo = (good + bad) / 2;
        bool works;

        JC_TRY(try_milder(search, remedy, json_pack("{si}", "cargo", cargo), &works));
        *(works ? &good : &bad) = cargo;
    }
    return JC_OK;
}

/* Asks no more of the pilot than the route does, where that can be said. */
static enum jc_status soften(const struct search *search, unsigned changes,
                             const struct jc_route *route, json_t *remedy)
{
    bool works;

    if (changes >> PERMITS & 1) {
        json_t *fields;
        const enum jc_status status = permits_used(search, route, &fields);

        if (status != JC_OK) {
            json_decref(fields);
            return status;
        }
        JC_TRY(try_milder(search, remedy, fields, &works));
    }
    if (changes >> INJECTIONS & 1)
        JC_TRY(spare_injections(search, route, remedy));
    if (changes >> FAR_COMPANIONS & 1)
        JC_TRY(try_milder(search, remedy, companions_used(route), &works));
    return changes >> LESS_CARGO & 1 ? keep_some_cargo(search, remedy) : JC_OK;
}

static enum jc_status add_remedy(const struct search *search, unsigned changes,
                                 const struct jc_route *route, json_t *remedies)
{
    json_t *remedy = remedy_of(search, changes);

    if (json_array_append_new(remedies, remedy) != 0)
        return jc_fail_nomem(search->err);
    return soften(search, changes, route, remedy);
}

static enum jc_status try_each_alone(const struct search *search, unsigned changes,
                                     json_t *remedies)
{
    enum jc_status status = JC_OK;

    for (unsigned change = 0; change < CHANGES && status == JC_OK; change++) {
        struct outcome alone;

        if (!(changes >> change & 1))
            continue;
        status = try_changes(search, 1u << change, &alone);
        if (alone.verdict == JC_OK)
            status = add_remedy(search, 1u << change, &alone.route, remedies);
        free(alone.route.hops);
    }
    return status;
}

/* Takes back each change that the rest can do without, harshest first. */
static enum jc_status combine(const struct search *search, unsigned changes, struct jc_route *route,
                              json_t *remedies)
{
    for (unsigned change = CHANGES; change-- > 0;) {
        const unsigned others = changes & ~(1u << change);
        struct outcome without;

        if (others == changes || (others & (others - 1)) == 0) /* One alone has been tried. */
            continue;
        JC_TRY(try_changes(search, others, &without));
        if (without.verdict == JC_OK) {
            changes = others;
            free(route->hops);
            *route = without.route;
        }
    }
    return add_remedy(search, changes, route, remedies);
}

enum jc_status jc_wire_remedies(const struct jc_refused *refused, json_t **remedies,
                                struct jc_error *err)
{
    const struct search search = {refused, &refused->trip->request, err};
    const unsigned changes = open_changes(refused->trip);
    struct outcome together;

    *remedies = json_array();
    if (*remedies == NULL)
        return jc_fail_nomem(err);

    /* Where all of them together are proved of no use, none is worth a trial of its own. */
    enum jc_status status = try_changes(&search, changes, &together);

    if (status == JC_OK && together.verdict != JC_E_NO_ROUTE)
        status = try_each_alone(&search, changes, *remedies);
    if (status == JC_OK && together.verdict == JC_OK && json_array_size(*remedies) == 0)
        status = combine(&search, changes, &together.route, *remedies);
    free(together.route.hops);
    return status;
}
