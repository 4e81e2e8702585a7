#include "cli/here.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"
#include "view/near.h"
#include "view/overlay.h"
#include "view/stack.h"
#include "wire/json.h"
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

static enum jc_status take_place(const struct jc_pilot *pilot, json_t *request,
                                 struct jc_error *err)
{
    const struct jc_star *star = &pilot->place.star;
    const double x = jc_ly(star->at.x), y = jc_ly(star->at.y), z = jc_ly(star->at.z);
    char name[JC_NAME_BUFFER];

    if (pilot->misplaced == JC_REJECT_GAME_VERSION)
        return jc_fail(err, JC_E_INPUT, "here: the latest journal is not of the live galaxy");
    if (pilot->misplaced != JC_REJECT_NONE)
        return jc_fail(err, JC_E_INPUT, "here: the journal's latest arrival cannot be used: %s",
                       jc_reject_name(pilot->misplaced));
    if (!pilot->has_place)
        return jc_fail(
            err, JC_E_INPUT,
            "here: the journal gives no position yet; load the game, or name the system");

    jc_name_spell(&pilot->place.name, star->id64, name);
    if (!jc_id64_is_stand_in(star->id64))
        return take(request, "from", json_integer((json_int_t)star->id64), err, "%s", name);
    return take(request, "from", json_pack("{sf sf sf}", "x", x, "y", y, "z", z), err,
                "the nearest known system to %s, which the journal gives no address", name);
}

static enum jc_status take_ship(const struct jc_pilot *pilot, json_t *request, struct jc_error *err)
{
    const struct jc_ship *ship = &pilot->ship.figures;

    if (pilot->ship_status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_INPUT,
                       "the journal has no Loadout yet; board your ship, or give --ship");
    if (pilot->ship_status != JC_OK)
        return jc_fail(err, JC_E_INPUT, "%.700s", pilot->ship_error.text);
    JC_TRY(take(request, "ship", jc_wire_ship(&pilot->ship), err, "%s, %.2f ly at most",
                pilot->ship.name, ship->max_range));
    return lacks(request, "cargo")
               ? take(request, "cargo", json_real(pilot->cargo), err, "%g t", pilot->cargo)
               : JC_OK;
}

static enum jc_status take_state(const struct jc_pilot *pilot, json_t *request,
                                 struct jc_error *err)
{
    const double tank = pilot->ship.figures.tank, fuel = fmin(pilot->fuel, tank);
    const bool by_neutron = pilot->boost >= JC_NEUTRON_BOOST;

    if (lacks(request, "fuel"))
        JC_TRY(take(request, "fuel", json_real(fuel), err, "%.2f of %g t%s", fuel, tank,
                    pilot->has_status    ? ", by Status.json"
                    : isnan(pilot->fuel) ? ", assumed: the journal does not say"
                                         : ", by the journal"));
    if (!lacks(request, "supercharged"))
        return JC_OK;
    if (pilot->boost <= 1)
        return take(request, "supercharged", json_false(), err, "no");
    return take(request, "supercharged", by_neutron ? json_true() : json_string("white_dwarf"), err,
                "x%g, by a %s", pilot->boost, by_neutron ? "neutron star" : "white dwarf");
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
static enum jc_status take_stars(const struct jc_pilot *pilot, json_t *request,
                                 struct jc_error *err)
{
    const struct jc_near_query query = {.centre = pilot->place.star.at,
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

enum jc_status jc_here_fill(const struct jc_args *args, struct jc_pilot *pilot, json_t *request,
                            struct jc_error *err)
{
    const char *dir = jc_args_value(args, "journal");
    const bool from_here = strcmp(args->operands[0], "here") == 0;

    if (dir == NULL)
        return from_here
                   ? jc_fail(err, JC_E_REQUEST, "here: give the game's folder as --journal DIR")
                   : JC_OK;
    JC_TRY(jc_pilot_read(pilot, dir, err));

    const bool own_ship =
        lacks(request, "ship") && lacks(request, "range") && lacks(request, "carrier");
    if (from_here || own_ship)
        fputs("From the journal:\n", stderr);
    if (from_here)
        JC_TRY(take_place(pilot, request, err));
    if (from_here && jc_args_value(args, "server") != NULL && lacks(request, "stars"))
        JC_TRY(take_stars(pilot, request, err));
    if (own_ship)
        JC_TRY(take_ship(pilot, request, err));
    return from_here && own_ship ? take_state(pilot, request, err) : JC_OK;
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
