#include "wire/request.h"

#include <stdlib.h>
#include <string.h>

#include "wire/itinerary.h"
#include "wire/json.h"
#include "wire/stops.h"

enum {
    SECONDS_MAX = 86400,
    ELLIPSE_MAX = 1000,
    MS_MAX = 1000 * SECONDS_MAX,
};

static const double ROUNDING_TONNES = 0.001; /* The game's figures can pass the tank's by this. */

static enum jc_status read_ship(void *target, const char *path, const json_t *value,
                                struct jc_error *err)
{
    return jc_wire_ship_read(path, value, target, err);
}

static enum jc_status read_charge(void *target, const char *path, const json_t *value,
                                  struct jc_error *err)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    enum jc_boost *charge = target;

    *charge = json_is_true(value) ? JC_BOOST_NEUTRON : JC_BOOST_NONE;
    for (enum jc_boost boost = JC_BOOST_NEUTRON; boost < JC_BOOSTS; boost++)
        if (boost != JC_BOOST_GATE && strcmp(text, JC_BOOST_NAMES[boost]) == 0)
            *charge = boost;
    if (*charge == JC_BOOST_NONE && !json_is_false(value))
        return jc_fields_refuse(
            path, "true, false, \"white_dwarf\", \"basic\", \"standard\" or \"premium\"", value,
            err);
    return JC_OK;
}

#define AT(member) offsetof(struct jc_reading, member)
#define REQUEST(member) AT(trip.request.member)
#define CARRIER(member) AT(trip.carrier.member)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
static const struct jc_field TIMES[] = {
    {"jump", JC_FIELD_NUMBER, REQUEST(times.jump), .least = 1, .most = SECONDS_MAX},
    {"boosted", JC_FIELD_NUMBER, REQUEST(times.boosted), .least = 1, .most = SECONDS_MAX},
    {"refuel", JC_FIELD_NUMBER, REQUEST(times.refuel), .most = SECONDS_MAX},
    {0},
};

static const struct jc_field STOCK[] = {
    {"basic", JC_FIELD_WHOLE, AT(stock[0]), .most = UINT16_MAX},
    {"standard", JC_FIELD_WHOLE, AT(stock[1]), .most = UINT16_MAX},
    {"premium", JC_FIELD_WHOLE, AT(stock[2]), .most = UINT16_MAX},
    {0},
};

static const struct jc_field CARRIER_FIGURES[] = {
    {"mass", JC_FIELD_WHOLE, CARRIER(mass), .least = 1, .most = JC_CARRIER_TONNES_MAX},
    {"capacity", JC_FIELD_WHOLE, CARRIER(capacity), .most = JC_CARRIER_TONNES_MAX},
    {"capacity_used", JC_FIELD_WHOLE, CARRIER(capacity_used), .most = JC_CARRIER_TONNES_MAX},
    {"fuel_loaded", JC_FIELD_WHOLE, CARRIER(fuel_loaded), .most = JC_CARRIER_TANK},
    {"tritium_stored", JC_FIELD_WHOLE, CARRIER(tritium_stored), .most = JC_CARRIER_TONNES_MAX},
    {"refuel_at", JC_FIELD_LIST, .read = jc_read_depot, .most = JC_VIA_MAX},
    {0},
};

/* The stops come last, in their order, so that a wrong value is reported before a wrong name. The
 * stars come before any field that may name one. */
