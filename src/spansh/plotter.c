#include "spansh/plotter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "wire/request.h"
#include "wire/system.h"

enum jc_status jc_submission_read(const struct jc_plotter *plotter, const struct jc_view *view,
                                  const json_t *form, struct jc_submission *submission,
                                  struct jc_error *err)
{
    json_t *details = NULL;
    struct jc_trip trip;

    JC_TRY(plotter->read(view, form, submission, err));

    /* Its clients have nowhere to show advice, and are better served by a prompt refusal. */
    if (submission->parameters == NULL ||
        json_object_set_new(submission->request, "advice", json_false()) != 0)
        return jc_fail_nomem(err);

    const enum jc_status status = jc_trip_read(&trip, view, submission->request, &details, err);
    jc_trip_release(&trip);
    json_decref(details);
    return status;
}

void jc_submission_release(struct jc_submission *submission)
{
    json_decref(submission->request);
    json_decref(submission->parameters);
}

/* Clients look for "starting system" and "finishing system" in the text, to mark the field. */
static enum jc_status find(const struct jc_view *view, const char *role, const char *name,
                           json_t **id64, struct jc_error *err)
{
    json_t *reference = json_string(name), *details = NULL;
    struct jc_system system;
    const enum jc_status status = jc_wire_resolve(view, role, reference, &system, &details, err);

    json_decref(reference);
    json_decref(details);
    if (status == JC_E_UNKNOWN_SYSTEM)
        return jc_fail(err, JC_E_REQUEST, "Could not find %s system", role);
    if (status == JC_E_AMBIGUOUS_SYSTEM)
        return jc_fail(err, JC_E_REQUEST,
                       "Several systems are named %s; give the id64 of the %s system", name, role);
    if (status == JC_OK)
        *id64 = json_sprintf("%" PRIu64, system.star.id64);
    return status;
}

enum jc_status jc_spansh_find_all(const struct jc_view *view, const char *role, const json_t *names,
                                  size_t count, json_t **ids, struct jc_error *err)
{
    enum jc_status status = JC_OK;

    *ids = json_array();
    for (size_t i = 0; i < count && status == JC_OK; i++) {
        json_t *id64 = NULL;

        status = find(view, role, json_string_value(json_array_get(names, i)), &id64, err);
        if (status == JC_OK && json_array_append_new(*ids, id64) != 0)
            status = jc_fail_nomem(err);
    }
    if (status != JC_OK) {
        json_decref(*ids);
        *ids = NULL;
    }
    return status;
}

enum jc_status jc_spansh_set_stops(const struct jc_view *view, const char *from, const json_t *via,
                                   size_t via_count, const char *to, json_t *request,
                                   struct jc_error *err)
{
    json_t *found = NULL;
    int failed = 0;

    JC_TRY(find(view, "starting", from, &found, err));
    failed |= json_object_set_new(request, "from", found);
    if (to != NULL) {
        JC_TRY(find(view, "finishing", to, &found, err));
        failed |= json_object_set_new(request, "to", found);
    }
    JC_TRY(jc_spansh_find_all(view, "via", via, via_count, &found, err));
    failed |= json_object_set_new(request, "via", found);
    return failed ? jc_fail_nomem(err) : JC_OK;
}

bool jc_spansh_passes_via(const json_t *request, const json_t *hop, size_t *passed)
{
    const json_t *via = json_object_get(request, "via");
    const json_int_t id64 = json_integer_value(json_object_get(hop, "id64"));
    const size_t before = *passed;

    while (*passed < json_array_size(via) &&
           strtoll(json_string_value(json_array_get(via, *passed)), NULL, 10) == id64)
        ++*passed;
    return *passed > before;
}

void jc_spansh_add_row(json_t **rows, const char *name_key, const json_t *system, json_t *rest)
{
    /* clang-format off */
    json_t *row = json_pack("{sO sO sO sO sO}",
                            name_key, json_object_get(system, "name"),
                            "id64", json_object_get(system, "id64"),
                            "x", json_object_get(system, "x"),
                            "y", json_object_get(system, "y"),
                            "z", json_object_get(system, "z"));
    /* clang-format on */

    if (json_object_update_new(row, rest) != 0 || json_array_append(*rows, row) != 0) {
        json_decref(*rows);
        *rows = NULL;
    }
    json_decref(row);
}
