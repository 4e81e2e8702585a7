#include "wire/fields.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wire/json.h"

enum { PATH_BUFFER = 160, WANTED_BUFFER = 256, SHOWN_MAX = 60 };

const json_t *jc_fields_get(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);

    return json_is_null(value) ? NULL : value;
}

enum jc_status jc_fields_refuse(const char *path, const char *wanted, const json_t *value,
                                struct jc_error *err)
{
    char *shown = json_dumps(value, JC_JSON_OUTPUT | JSON_ENCODE_ANY);

    if (shown == NULL)
        return jc_fail(err, JC_E_REQUEST, "%s: it is missing; give %s", path, wanted);
    jc_error_set(err, "%s: give %s, not %.*s%s", path, wanted, SHOWN_MAX, shown,
                 strlen(shown) > SHOWN_MAX ? "..." : "");
    free(shown);
    return JC_E_REQUEST;
}

/* Appends "a, b or c", from names that lie `stride` bytes apart and end with NULL. */
static void spell_names(char text[WANTED_BUFFER], const void *names, size_t stride,
                        const char *last_separator)
{
    const char *separator = "";

    for (const char *row = names; *(const char *const *)row != NULL; row += stride) {
        const size_t length = strlen(text);
        const bool is_last = *(const char *const *)(row + stride) == NULL;

        snprintf(text + length, WANTED_BUFFER - length, "%s%s",
                 is_last && row != names ? last_separator : separator, *(const char *const *)row);
        separator = ", ";
    }
}

static enum jc_status read_number(const struct jc_field *field, const char *path,
                                  const json_t *value, void *target, struct jc_error *err)
{
    const bool whole = field->type == JC_FIELD_WHOLE;
    const double number = json_number_value(value);
    char wanted[WANTED_BUFFER];

    if (!json_is_number(value) || number < field->least || number > field->most ||
        (whole && number != floor(number))) {
        snprintf(wanted, sizeof wanted, "a %snumber from %.10g to %.10g", whole ? "whole " : "",
                 field->least, field->most);
        return jc_fields_refuse(path, wanted, value, err);
    }
    if (whole)
        *(uint32_t *)target = (uint32_t)number;
    else
        *(double *)target = number;
    return JC_OK;
}

static enum jc_status read_choice(const struct jc_field *field, const char *path,
                                  const json_t *value, unsigned *choice, struct jc_error *err)
{
    const char *text = json_string_value(value);
    char wanted[WANTED_BUFFER] = "";

    for (*choice = 0; text != NULL && field->choices[*choice] != NULL; ++*choice)
        if (strcmp(text, field->choices[*choice]) == 0)
            return JC_OK;
    spell_names(wanted, field->choices, sizeof *field->choices, " or ");
    return jc_fields_refuse(path, wanted, value, err);
}

static enum jc_status read_list(const struct jc_field *field, const char *path, const json_t *list,
                                void *target, struct jc_error *err)
{
    char item_path[PATH_BUFFER + 24];

    if (!json_is_array(list))
        return field->read(target, path, list, err); /* One item needs no brackets. */
    if ((double)json_array_size(list) > field->most)
        return jc_fail(err, JC_E_REQUEST, "%s: give at most %.0f, not %zu", path, field->most,
                       json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        snprintf(item_path, sizeof item_path, "%s[%zu]", path, i);
        JC_TRY(field->read(target, item_path, json_array_get(list, i), err));
    }
    return JC_OK;
}

static enum jc_status read_field(const struct jc_field *field, const char *path,
                                 const json_t *value, void *target, struct jc_error *err)
{
    switch (field->type) {
    case JC_FIELD_NUMBER:
    case JC_FIELD_WHOLE:
        return read_number(field, path, value, target, err);
    case JC_FIELD_SWITCH:
        *(bool *)target = json_is_true(value);
        return json_is_boolean(value) ? JC_OK : jc_fields_refuse(path, "true or false", value, err);
    case JC_FIELD_CHOICE:
        return read_choice(field, path, value, target, err);
    case JC_FIELD_OBJECT:
        return jc_fields_read(field->members, path, value, target, err);
    case JC_FIELD_LIST:
        return read_list(field, path, value, target, err);
    default:
        return field->read != NULL ? field->read(target, path, value, err) : JC_OK;
    }
}

static enum jc_status check_known(const struct jc_field *fields, const char *path, const char *name,
                                  struct jc_error *err)
{
    char mend[WANTED_BUFFER] = "leave it out";
    size_t count = 0;

    for (; fields[count].name != NULL; count++)
        if (strcmp(name, fields[count].name) == 0)
            return JC_OK;

    const char *meant = jc_wire_suggest(name, fields, count, sizeof *fields);
    if (meant != NULL || path[0] != '\0')
        snprintf(mend, sizeof mend, "try %s", meant != NULL ? meant : "");
    if (meant == NULL && path[0] != '\0')
        spell_names(mend, fields, sizeof *fields, " or ");
    return jc_fail(err, JC_E_REQUEST, "%s%s%.100s: there is no such field; %s", path,
                   path[0] != '\0' ? "." : "", name, mend);
}

enum jc_status jc_fields_read(const struct jc_field *fields, const char *path, const json_t *object,
                              void *target, struct jc_error *err)
{
    const char *name;
    json_t *member;

    if (!json_is_object(object)) {
        char wanted[WANTED_BUFFER] = "an object with ";

        if (path[0] == '\0')
            return jc_fields_refuse("the request", "a JSON object", object, err);
        spell_names(wanted, fields, sizeof *fields, fields[0].required ? " and " : " or ");
        return jc_fields_refuse(path, wanted, object, err);
    }
    json_object_foreach ((json_t *)object, name, member)
        JC_TRY(check_known(fields, path, name, err));

    for (const struct jc_field *field = fields; field->name != NULL; field++) {
        const json_t *value = jc_fields_get(object, field->name);
        char field_path[PATH_BUFFER];

        if (value == NULL && !field->required)
            continue;
        snprintf(field_path, sizeof field_path, "%s%s%s", path, path[0] != '\0' ? "." : "",
                 field->name);
        JC_TRY(read_field(field, field_path, value, (char *)target + field->offset, err));
    }
    return JC_OK;
}
