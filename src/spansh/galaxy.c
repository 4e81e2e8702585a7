/* The galaxy plotter: a ship by its drive's constants, and a row for each jump. */
#include <string.h>

#include "base/text.h"
#include "model/request.h"
#include "spansh/plotter.h"
#include "wire/form.h"
#include "wire/hop.h"
#include "wire/json.h"
#include "wire/ship.h"

struct values {
    double optimal_mass, max_fuel_per_jump, fuel_multiplier, fuel_power, range_boost;
    double base_mass, tank_size, internal_tank_size, cargo, reserve_size;
    double is_supercharged, use_supercharge, use_injections, use_injections_when_required;
    double exclude_secondary, refuel_every_scoopable;
    double supercharge_multiplier, injection_multiplier;
    double max_time;
};

#define AT(member) #member, offsetof(struct values, member)

/* All but the first are echoed. */
static const struct jc_form_field FIELDS[] = {
    {AT(max_time), JC_FORM_NUMBER, 60, 0, 86400},
    {AT(optimal_mass), JC_FORM_NUMBER, NAN, 1, 100000},
    {AT(max_fuel_per_jump), JC_FORM_NUMBER, NAN, 0.01, 1000},
    {AT(fuel_multiplier), JC_FORM_NUMBER, NAN, 0.0001, 1},
    {AT(fuel_power), JC_FORM_NUMBER, NAN, 1, 10},
    {AT(range_boost), JC_FORM_NUMBER, 0, 0, 100},
    {AT(base_mass), JC_FORM_NUMBER, NAN, 1, 100000},
    {AT(tank_size), JC_FORM_NUMBER, NAN, 0.01, 100000},
    {AT(internal_tank_size), JC_FORM_NUMBER, 0, 0, 100},
    {AT(cargo), JC_FORM_NUMBER, 0, 0, 100000},
    {AT(reserve_size), JC_FORM_NUMBER, 0, 0, 100000},
    {AT(is_supercharged), JC_FORM_FLAG, .usual = 0},
    {AT(use_supercharge), JC_FORM_FLAG, .usual = 1},
    {AT(use_injections), JC_FORM_FLAG, .usual = 0},
    {AT(use_injections_when_required), JC_FORM_FLAG, .usual = 0},
    {AT(exclude_secondary), JC_FORM_FLAG, .usual = 0},
    {AT(refuel_every_scoopable), JC_FORM_FLAG, .usual = 1},
    {AT(supercharge_multiplier), JC_FORM_NUMBER, JC_NEUTRON_BOOST, 1, JC_BOOST_MAX},
    {AT(injection_multiplier), JC_FORM_NUMBER, 2, 1, 2},
    {0},
};

static const struct algorithm {
    const char *name, *effort, *objective;
    bool one_tank; /* It neither scoops nor supercharges. */
} ALGORITHMS[] = {
    {"optimistic", "normal", "jumps", false}, {"pessimistic", "quick", "jumps", false},
    {"guided", "normal", "jumps", false},     {"fuel", "normal", "fuel", true},
    {"fuel_jumps", "normal", "jumps", true},
};

/* "Fuel Jumps" is fuel_jumps. NULL if there is none. */
static const struct algorithm *find_algorithm(const char *name)
{
    char plain[16] = "";

    for (size_t i = 0; i < sizeof plain - 1 && name[i] != '\0'; i++)
        plain[i] = name[i] == ' ' ? '_' : jc_text_lower(name[i]);
    for (size_t i = 0; i < JC_COUNT(ALGORITHMS); i++)
        if (strcmp(plain, ALGORITHMS[i].name) == 0)
            return &ALGORITHMS[i];
    return NULL;
}

/* A ship that injects at every ordinary star is one with a longer range, which gains that much
 * less from a neutron star. */
static json_t *describe_ship(const struct values *v, const struct algorithm *algorithm)
{
    const double dry_mass = v->base_mass - v->internal_tank_size;
    const double injection = v->use_injections != 0 ? v->injection_multiplier : 1;
    const double drive_ly = pow(v->max_fuel_per_jump / v->fuel_multiplier, 1 / v->fuel_power) *
                            v->optimal_mass / (dry_mass + v->max_fuel_per_jump);

    return jc_wire_ship(&(struct jc_named_ship){
        .figures.dry_mass = dry_mass,
        .figures.tank = v->tank_size,
        .figures.max_fuel_per_jump = v->max_fuel_per_jump,
        .figures.fuel_power = v->fuel_power,
        .figures.booster_ly = injection * v->range_boost,
        .figures.max_range = injection * (drive_ly + v->range_boost),
        .figures.neutron_boost = fmax(1, v->supercharge_multiplier / injection),
        .figures.dwarf_boost = 1,
        .figures.scoop_rate = algorithm->one_tank ? 0 : 1, /* The rate only affects times. */
    });
}

