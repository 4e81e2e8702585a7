#include "wire/ship.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/text.h"
#include "loadout/coriolis.h"
#include "model/request.h"
#include "pilot/roster.h"
#include "ship/models.h"
#include "ship/modules.h"
#include "wire/fields.h"
#include "wire/json.h"

#define FIGURE(member) #member, JC_FIELD_NUMBER, offsetof(struct jc_ship, member)

static const struct jc_field FIGURES[] = {
    {"name", .type = JC_FIELD_OTHER},
    {FIGURE(dry_mass), 1, 1000000, .required = true},
    {FIGURE(tank), 0.01, 100000, .required = true},
    {FIGURE(max_fuel_per_jump), 0.01, 100000, .required = true},
    {FIGURE(fuel_power), 1, 10, .required = true},
    {FIGURE(booster_ly), 0, 1000, .required = false},
    {FIGURE(max_range), 0.01, JC_RANGE_MAX_LY, .required = true},
    {FIGURE(neutron_boost), 1, JC_BOOST_MAX, .required = false},
    {FIGURE(dwarf_boost), 1, JC_BOOST_MAX, .required = false},
    {FIGURE(scoop_rate), 0, 1000, .required = false},
    {0},
};

json_t *jc_wire_ship(const struct jc_named_ship *ship)
{
    json_t *object = json_pack("{ss*}", "name", ship->name[0] != '\0' ? ship->name : NULL);

    for (const struct jc_field *field = FIGURES + 1; field->name != NULL; field++) {
        const double *figure = (const double *)((const char *)&ship->figures + field->offset);

        if (json_object_set_new(object, field->name, json_real(*figure)) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

static void set_name(struct jc_named_ship *ship, const char *name)
{
    snprintf(ship->name, sizeof ship->name, "%s", name);
    jc_text_defuse(ship->name);
}

static enum jc_status read_figures(const char *path, const json_t *object, struct jc_ship *ship,
                                   struct jc_error *err)
{
    *ship = (struct jc_ship){.neutron_boost = JC_NEUTRON_BOOST, .dwarf_boost = JC_DWARF_BOOST};
    JC_TRY(jc_fields_read(FIGURES, path, object, ship, err));
    if (ship->booster_ly >= ship->max_range)
        return jc_fail(err, JC_E_REQUEST,
                       "%s.max_range: it includes the booster, so give more than its %g ly", path,
                       ship->booster_ly);
    if (ship->max_fuel_per_jump > ship->dry_mass)
        return jc_fail(err, JC_E_REQUEST,
                       "%s.max_fuel_per_jump: give less than the dry_mass of %g t", path,
                       ship->dry_mass);
    return JC_OK;
}

/* Figures that were worked out must pass the same limits as those that were typed. */
static enum jc_status check_figures(const char *path, struct jc_named_ship *ship,
                                    struct jc_error *err)
{
    json_t *object = jc_wire_ship(ship);
    const enum jc_status status = read_figures(path, object, &ship->figures, err);

    json_decref(object);
    return status;
}

static void take_preset(struct jc_named_ship *ship, const struct jc_preset *preset)
{
    ship->figures = preset->ship;
    set_name(ship, preset->description);
}

json_t *jc_wire_presets(void)
{
    json_t *presets = json_object();
    struct jc_named_ship ship;

    for (size_t i = 0; i < JC_PRESET_COUNT; i++) {
        take_preset(&ship, &JC_PRESETS[i]);
        if (json_object_set_new(presets, JC_PRESETS[i].name, jc_wire_ship(&ship)) != 0) {
            json_decref(presets);
            return NULL;
        }
    }
    return json_pack("{so}", "presets", presets);
}

enum jc_status jc_wire_ship_preset(const char *path, const char *name, struct jc_named_ship *ship,
                                   struct jc_error *err)
{
    char names[JC_PRESET_COUNT * sizeof ship->name];
    int length = 0;

    for (size_t i = 0; i < JC_PRESET_COUNT; i++) {
        if (strcasecmp(name, JC_PRESETS[i].name) == 0) {
            take_preset(ship, &JC_PRESETS[i]);
            return JC_OK;
        }
        length += sprintf(names + length, "%s%s", i > 0 ? ", " : "", JC_PRESETS[i].name);
    }
    return jc_fail(err, JC_E_REQUEST, "%s: there is no preset \"%.100s\"; the presets are %s", path,
                   name, names);
}

static enum jc_status lack_loadout(const char *path, struct jc_error *err)
{
    return jc_fail(err, JC_E_REQUEST,
                   "%s: this journal has no Loadout; take one in which you boarded the ship", path);
}

static enum jc_status read_document(const char *path, const json_t *value,
                                    struct jc_named_ship *ship, struct jc_error *err)
{
    if (json_array_size(value) > 1)
        return jc_fail(err, JC_E_REQUEST, "%s: it holds %zu ships; export just one", path,
                       json_array_size(value));
    if (json_array_size(value) == 1)
        value = json_array_get(value, 0);
    if (json_is_object(json_object_get(value, "data")))
        value = json_object_get(value, "data"); /* SLEF wraps a Loadout. */

    if (json_object_get(value, "Modules") != NULL) {
        struct jc_loadout loadout;

        JC_TRY(jc_loadout_read(path, value, &loadout, err));
        set_name(ship, jc_model_name(jc_string_at(value, "Ship")));
        ship->figures = jc_loadout_ship(&loadout);
        return check_figures(path, ship, err);
    }
    if (json_object_get(value, "components") != NULL) {
        set_name(ship, jc_string_at(value, "ship"));
        JC_TRY(jc_coriolis_read(path, value, &ship->figures, err));
        return check_figures(path, ship, err);
    }
    if (json_object_get(value, "event") != NULL &&
        strcmp(jc_string_at(value, "event"), "Loadout") != 0)
        return lack_loadout(path, err);
    if (!json_is_object(value) || json_object_get(value, "event") != NULL)
        return jc_fields_refuse(
            path, "a Loadout event, SLEF, a Coriolis export, figures or a preset", value, err);
    set_name(ship, jc_string_at(value, "name"));
    return read_figures(path, value, &ship->figures, err);
}

enum jc_status jc_wire_ship_outfitted(const char *path, const struct jc_outfitting *outfitting,
                                      struct jc_named_ship *ship, struct jc_error *err)
{
    JC_TRY(jc_outfitting_ship(outfitting, &ship->figures, err));
    set_name(ship, jc_model_name(jc_string_at(outfitting->event, "Ship")));
    return check_figures(path, ship, err);
}

/* *has_events is whether any line was a whole event. */
static enum jc_status replay(const char *path, const char *text, const char *end,
                             struct jc_roster *roster, bool *has_events, struct jc_error *err)
{
    struct jc_pilot_event event = {.file = path};
    enum jc_status status = JC_OK;

    for (const char *newline; status == JC_OK && text < end; text = newline + (newline < end)) {
        newline = memchr(text, '\n', (size_t)(end - text));
        newline = newline != NULL ? newline : end;
        event.line++;
        JC_TRY(jc_pilot_event_parse(text, (size_t)(newline - text), &event, err));
        *has_events |= event.members != NULL;
        status = jc_roster_note(roster, &event, err);
        json_decref(event.members);
    }
    return status;
}

/* The fault is why the text is not one JSON document. */
static enum jc_status read_journal(const char *path, const char *text, size_t size,
                                   const json_error_t *fault, struct jc_named_ship *ship,
                                   struct jc_error *err)
{
    struct jc_roster roster = {0};
    bool has_events = false;
    enum jc_status status = replay(path, text, text + size, &roster, &has_events, err);
    const struct jc_commander *commander = jc_roster_find(&roster, NULL);

    if (status == JC_OK && !has_events)
        status = jc_fail(err, JC_E_REQUEST,
                         "%s: it is neither a ship in JSON nor a journal: line %d: %s", path,
                         fault->line, fault->text);
    if (status == JC_OK)
        status = commander != NULL ? jc_wire_ship_outfitted(path, &commander->outfitting, ship, err)
                                   : JC_E_NOT_FOUND;
    jc_roster_release(&roster);
    return status == JC_E_NOT_FOUND ? lack_loadout(path, err) : status;
}

enum jc_status jc_wire_ship_from_text(const char *path, const char *text, size_t size,
                                      struct jc_named_ship *ship, struct jc_error *err)
{
    if (size == 0)
        return jc_fail(err, JC_E_REQUEST, "%s: it is empty", path);
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
        return jc_fail(err, JC_E_REQUEST, "%s: it is UTF-16; save it as UTF-8", path);

    const size_t mark = jc_text_bom_length(text, size);
    json_error_t fault;
    json_t *document;

    JC_TRY(jc_json_parse(text + mark, size - mark, 0, &document, &fault, err));
    if (document == NULL)
        return read_journal(path, text, size, &fault, ship, err);

    const enum jc_status status = read_document(path, document, ship, err);
    json_decref(document);
    return status;
}

enum jc_status jc_wire_ship_read(const char *path, const json_t *value, struct jc_named_ship *ship,
                                 struct jc_error *err)
{
    const char *text = json_string_value(value);

    if (text == NULL)
        return read_document(path, value, ship, err);
    if (strchr(text, '{') == NULL)
        return jc_wire_ship_preset(path, text, ship, err);
    return jc_wire_ship_from_text(path, text, json_string_length(value), ship, err);
}