const struct jc_field JC_REQUEST_FIELDS[] = {
    {"stars", JC_FIELD_OTHER, .read = jc_read_stars,
     .value = "JSON", .help = "a list of systems that count for this route alone"},
    {"ship", JC_FIELD_OTHER, AT(trip.ship), .read = read_ship,
     .value = "FILE|PRESET", .help = "a journal, Loadout, SLEF, Coriolis export or preset"},
    {"range", JC_FIELD_NUMBER, AT(fixed.max_range), 0.01, JC_RANGE_MAX_LY,
     .value = "LY", .help = "instead of a ship: a fixed range, with no fuel"},
    {"neutron_boost", JC_FIELD_NUMBER, AT(fixed.neutron_boost), 1, JC_BOOST_MAX,
     .value = "FACTOR", .help = "what a neutron star multiplies that range by (4)"},
    {"dwarf_boost", JC_FIELD_NUMBER, AT(fixed.dwarf_boost), 1, JC_BOOST_MAX,
     .value = "FACTOR", .help = "and a white dwarf (1.5)"},
    {"carrier", JC_FIELD_OBJECT, .members = CARRIER_FIGURES,
     .value = "[FIGURES]", .help = "instead of either: a fleet carrier, as in capacity_used=5000"},
    {"fuel", JC_FIELD_NUMBER, REQUEST(fuel), 0, JC_TONNES_MAX,
     .value = "TONNES", .help = "in the tank at the start (full)"},
    {"cargo", JC_FIELD_NUMBER, REQUEST(cargo), 0, JC_TONNES_MAX,
     .value = "TONNES", .help = "carried all the way (0)"},
    {"supercharged", JC_FIELD_OTHER, REQUEST(charge), .read = read_charge,
     .value = "[white_dwarf|basic|standard|premium]", .help = "the drive holds a charge"},
    {"reserve", JC_FIELD_NUMBER, REQUEST(reserve), 0, JC_TONNES_MAX,
     .value = "TONNES", .help = "fuel that no jump may dip into (3%, and the reservoir's draw)"},
    {"top_up_safe", JC_FIELD_SWITCH, REQUEST(top_up_safe),
     .help = "stay in reach even after scooping at every chance (true)"},
    {"margin_ly", JC_FIELD_NUMBER, REQUEST(margin_ly), 0, JC_RANGE_MAX_LY,
     .value = "LY", .help = "kept short of the reach (0.3 with a ship, else 0)"},
    {"objective", JC_FIELD_CHOICE, REQUEST(objective), CHOICES("jumps", "time", "fuel"),
     .value = "WHAT", .help = "what to save: jumps (the default), time or fuel"},
    {"times", JC_FIELD_OBJECT, .members = TIMES,
     .value = "SECONDS", .help = "how long things take (jump=53,boosted=65,refuel=1)"},
    {"effort", JC_FIELD_CHOICE, REQUEST(effort), CHOICES("quick", "normal", "thorough"),
     .value = "LEVEL", .help = "quick, normal (the default) or thorough"},
    {"algorithm", JC_FIELD_CHOICE, REQUEST(algorithm),
     CHOICES("auto", "exact", "bfs", "astar", "greedy", "bidirectional"),
     .value = "NAME", .help = "auto (the default), exact, bfs, astar, greedy or bidirectional"},
    {"greediness", JC_FIELD_NUMBER, REQUEST(greediness), 0, JC_GREEDINESS_MAX,
     .value = "WEIGHT", .help = "of astar's estimate: 0 is bfs, and up to 1 is shortest (4)"},
    {"ellipse", JC_FIELD_NUMBER, AT(ellipse), 0, ELLIPSE_MAX,
     .value = "SHARE", .help = "use no system that is a detour of more than this share"},
    {"refuel", JC_FIELD_CHOICE, AT(refuel), CHOICES("needed", "always"),
     .value = "WHEN", .help = "needed (the default), or always: at every scoopable star"},
    {"neutrons", JC_FIELD_SWITCH, REQUEST(neutrons),
     .help = "supercharge at neutron stars (true)"},
    {"white_dwarfs", JC_FIELD_SWITCH, REQUEST(white_dwarfs),
     .help = "supercharge at white dwarfs"},
    {"secondary_boosts", JC_FIELD_SWITCH, REQUEST(secondary_boosts),
     .help = "supercharge at companion stars too"},
    {"injections", JC_FIELD_CHOICE, AT(injections), CHOICES("never", "when-needed"),
     .value = "WHEN", .help = "never (the default) or when-needed"},
    {"injection_stock", JC_FIELD_OBJECT, .members = STOCK,
     .value = "COUNTS", .help = "as in basic=5,standard=2,premium=1 (no limit)"},
    {"max_companion_ls", JC_FIELD_NUMBER, AT(max_companion_ls), 0, JC_COMPANION_MAX_LS,
     .value = "LS", .help = "how far to fly to scoop or supercharge (1500)"},
    {"scoopable_only", JC_FIELD_SWITCH, REQUEST(scoopable_only),
     .help = "keep to systems with fuel, apart from boost stars"},
    {"advice", JC_FIELD_SWITCH, AT(trip.wants_advice),
     .help = "with no route, look for the gap, a partial route and remedies (true)"},
    {"time_limit_ms", JC_FIELD_NUMBER, AT(trip.time_limit_ms), 1, MS_MAX,
     .value = "MS", .help = "settle for the best route found by then"},
    {"avoid", JC_FIELD_LIST, .read = jc_read_avoided, .most = JC_AVOID_MAX,
     .value = "SYSTEM", .help = "keep out of it, or of the sphere X,Y,Z,RADIUS; repeatable"},
    {"permits", JC_FIELD_LIST, .read = jc_read_permit, .most = JC_PERMITS_MAX,
     .value = "NAME", .help = "a locked system or region that is open, or all; repeatable"},
    {"gates", JC_FIELD_LIST, .read = jc_read_gate, .most = JC_GATES_MAX,
     .value = "from=A,to=B", .help = "a one-way link of one jump and no fuel; repeatable"},
    {"order", JC_FIELD_CHOICE, AT(trip.order), CHOICES("given", "best"),
     .value = "WHICH", .help = "of the vias: given (the default) or best, which needs no TO"},
    {"from", JC_FIELD_OTHER, .read = jc_read_stop, .required = true},
    {"via", JC_FIELD_LIST, .read = jc_read_stop, .most = JC_VIA_MAX,
     .value = "SYSTEM", .help = "pass through it; repeatable, in order"},
    {"to", JC_FIELD_OTHER, .read = jc_read_stop},
    {0},
};
/* clang-format on */

