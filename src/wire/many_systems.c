#include "wire/many_systems.h"

#include <stdio.h>

#include "wire/fields.h"
#include "wire/json.h"
#include "wire/status.h"
#include "wire/system.h"

struct answers {
    const struct jc_view *view;
    json_t *systems, *unresolved;
};

/* There are no suggestions, each of which would cost as much as hundreds of look-ups. */
static enum jc_status find_one(const struct jc_view *view, const char *path, const json_t *value,
                               struct jc_system *system, struct jc_error *err)
{
    json_t *candidates = NULL;
    bool found;

    if (json_string_length(value) == 0 &&
        (!json_is_integer(value) || json_integer_value(value) < 0))
        return jc_fields_refuse(path, "a name or an id64", value, err);

    const enum jc_status status = jc_wire_find(view, path, value, system, &found, &candidates, err);
    json_decref(candidates);
    if (status != JC_OK || found)
        return status;
    JC_TRY(jc_view_check_seeded(view, path, err));
    return JC_E_UNKNOWN_SYSTEM;
}

static enum jc_status answer_one(struct answers *answers, size_t index, const json_t *value,
                                 struct jc_error *err)
{
    struct jc_system system;
    char path[32];

    snprintf(path, sizeof path, "systems[%zu]", index);
    const enum jc_status status = find_one(answers->view, path, value, &system, err);
    if (status == JC_E_UNKNOWN_SYSTEM || status == JC_E_AMBIGUOUS_SYSTEM)
        answers->unresolved =
            jc_wire_append(answers->unresolved, json_pack("{sI ss}", "index", (json_int_t)index,
                                                          "code", jc_status_info(status)->code));
    else
        JC_TRY(status);
    answers->systems =
        jc_wire_append(answers->systems, status == JC_OK ? jc_wire_system(&system) : json_null());
    return JC_OK;
}

enum jc_status jc_wire_many_systems(const struct jc_view *view, const json_t *question,
                                    json_t **reply, struct jc_error *err)
{
    static const struct jc_field FIELDS[] = {{"systems", JC_FIELD_OTHER, .required = true}, {0}};
    const json_t *list = json_object_get(question, "systems");

    *reply = NULL;
    JC_TRY(jc_fields_read(FIELDS, "", question, reply, err));
    if (!json_is_array(list) || json_array_size(list) > JC_MANY_SYSTEMS_MAX)
        return jc_fail(err, JC_E_REQUEST, "systems: give a list of at most %d names or id64s",
                       JC_MANY_SYSTEMS_MAX);

    struct answers answers = {view, json_array(), json_array()};
    enum jc_status status = JC_OK;
    for (size_t i = 0; status == JC_OK && i < json_array_size(list); i++)
        status = answer_one(&answers, i, json_array_get(list, i), err);
    if (status == JC_OK)
        *reply = json_pack("{sO sO so}", "systems", answers.systems, "unresolved",
                           answers.unresolved, "cursor", jc_wire_cursor(jc_view_cursor(view)));
    json_decref(answers.systems);
    json_decref(answers.unresolved);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

bool jc_wire_many_is_large(const json_t *question)
{
    return json_array_size(json_object_get(question, "systems")) > JC_NEAR_SMALL_MAX;
}
