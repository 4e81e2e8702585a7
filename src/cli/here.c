#include "cli/here.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"
#include "view/near.h"
#include "view/overlay.h"
#include "view/stack.h"
#include "wire/json.h"
#include "wire/ship.h"
#include "wire/stars.h"
#include "wire/system.h"

static bool lacks(const json_t *request, const char *field)
{
    return json_object_get(request, field) == NULL;
}

/* Takes over the value. */
JC_PRINTF(5)
static enum jc_status take(json_t *request, const char *field, json_t *value, struct jc_error *err,
                           const char *format, ...)
{
    char text[JC_NAME_BUFFER + 128];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    jc_text_defuse(text);
    fprintf(stderr, "  %-13s %s\n", field, text);
    return json_object_set_new(request, field, value) == 0 ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status take_place(struct jc_pilot *pilot, const struct jc_own_carrier *carrier,
                                 struct jc_system *system, json_t *request, struct jc_error *err)
{
    const struct jc_whereabouts *where = &pilot->commander->whereabouts;
    const bool by_carrier = carrier != NULL && carrier->system != NULL;
    const json_t *held = by_carrier ? carrier->system : where->ship;
    char name[JC_NAME_BUFFER];

    if (!by_carrier && where->is_damaged)
        return jc_fail(err, JC_E_INPUT,
                       "here: the journal's latest arrival is damaged, or still being written");
    if (held == NULL)
        return jc_fail(
            err, JC_E_INPUT,
            "here: the journal gives no position yet; load the game, or name the system");
    JC_TRY(jc_pilot_locate(pilot, held, system, err));

    const struct jc_star *star = &system->star;
    const double x = jc_ly(star->at.x), y = jc_ly(star->at.y), z = jc_ly(star->at.z);

    jc_name_spell(&system->name, star->id64, name);
    if (jc_id64_is_stand_in(star->id64))
        return take(request, "from", json_pack("{sf sf sf}", "x", x, "y", y, "z", z), err,
                    "the nearest known system to %s, which the journal gives no address", name);
    return take(request, "from", json_integer((json_int_t)star->id64), err, "%s%s", name,
                by_carrier        ? ", where the carrier is"
                : carrier != NULL ? ", where your ship is: the journal places no carrier"
                : jc_is_same_system(held, where->pilot) ? ""
                                                        : ", where your ship is");
}

static enum jc_status take_ship(const struct jc_commander *commander, struct jc_named_ship *ship,
                                json_t *request, struct jc_error *err)
{
    const double cargo = commander->supplies.cargo;
    const enum jc_status status =
        jc_wire_ship_outfitted(commander->file, &commander->outfitting, ship, err);

    if (status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_INPUT,
                       "the journal has no Loadout yet; board your ship, or give --ship");
    JC_TRY(status == JC_E_REQUEST ? JC_E_INPUT : status);
    JC_TRY(take(request, "ship", jc_wire_ship(ship), err, "%s, %.2f ly at most%s", ship->name,
                ship->figures.max_range,
                commander->outfitting.loadout.booster_ly > ship->figures.booster_ly
                    ? ", with its booster off"
                    : ""));
    return lacks(request, "cargo") ? take(request, "cargo", json_real(cargo), err, "%g t", cargo)
                                   : JC_OK;
}

static enum jc_status take_charge(const struct jc_supplies *supplies, json_t *request,
                                  struct jc_error *err)
{
    const char *charge = supplies->charge;

    if (charge == NULL)
        return take(request, "supercharged", json_false(), err, "no");
    return take(request, "supercharged", json_string(charge), err, "x%g, by %s",
                supplies->charge_factor,
                supplies->is_injected            ? "an injection"
                : strcmp(charge, "neutron") == 0 ? "a neutron star"
                                                 : "a white dwarf");
}

static enum jc_status take_supplies(const struct jc_supplies *supplies, double tank,
                                    json_t *request, struct jc_error *err)
{
    const double fuel = fmin(supplies->fuel, tank);

    if (lacks(request, "fuel"))
        JC_TRY(take(request, "fuel", json_real(fuel), err, "%.2f of %g t%s", fuel, tank,
                    supplies->has_status    ? ", by Status.json"
                    : isnan(supplies->fuel) ? ", assumed: the journal does not say"
                                            : ", by the journal"));
    return lacks(request, "supercharged") ? take_charge(supplies, request, err) : JC_OK;
}

static enum jc_status take_stock(const struct jc_materials *materials, json_t *request,
                                 struct jc_error *err)
{
    const struct jc_injection_stock stock = jc_materials_stock(materials);

    if (!materials->are_known || !lacks(request, "injection_stock") ||
        strcmp(jc_string_at(request, "injections"), "when-needed") != 0)
        return JC_OK;
    return take(request, "injection_stock",
                json_pack("{si si si}", "basic", stock.basic, "standard", stock.standard, "premium",
                          stock.premium),
                err, "%u basic, %u standard and %u premium, by your materials", stock.basic,
                stock.standard, stock.premium);
}

/* Takes over the figures, and lets those that the field has already outrank them. */
static json_t *under_flags(const json_t *request, const char *field, json_t *figures)
{
    json_t *given = json_object_get(request, field);

    return given != NULL ? jc_wire_join(figures, json_incref(given)) : figures;
}

static enum jc_status take_times(const struct jc_own_times *own, json_t *request,
                                 struct jc_error *err)
{
    const json_t *given = json_object_get(request, "times");
    struct jc_times times = JC_USUAL_TIMES;
    const enum jc_status status = jc_times_fit(own->jumps.items, own->jumps.count, &times, err);

    if (status != JC_OK || (given != NULL && !json_is_object(given)))
        return status == JC_E_NOT_FOUND ? JC_OK : status;

    json_t *all = under_flags(request, "times",
                              json_pack("{sf sf sf}", "jump", times.jump, "boosted", times.boosted,
                                        "refuel", times.refuel));
    return take(request, "times", all, err, "jump %g s, boosted %g s, refuel %g s, by %zu jumps",
                jc_number_at(all, "jump"), jc_number_at(all, "boosted"),
                jc_number_at(all, "refuel"), own->jumps.count);
}

/* The journal does not tell tritium from other cargo, so what a flag gives is part of the load. */
static enum jc_status take_carrier(const struct jc_own_carrier *carrier, json_t *request,
                                   struct jc_error *err)
{
    const struct jc_carrier *own = &carrier->figures;
    const double stored = jc_number_at(json_object_get(request, "carrier"), "tritium_stored");

    if (!carrier->has_stats)
        return JC_OK;

    json_t *all = under_flags(
        request, "carrier",
        json_pack("{si si si si}", "mass", own->mass, "capacity", own->capacity, "fuel_loaded",
                  own->fuel_loaded, "capacity_used",
                  (int)(own->capacity_used - fmin(fmax(0, stored), own->capacity_used))));
    return take(request, "carrier", all, err, "%g t of load, and %s%g t of tritium in the tank",
                jc_number_at(all, "capacity_used"),
                carrier->jumps_since_stats > 0 ? "at least " : "",
                jc_number_at(all, "fuel_loaded"));
}

static enum jc_status view_journal_alone(const struct jc_pilot *pilot, struct jc_view **view,
                                         struct jc_error *err)
{
    struct jc_view *empty;

    *view = NULL;
    JC_TRY(jc_view_empty(&empty, err));
    const enum jc_status status =
        jc_view_overlay(empty, pilot->reports.items, pilot->reports.count, view, err);
    jc_view_unpin(empty);
    return status;
}

/* The nearest, as many as a request may bring. */
static enum jc_status take_stars(const struct jc_pilot *pilot, const struct jc_system *here,
                                 json_t *request, struct jc_error *err)
{
    const struct jc_near_query query = {.centre = here->star.at,
                                        .radius_ly = JC_ANYWHERE_LY,
                                        .classes = JC_ANY_CLASS,
                                        .limit = JC_OWN_STARS_MAX};
    struct jc_system *systems = reallocarray(NULL, query.limit, sizeof *systems);
    struct jc_view *view = NULL;
    size_t count = 0;

    enum jc_status status =
        systems != NULL ? view_journal_alone(pilot, &view, err) : jc_fail_nomem(err);
    if (status == JC_OK)
        status = jc_view_near(view, &query, systems, &count, err);
    if (status == JC_OK && count > 0)
        status = take(request, "stars", jc_wire_systems(systems, count), err,
                      "%zu system%s, which the server does not keep", count, jc_plural(count));
    jc_view_unpin(view);
    free(systems);
    return status;
}

static void tell_whose(const struct jc_commander *commander)
{
    fprintf(stderr, "From the journal%s%s%s%s:\n", commander->name[0] != '\0' ? " of CMDR " : "",
            commander->name, commander->file[0] != '\0' ? ", up to " : "", commander->file);
}

/* The pilot's own, unless the request's mass is a squadron carrier's. */
static struct jc_pilot_query query_for(const struct jc_args *args, const json_t *request)
{
    const json_t *carrier = json_object_get(request, "carrier");

    return (struct jc_pilot_query){
        .dir = jc_args_value(args, "journal"),
        .commander = jc_args_value(args, "commander"),
        .wants_carrier = json_is_object(carrier),
        .carrier = jc_number_at(carrier, "mass") == JC_SQUADRON_CARRIER_MASS ? JC_SQUADRON_CARRIER
                                                                             : JC_FLEET_CARRIER,
    };
}

static enum jc_status refuse_without_journal(const char *what, struct jc_error *err)
{
    return jc_fail(err, JC_E_REQUEST, "%s: give the game's folder as --journal DIR", what);
}

enum jc_status jc_here_place(const struct jc_args *args, struct jc_pilot *pilot,
                             struct jc_system *here, struct jc_error *err)
{
    const struct jc_pilot_query query = query_for(args, NULL);

    if (query.dir == NULL)
        return refuse_without_journal("here", err);
    JC_TRY(jc_pilot_read(pilot, &query, err));
    tell_whose(pilot->commander);

    json_t *unused = json_object();
    const enum jc_status status = take_place(pilot, NULL, here, unused, err);

    json_decref(unused);
    return status;
}

enum jc_status jc_here_fill(const struct jc_args *args, struct jc_pilot *pilot, json_t *request,
                            struct jc_error *err)
{
    const struct jc_pilot_query query = query_for(args, request);
    const bool from_here = strcmp(args->operands[0], "here") == 0;

    if (query.dir == NULL && (from_here || query.commander != NULL))
        return refuse_without_journal(from_here ? "here" : "--commander", err);
    if (query.dir == NULL)
        return JC_OK;
    JC_TRY(jc_pilot_read(pilot, &query, err));

    const struct jc_commander *commander = pilot->commander;
    const struct jc_own_carrier *carrier =
        query.wants_carrier ? &commander->carriers[query.carrier] : NULL;
    struct jc_named_ship ship;
    struct jc_system here;

    tell_whose(commander);
    if (from_here)
        JC_TRY(take_place(pilot, carrier, &here, request, err));
    if (from_here && jc_args_value(args, "server") != NULL && lacks(request, "stars"))
        JC_TRY(take_stars(pilot, &here, request, err));
    if (carrier != NULL)
        return take_carrier(carrier, request, err);
    if (lacks(request, "ship") && lacks(request, "range")) {
        JC_TRY(take_ship(commander, &ship, request, err));
        if (from_here)
            JC_TRY(take_supplies(&commander->supplies, ship.figures.tank, request, err));
    }
    JC_TRY(take_stock(&commander->materials, request, err));
    return take_times(&commander->times, request, err);
}

enum jc_status jc_here_view(const struct jc_args *args, const struct jc_pilot *pilot,
                            struct jc_view **view, struct jc_error *err)
{
    struct jc_view *stored;

    if (pilot->reports.count == 0)
        return jc_args_view(args, view, err);
    JC_TRY(jc_args_view(args, &stored, err));

    const enum jc_status status =
        jc_view_overlay(stored, pilot->reports.items, pilot->reports.count, view, err);
    jc_view_unpin(stored);
    return status;
}