static bool has(const json_t *object, const char *name)
{
    return jc_fields_get(object, name) != NULL;
}

static enum jc_status choose_vessel(const json_t *json, enum jc_vessel *vessel,
                                    struct jc_error *err)
{
    static const char *const BOOSTS[] = {"neutron_boost", "dwarf_boost"};
    const int given = has(json, "ship") + has(json, "range") + has(json, "carrier");

    if (given == 0)
        return jc_fail(err, JC_E_REQUEST,
                       "ship: give a ship (the preset \"mandalay\", say), a range or a carrier");
    if (given > 1)
        return jc_fail(err, JC_E_REQUEST, "%s: give only one of ship, range and carrier",
                       has(json, "range") ? "range" : "carrier");
    *vessel = has(json, "ship")    ? JC_VESSEL_SHIP
              : has(json, "range") ? JC_VESSEL_RANGE
                                   : JC_VESSEL_CARRIER;
    for (size_t i = 0; i < JC_COUNT(BOOSTS); i++)
        if (*vessel != JC_VESSEL_RANGE && has(json, BOOSTS[i]))
            return jc_fail(err, JC_E_REQUEST,
                           "%s: it goes with range; leave it out, or put it in the ship's figures",
                           BOOSTS[i]);
    return JC_OK;
}

static enum jc_status settle_ship(struct jc_trip *trip, const json_t *json, struct jc_error *err)
{
    struct jc_request *request = &trip->request;
    const double tank = trip->ship.figures.tank;

    request->ship = trip->ship.figures;
    if (request->fuel > tank + ROUNDING_TONNES)
        return jc_fail(err, JC_E_REQUEST, "fuel: the tank holds %g t, so give no more", tank);
    if (request->reserve >= tank)
        return jc_fail(err, JC_E_REQUEST, "reserve: the tank holds %g t, so give less", tank);
    request->fuel = has(json, "fuel") ? fmin(request->fuel, tank) : tank;
    if (!has(json, "reserve")) {
        request->reserve = JC_USUAL_RESERVE * tank;
        request->draw = JC_RESERVOIR_DRAW;
    }
    if (!request->margin_given)
        request->margin_ly = JC_USUAL_MARGIN_LY;
    return JC_OK;
}

static enum jc_status settle_carrier(struct jc_trip *trip, const json_t *figures,
                                     struct jc_error *err)
{
    struct jc_carrier *carrier = &trip->carrier;
    struct jc_request *request = &trip->request;

    if (carrier->capacity_used + carrier->tritium_stored > carrier->capacity)
        return jc_fail(err, JC_E_REQUEST,
                       "carrier.capacity_used: with tritium_stored, give at most the capacity "
                       "of %u t",
                       carrier->capacity);
    carrier->calculate_starting_fuel =
        !has(figures, "fuel_loaded") && !has(figures, "tritium_stored");
    request->ship = jc_ship_fixed(JC_CARRIER_RANGE_LY, 1, 1);
    request->times.jump = request->times.boosted = JC_CARRIER_JUMP_S;
    request->neutrons = request->white_dwarfs = false;
    request->charge = JC_BOOST_NONE;
    memset(request->injections, 0, sizeof request->injections);
    return JC_OK;
}