static json_t *make_request(const struct values *v, const struct algorithm *algorithm)
{
    const bool when_needed = v->use_injections_when_required != 0 && v->use_injections == 0;
    const char *grade = v->injection_multiplier >= 2     ? "premium"
                        : v->injection_multiplier >= 1.5 ? "standard"
                                                         : "basic";

    /* clang-format off */
    return json_pack("{so sf sf sb sb sb so ss ss s{si} ss ss so si sb}",
        "ship", describe_ship(v, algorithm),
        "cargo", v->cargo,
        "reserve", v->reserve_size,
        "supercharged", v->is_supercharged != 0,
        "neutrons", v->use_supercharge != 0 && !algorithm->one_tank,
        "secondary_boosts", v->exclude_secondary == 0,
        "max_companion_ls", v->exclude_secondary != 0 ? json_integer(0) : json_null(),
        "refuel", v->refuel_every_scoopable != 0 ? "always" : "needed",
        "injections", when_needed ? "when-needed" : "never",
        "injection_stock", grade, UINT16_MAX,
        "effort", algorithm->effort,
        "objective", algorithm->objective,
        "time_limit_ms", v->max_time >= 1 ? json_real(1000 * v->max_time) : json_null(),
        "margin_ly", 0,
        "top_up_safe", false);
    /* clang-format on */
}

static enum jc_status read_form(const struct jc_view *view, const json_t *form,
                                struct jc_submission *submission, struct jc_error *err)
{
    const char *from = jc_form_text(form, "source", NULL);
    const char *to = jc_form_text(form, "destination", NULL);
    const struct algorithm *algorithm =
        find_algorithm(jc_form_text(form, "algorithm", ALGORITHMS[0].name));
    struct values values;

    if (from == NULL || to == NULL)
        return jc_fail(err, JC_E_REQUEST, "source and destination are required");
    if (algorithm == NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "algorithm must be optimistic, pessimistic, guided, fuel or fuel_jumps");
    JC_TRY(jc_form_read(form, FIELDS, &values, err));
    if (values.base_mass - values.internal_tank_size < 1)
        return jc_fail(err, JC_E_REQUEST, "base_mass must include internal_tank_size");
    if (values.reserve_size >= values.tank_size)
        return jc_fail(err, JC_E_REQUEST, "reserve_size must be less than tank_size");

    submission->request = make_request(&values, algorithm);
    JC_TRY(jc_spansh_set_stops(view, from, NULL, 0, to, submission->request, err));
    submission->parameters = jc_form_echo(FIELDS + 1, &values);
    /* clang-format off */
    json_t *more = json_pack("{ss ss ss ss?}",
                             "source_system", jc_string_at(submission->request, "from"),
                             "destination_system", jc_string_at(submission->request, "to"),
                             "algorithm", algorithm->name,
                             "ship_build", jc_form_text(form, "ship_build", NULL));
    /* clang-format on */
    return json_object_update_new(submission->parameters, more) == 0 ? JC_OK : jc_fail_nomem(err);
}

static json_t *describe(const struct jc_submission *submission, const char *job,
                        const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops");
    const size_t jumps = json_array_size(hops) - 1;
    const size_t last = JC_MAX(jumps, 1); /* Spansh gives two rows at least. */
    const bool injects_freely = jc_true_at(submission->parameters, "use_injections");
    json_t *rows = json_array();
    double fuel = 0;

    (void)job;
    for (size_t i = 0; i <= last; i++) {
        const json_t *hop = json_array_get(hops, JC_MIN(i, jumps));
        const bool between = i > 0 && i < last, refuels = between && jc_true_at(hop, "refuel");
        const bool injects =
            jc_hop_leaves_with(hop, "none") ? injects_freely && i < jumps : jc_hop_injects(hop);

        /* Spansh's pilots do not scoop at the end. */
        fuel = i < last ? jc_number_at(hop, "fuel") : fuel - jc_number_at(hop, "fuel_used");
        /* clang-format off */
        jc_spansh_add_row(&rows, "name", hop, json_pack("{sf sf sf so sb sb sb si}",
            "distance", jc_number_at(hop, "distance_ly"),
            "distance_to_destination", jc_hops_apart_ly(hop, json_array_get(hops, jumps)),
            "fuel_used", jc_number_at(hop, "fuel_used"),
            "fuel_in_tank", jc_wire_rounded(fmax(fuel, 0), 6),
            "is_scoopable", refuels || (between && jc_true_at(hop, "scoopable")),
            "has_neutron", jc_hop_supercharges(hop),
            "must_refuel", refuels,
            "must_inject", injects));
        /* clang-format on */
    }
    return json_pack("{sb so}", "refuel_every_scoopable",
                     jc_true_at(submission->parameters, "refuel_every_scoopable"), "jumps", rows);
}

const struct jc_plotter JC_GALAXY_PLOTTER = {read_form, describe};
