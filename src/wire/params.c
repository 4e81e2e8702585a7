#include "wire/params.h"

#include <string.h>

#include "base/text.h"
#include "galaxy/class.h"
#include "wire/json.h"

enum jc_status jc_params_set(json_t *params, const char *name, const char *text,
                             struct jc_error *err)
{
    if (!jc_text_is_utf8(name, strlen(name)) || !jc_text_is_utf8(text, strlen(text)))
        return jc_fail(err, JC_E_REQUEST, "%.100s: give text in UTF-8", name);
    return json_object_set_new(params, name, json_string(text)) == 0 ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_params_only(const json_t *params, const char *const *names, size_t count,
                              struct jc_error *err)
{
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)params, key, value) {
        size_t i = 0;

        while (i < count && strcmp(key, names[i]) != 0)
            i++;
        if (i < count)
            continue;

        const char *meant = jc_wire_suggest(key, names, count, sizeof *names);
        return jc_fail(err, JC_E_REQUEST, "%.100s: there is no such parameter; %s%s", key,
                       meant != NULL ? "try " : "leave it out", meant != NULL ? meant : "");
    }
    return JC_OK;
}

const char *jc_params_text(const json_t *params, const char *name)
{
    return json_string_value(json_object_get(params, name));
}

enum jc_status jc_params_number(const json_t *params, const char *name, double least, double most,
                                double *value, struct jc_error *err)
{
    const char *text = jc_params_text(params, name);

    if (text != NULL && (!jc_text_to_number(text, value) || *value < least || *value > most))
        return jc_fail(err, JC_E_REQUEST, "%s: give a number from %.0f to %.0f, not \"%.100s\"",
                       name, least, most, text);
    return JC_OK;
}

enum jc_status jc_params_switch(const json_t *params, const char *name, bool *value,
                                struct jc_error *err)
{
    const char *text = jc_params_text(params, name);

    if (text == NULL)
        return JC_OK;
    *value = strcmp(text, "true") == 0;
    if (!*value && strcmp(text, "false") != 0)
        return jc_fail(err, JC_E_REQUEST, "%s: give true or false, not \"%.100s\"", name, text);
    return JC_OK;
}

enum jc_status jc_params_count(const json_t *params, const char *name, size_t most, size_t *value,
                               struct jc_error *err)
{
    const char *text = jc_params_text(params, name);
    uint64_t count = *value;

    if (text != NULL && (!jc_text_to_u64(text, &count) || count < 1 || count > most))
        return jc_fail(err, JC_E_REQUEST, "%s: give a whole number from 1 to %zu, not \"%.100s\"",
                       name, most, text);
    *value = count;
    return JC_OK;
}

enum jc_status jc_params_box(const json_t *params, const char *name, struct jc_box *box,
                             struct jc_error *err)
{
    const char *text = jc_params_text(params, name);
    double ends[6];

    if (text != NULL &&
        !(jc_text_to_numbers(text, ends, JC_COUNT(ends)) && jc_box_from_ly(ends, box)))
        return jc_fail(err, JC_E_REQUEST,
                       "%s: give X0,X1,Y0,Y1,Z0,Z1 in ly, each pair with its lower end first, "
                       "not \"%.100s\"",
                       name, text);
    return JC_OK;
}

enum jc_status jc_classes_read(const char *name, const char *text, uint64_t *classes,
                               struct jc_error *err)
{
    if (text == NULL)
        return JC_OK;
    *classes = 0;
    do {
        text += strspn(text, " ");

        const size_t length = strcspn(text, ",");
        const uint8_t star_class = jc_class_parse(text, length);
        if (star_class == JC_CLASS_UNKNOWN &&
            jc_text_compare_folded(text, length, "unknown", 7) != 0)
            return jc_fail(err, JC_E_REQUEST,
                           "%s: \"%.*s\" is not a star class; give journal codes, as in N,DA,K",
                           name, (int)JC_MIN(length, 100), text);
        *classes |= UINT64_C(1) << star_class;
        text += length;
    } while (*text++ == ',');
    return JC_OK;
}
