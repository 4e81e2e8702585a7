/* The fleet carrier plotter: several destinations in order, and the tritium for them. */
#include "ship/carrier.h"

#include <math.h>

#include "spansh/plotter.h"
#include "wire/form.h"
#include "wire/hop.h"
#include "wire/json.h"

struct values {
    double mass, capacity, capacity_used;
    double calculate_starting_fuel, fuel_loaded, tritium_stored;
};

#define AT(member) #member, offsetof(struct values, member)

static const struct jc_form_field FIELDS[] = {
    {AT(mass), JC_FORM_WHOLE, JC_CARRIER_MASS, 1, JC_CARRIER_TONNES_MAX},
    {AT(capacity), JC_FORM_WHOLE, JC_CARRIER_CAPACITY, 0, JC_CARRIER_TONNES_MAX},
    {AT(capacity_used), JC_FORM_WHOLE, 0, 0, JC_CARRIER_TONNES_MAX},
    {AT(calculate_starting_fuel), JC_FORM_FLAG, .usual = 0},
    {AT(fuel_loaded), JC_FORM_WHOLE, 0, 0, JC_CARRIER_TANK},
    {AT(tritium_stored), JC_FORM_WHOLE, 0, 0, JC_CARRIER_TONNES_MAX},
    {0},
};

/* It takes over `depots`. */
static json_t *make_request(const struct values *v, json_t *depots)
{
    const bool given = v->calculate_starting_fuel == 0;

    /* clang-format off */
    return json_pack("{s{sf sf sf so so so}}", "carrier",
                     "mass", v->mass,
                     "capacity", v->capacity,
                     "capacity_used", v->capacity_used,
                     "fuel_loaded", given ? json_real(v->fuel_loaded) : json_null(),
                     "tritium_stored", given ? json_real(v->tritium_stored) : json_null(),
                     "refuel_at", depots);
    /* clang-format on */
}

static enum jc_status echo(const struct values *values, struct jc_submission *submission,
                           struct jc_error *err)
{
    const json_t *request = submission->request;
    json_t *destinations = json_deep_copy(json_object_get(request, "via"));
    int failed = json_array_append(destinations, json_object_get(request, "to"));

    submission->parameters = jc_form_echo(FIELDS, values);
    /* clang-format off */
    failed |= json_object_update_new(submission->parameters, json_pack("{ss so sO sI sI}",
        "source_system", jc_string_at(request, "from"),
        "destination_systems", destinations,
        "refuel_destinations", json_object_get(json_object_get(request, "carrier"), "refuel_at"),
        "current_fuel", (json_int_t)values->fuel_loaded,
        "tritium_amount", (json_int_t)values->tritium_stored));
    /* clang-format on */
    return failed ? jc_fail_nomem(err) : JC_OK;
}

static enum jc_status read_form(const struct jc_view *view, const json_t *form,
                                struct jc_submission *submission, struct jc_error *err)
{
    const char *from = jc_form_text(form, "source", NULL);
    const char *to = jc_form_text(form, "destinations", NULL);
    const json_t *destinations = json_object_get(form, "destinations");
    const json_t *names = json_object_get(form, "refuel_destinations");
    struct values values;
    json_t *depots;

    if (from == NULL || to == NULL)
        return jc_fail(err, JC_E_REQUEST, "source and destinations are required");
    JC_TRY(jc_form_read(form, FIELDS, &values, err));
    JC_TRY(jc_spansh_find_all(view, "refuelling", names, json_array_size(names), &depots, err));
    submission->request = make_request(&values, depots);
    JC_TRY(jc_spansh_set_stops(view, from, destinations, json_array_size(destinations) - 1, to,
                               submission->request, err));
    return echo(&values, submission, err);
}

/* A destination on the way has a second row, for setting out again. */
static void add_row(json_t **rows, const json_t *hop, const json_t *goal, bool is_desired,
                    bool is_second)
{
    const json_int_t restock = is_second ? 0 : json_integer_value(json_object_get(hop, "restock"));

    /* clang-format off */
    jc_spansh_add_row(rows, "name", hop, json_pack("{sf sf sI sO sO sI si si sb sb}",
        "distance", is_second ? 0 : jc_number_at(hop, "distance_ly"),
        "distance_to_destination", jc_hops_apart_ly(hop, goal),
        "fuel_used", is_second ? 0 : json_integer_value(json_object_get(hop, "fuel_used")),
        "fuel_in_tank", json_object_get(hop, "fuel"),
        "tritium_in_market", json_object_get(hop, "tritium_stored"),
        "restock_amount", restock,
        "must_restock", restock > 0,
        "is_desired_destination", is_desired,
        "has_icy_ring", false,
        "is_system_pristine", false));
    /* clang-format on */
}

static json_t *list_jumps(const json_t *request, const json_t *hops)
{
    const size_t last = json_array_size(hops) - 1;
    json_t *rows = json_array();
    size_t passed = 0, from = 0;

    jc_spansh_passes_via(request, json_array_get(hops, 0), &passed);
    do {
        size_t to = JC_MIN(from + 1, last);

        while (to < last && !jc_spansh_passes_via(request, json_array_get(hops, to), &passed))
            to++;
        for (size_t i = from; i <= to; i++)
            add_row(&rows, json_array_get(hops, i), json_array_get(hops, to), i == from || i == to,
                    i == from && from > 0);
        from = to;
    } while (from < last);
    return rows;
}

static json_t *describe(const struct jc_submission *submission, const char *job,
                        const json_t *route)
{
    const json_t *given = submission->parameters;

    (void)job;
    /* clang-format off */
    return json_pack("{sO sO sO sO sO sO sO sO sO so}",
        "source", json_object_get(given, "source_system"),
        "destinations", json_object_get(given, "destination_systems"),
        "refuel_destinations", json_object_get(given, "refuel_destinations"),
        "mass", json_object_get(given, "mass"),
        "capacity", json_object_get(given, "capacity"),
        "capacity_used", json_object_get(given, "capacity_used"),
        "calculate_starting_fuel", json_object_get(given, "calculate_starting_fuel"),
        "fuel_loaded", json_object_get(given, "fuel_loaded"),
        "tritium_stored", json_object_get(given, "tritium_stored"),
        "jumps", list_jumps(submission->request, json_object_get(route, "hops")));
    /* clang-format on */
}

const struct jc_plotter JC_CARRIER_PLOTTER = {read_form, describe};
