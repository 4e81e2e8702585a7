#include "spansh/saved.h"

#include "spansh/plotter.h"
#include "wire/hop.h"
#include "wire/json.h"

static json_t *address_of(const json_t *hop)
{
    return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(json_object_get(hop, "id64")));
}

/* Importers tell the plotters apart by `algorithm` and `calculate_starting_fuel`. */
static struct jc_submission as_ships(const json_t *start, const json_t *end)
{
    /* clang-format off */
    return (struct jc_submission){.parameters = json_pack("{so so ss sb}",
        "source_system", address_of(start),
        "destination_system", address_of(end),
        "algorithm", "optimistic",
        "refuel_every_scoopable", false)};
    /* clang-format on */
}

static struct jc_submission as_carriers(const json_t *route, const json_t *start, const json_t *end)
{
    const json_t *hops = json_object_get(route, "hops"), *carrier = json_object_get(route, "ship");
    json_t *via = json_array();

    for (size_t i = 1; i + 1 < json_array_size(hops); i++)
        if (json_is_integer(json_object_get(json_array_get(hops, i), "stop")))
            via = jc_wire_append(via, address_of(json_array_get(hops, i)));

    /* clang-format off */
    json_t *parameters = json_pack("{so so s[] sO sO sO sb sO sO sO sO}",
        "source_system", address_of(start),
        "destination_systems", jc_wire_append(json_copy(via), address_of(end)),
        "refuel_destinations",
        "mass", json_object_get(carrier, "mass"),
        "capacity", json_object_get(carrier, "capacity"),
        "capacity_used", json_object_get(carrier, "capacity_used"),
        "calculate_starting_fuel", jc_number_at(start, "restock") > 0,
        "fuel_loaded", json_object_get(start, "fuel"),
        "current_fuel", json_object_get(start, "fuel"),
        "tritium_stored", json_object_get(start, "tritium_stored"),
        "tritium_amount", json_object_get(start, "tritium_stored"));
    /* clang-format on */
    return (struct jc_submission){json_pack("{so}", "via", via), parameters};
}

json_t *jc_spansh_saved(const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops"), *start = json_array_get(hops, 0);
    const json_t *end = json_array_get(hops, json_array_size(hops) - 1);

    if (start == NULL)
        return NULL;

    const bool is_carriers = jc_route_is_carriers(route);
    const struct jc_plotter *plotter = is_carriers ? &JC_CARRIER_PLOTTER : &JC_GALAXY_PLOTTER;
    struct jc_submission submission =
        is_carriers ? as_carriers(route, start, end) : as_ships(start, end);
    /* clang-format off */
    json_t *saved = json_pack("{ss ss ss sO so}",
                              "job", "",
                              "status", "ok",
                              "state", "completed",
                              "parameters", submission.parameters,
                              "result", plotter->describe(&submission, "", route));
    /* clang-format on */

    jc_submission_release(&submission);
    return saved;
}
