#include "wire/ship.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/text.h"
#include "model/request.h"
#include "ship/models.h"
#include "ship/parts.h"
#include "wire/fields.h"
#include "wire/json.h"
#include "wire/outfit.h"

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
        set_name(ship, jc_model_name(jc_string_at(value, "Ship")));
        JC_TRY(jc_outfit_loadout(path, value, &ship->figures, err));
        return check_figures(path, ship, err);
    }
    if (json_object_get(value, "components") != NULL) {
        set_name(ship, jc_string_at(value, "ship"));
        JC_TRY(jc_outfit_coriolis(path, value, &ship->figures, err));
        return check_figures(path, ship, err);
    }
    if (!json_is_object(value) || json_object_get(value, "event") != NULL)
        return jc_fields_refuse(
            path, "a Loadout event, SLEF, a Coriolis export, figures or a preset", value, err);
    set_name(ship, jc_string_at(value, "name"));
    return read_figures(path, value, &ship->figures, err);
}

/* A line of text, which may hold NULs. */
struct line {
    const char *start, *end;
    size_t number;
};

static bool is_loadout(struct line line)
{
    static const char KEY[] = "\"event\"", VALUE[] = "\"Loadout\"";
    const char *at = memmem(line.start, (size_t)(line.end - line.start), KEY, strlen(KEY));

    if (at == NULL)
        return false;
    for (at += strlen(KEY); at < line.end && (*at == ':' || *at == ' '); at++)
        continue;
    return (size_t)(line.end - at) >= strlen(VALUE) && memcmp(at, VALUE, strlen(VALUE)) == 0;
}

/* Its number is 0 if there is none. */
static struct line last_loadout(const char *text, const char *end)
{
    struct line line = {.start = text, .number = 1}, last = {0};

    for (; line.start < end; line.start = line.end + 1, line.number++) {
        const char *newline = memchr(line.start, '\n', (size_t)(end - line.start));

        line.end = newline != NULL ? newline : end;
        if (is_loadout(line))
            last = line;
    }
    return last;
}

/* A crash leaves NULs before a journal's next line, and Windows starts a file with a mark. */
static enum jc_status parse(struct line line, size_t flags, json_t **json, json_error_t *fault,
                            struct jc_error *err)
{
    while (line.start < line.end && memchr("\xef\xbb\xbf", *line.start, 4) != NULL)
        line.start++;
    return jc_json_parse(line.start, (size_t)(line.end - line.start), flags, json, fault, err);
}

/* The game prints a figure that it failed to work out as the C library of Windows does. */
static enum jc_status parse_event(struct line line, json_t **event, json_error_t *fault,
                                  struct jc_error *err)
{
    static const char NOT_A_NUMBER[] = "-nan(ind)", NOTHING[sizeof NOT_A_NUMBER] = "null     ";
    const size_t size = (size_t)(line.end - line.start), length = sizeof NOT_A_NUMBER - 1;
    char *copy = malloc(size + 1);

    if (copy == NULL)
        return jc_fail_nomem(err);
    memcpy(copy, line.start, size);
    for (char *at = copy; (at = memmem(at, size - (size_t)(at - copy), NOT_A_NUMBER, length));)
        memcpy(at, NOTHING, length);

    const enum jc_status status =
        parse((struct line){copy, copy + size, 1}, JSON_DISABLE_EOF_CHECK, event, fault, err);
    free(copy);
    return status;
}

static enum jc_status parse_text(const char *path, const char *text, size_t size, json_t **document,
                                 struct jc_error *err)
{
    json_error_t fault, line_fault;

    JC_TRY(parse((struct line){text, text + size, 1}, 0, document, &fault, err));
    if (*document != NULL)
        return JC_OK;
    if (size == 0)
        return jc_fail(err, JC_E_REQUEST, "%s: it is empty", path);
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
        return jc_fail(err, JC_E_REQUEST, "%s: it is UTF-16; save it as UTF-8", path);

    const struct line line = last_loadout(text, text + size);
    const bool has_more = json_error_code(&fault) == json_error_end_of_input_expected;

    if (line.number == 0 && has_more && memmem(text, size, "\"event\"", 7) != NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "%s: this journal has no Loadout; take one in which you boarded the ship",
                       path);
    if (line.number > 0) {
        JC_TRY(parse_event(line, document, &line_fault, err));
        if (*document != NULL)
            return JC_OK;
        if (has_more)
            return jc_fail(err, JC_E_REQUEST, "%s: the last Loadout, on line %zu, is damaged: %s",
                           path, line.number, line_fault.text);
    }
    return jc_fail(err, JC_E_REQUEST, "%s: it is neither a ship in JSON nor a journal: line %d: %s",
                   path, fault.line, fault.text);
}

enum jc_status jc_wire_ship_from_text(const char *path, const char *text, size_t size,
                                      struct jc_named_ship *ship, struct jc_error *err)
{
    json_t *document;

    JC_TRY(parse_text(path, text, size, &document, err));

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
