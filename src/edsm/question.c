#include "edsm/question.h"

#include <stdlib.h>
#include <string.h>

#include "wire/json.h"

/* Those of EDSM's first API, which it still takes. */
static const struct {
    const char *old, *name;
} OLD_NAMES[] = {
    {"sysname", JC_EDSM_NAME},
    {"coords", "showCoordinates"},
    {"showid", "showId"},
};

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

enum jc_status jc_edsm_add(json_t *form, const char *name, const char *value, struct jc_error *err)
{
    for (size_t i = 0; i < JC_COUNT(OLD_NAMES); i++)
        if (strcmp(name, OLD_NAMES[i].old) == 0)
            name = OLD_NAMES[i].name;
    if (begins(name, JC_EDSM_NAME "[")) /* Some number the items. */
        name = JC_EDSM_NAMES;
    if (begins(name, "show") && value[0] == '\0') /* As in "?showId&showCoordinates". */
        value = "1";
    return jc_form_add(form, name, value, err);
}

static enum jc_status add_value(json_t *form, const char *name, const json_t *value,
                                struct jc_error *err)
{
    if (json_is_null(value))
        return JC_OK;
    if (json_is_string(value))
        return jc_edsm_add(form, name, json_string_value(value), err);

    char *text = json_dumps(value, JC_JSON_OUTPUT | JSON_ENCODE_ANY);
    const enum jc_status status =
        text != NULL ? jc_edsm_add(form, name, text, err) : jc_fail_nomem(err);
    free(text);
    return status;
}

enum jc_status jc_edsm_add_json(json_t *form, const json_t *body, struct jc_error *err)
{
    const json_t *value;
    const char *name;

    json_object_foreach ((json_t *)body, name, value) {
        if (!json_is_array(value) || !begins(name, JC_EDSM_NAME))
            JC_TRY(add_value(form, name, value, err));
        else
            for (size_t i = 0; i < json_array_size(value); i++)
                JC_TRY(add_value(form, JC_EDSM_NAMES, json_array_get(value, i), err));
    }
    return JC_OK;
}
