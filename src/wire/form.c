#include "wire/form.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum jc_status jc_form_add(json_t *form, const char *name, const char *value, struct jc_error *err)
{
    if (value[0] == '\0' || !jc_text_is_utf8(name, strlen(name)))
        return JC_OK;
    if (!jc_text_is_utf8(value, strlen(value)))
        return jc_fail(err, JC_E_REQUEST, "%.100s is not UTF-8", name);
    if (json_object_get(form, name) == NULL && json_object_set_new(form, name, json_array()) != 0)
        return jc_fail_nomem(err);

    json_t *values = json_object_get(form, name);
    if (json_object_size(form) > JC_FORM_VALUES_MAX ||
        json_array_size(values) >= JC_FORM_VALUES_MAX)
        return jc_fail(err, JC_E_REQUEST, "There are more than %d parameters", JC_FORM_VALUES_MAX);
    return json_array_append_new(values, json_string(value)) == 0 ? JC_OK : jc_fail_nomem(err);
}

const char *jc_form_text(const json_t *form, const char *name, const char *usual)
{
    const json_t *values = json_object_get(form, name);

    return values != NULL ? json_string_value(json_array_get(values, json_array_size(values) - 1))
                          : usual;
}

static enum jc_status read_field(const struct jc_form_field *field, const char *text, double *value,
                                 struct jc_error *err)
{
    if (text == NULL) {
        *value = field->usual;
        return isnan(*value) ? jc_fail(err, JC_E_REQUEST, "%s is required", field->name) : JC_OK;
    }
    if (field->type == JC_FORM_FLAG) {
        /* Python spells them with a capital. */
        *value = strcmp(text, "1") == 0 || strcasecmp(text, "true") == 0;
        if (*value == 0 && strcmp(text, "0") != 0 && strcasecmp(text, "false") != 0)
            return jc_fail(err, JC_E_REQUEST, "%s must be 0 or 1", field->name);
    } else if (!jc_text_to_number(text, value) || *value < field->least || *value > field->most) {
        return jc_fail(err, JC_E_REQUEST, "%s must be a number from %.10g to %.10g", field->name,
                       field->least, field->most);
    }
    if (field->type == JC_FORM_WHOLE)
        *value = round(*value);
    return JC_OK;
}

enum jc_status jc_form_read(const json_t *form, const struct jc_form_field *fields, void *values,
                            struct jc_error *err)
{
    for (const struct jc_form_field *field = fields; field->name != NULL; field++)
        JC_TRY(read_field(field, jc_form_text(form, field->name, NULL),
                          (double *)((char *)values + field->offset), err));
    return JC_OK;
}

json_t *jc_form_echo(const struct jc_form_field *fields, const void *values)
{
    json_t *echo = json_object();

    for (const struct jc_form_field *field = fields; field->name != NULL; field++) {
        const double value = *(const double *)((const char *)values + field->offset);
        json_t *json = field->type == JC_FORM_FLAG ? json_boolean(value != 0)
                       : value == floor(value)     ? json_integer((json_int_t)value)
                                                   : json_real(value);

        if (json_object_set_new(echo, field->name, json) != 0) {
            json_decref(echo);
            return NULL;
        }
    }
    return echo;
}