static enum jc_status settle_search(struct jc_reading *reading, const json_t *json,
                                    struct jc_error *err)
{
    struct jc_request *request = &reading->trip.request;
    const enum jc_algorithm algorithm = request->algorithm;
    const char *name = jc_string_at(json, "algorithm");

    request->most_detour = has(json, "ellipse") ? 1 + reading->ellipse : 0;
    if (algorithm != JC_ALGORITHM_ASTAR && has(json, "greediness"))
        return jc_fail(err, JC_E_REQUEST, "greediness: it goes with the algorithm astar");
    if (algorithm != JC_ALGORITHM_AUTO && request->objective != JC_FEWEST_JUMPS)
        return jc_fail(err, JC_E_REQUEST,
                       "objective: %s counts jumps; leave out the objective or the algorithm",
                       name);
    if (algorithm == JC_ALGORITHM_BIDIRECTIONAL && has(json, "ship"))
        return jc_fail(err, JC_E_REQUEST,
                       "algorithm: %s knows no fuel; give a range in place of the ship", name);
    return JC_OK;
}

static enum jc_status settle_end(struct jc_trip *trip, const json_t *json, struct jc_error *err)
{
    trip->has_free_end = !has(json, "to");
    if (trip->has_free_end && trip->order != JC_ORDER_BEST)
        return jc_fail(err, JC_E_REQUEST,
                       "to: give a system's name, its id64, or {\"x\", \"y\", \"z\"}; only the "
                       "order \"best\" can do without");
    if (trip->request.stop_count < 2)
        return jc_fail(err, JC_E_REQUEST, "via: give the systems to put in order, or give to");
    return JC_OK;
}

/* Fills in what depends on more than one field. */
static enum jc_status settle(struct jc_reading *reading, const json_t *json, struct jc_error *err)
{
    struct jc_trip *trip = &reading->trip;
    struct jc_request *request = &trip->request;

    request->margin_given = has(json, "margin_ly");
    request->always_refuel = reading->refuel != 0;
    request->max_companion_ls = (uint32_t)reading->max_companion_ls;
    for (size_t i = 0; reading->injections != 0 && i < JC_INJECTIONS; i++)
        request->injections[i] =
            has(json, "injection_stock") ? (uint16_t)reading->stock[i] : UINT16_MAX;

    JC_TRY(choose_vessel(json, &trip->vessel, err));
    JC_TRY(settle_search(reading, json, err));
    if (trip->vessel == JC_VESSEL_SHIP)
        return settle_ship(trip, json, err);
    request->fuel = request->cargo = request->reserve = request->draw = 0;
    if (trip->vessel == JC_VESSEL_CARRIER)
        return settle_carrier(trip, json_object_get(json, "carrier"), err);
    request->ship = reading->fixed;
    return JC_OK;
}

enum jc_status jc_trip_read(struct jc_trip *trip, const struct jc_view *view, const json_t *request,
                            json_t **details, struct jc_error *err)
{
    struct jc_reading reading = {
        .view = view,
        .details = details,
        .trip.request = {.top_up_safe = true,
                         .times = JC_USUAL_TIMES,
                         .effort = JC_EFFORT_NORMAL,
                         .greediness = 4,
                         .neutrons = true},
        .trip.carrier = {.mass = JC_CARRIER_MASS, .capacity = JC_CARRIER_CAPACITY},
        .trip.time_limit_ms = INFINITY,
        .trip.wants_advice = true,
        .fixed = jc_ship_fixed(0, JC_NEUTRON_BOOST, JC_DWARF_BOOST),
        .max_companion_ls = 1500,
    };
    enum jc_status status = jc_fields_read(JC_REQUEST_FIELDS, "", request, &reading, err);

    if (status == JC_OK)
        status = settle_end(&reading.trip, request, err);
    status = jc_reading_close_stops(&reading, status, err);
    jc_reading_close_lists(&reading);
    if (status == JC_OK)
        status = settle(&reading, request, err);
    *trip = reading.trip;
    return status;
}

void jc_trip_release(struct jc_trip *trip)
{
    jc_view_unpin(trip->own_view);
    free(trip->request.avoided.ids);
    free(trip->request.avoided_spheres);
    free(trip->request.permitted.ids);
    free(trip->request.gates);
    free(trip->depots.ids);
    free(trip->targets.items);
}
