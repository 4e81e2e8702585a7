#include "http/edsm.h"

#include <string.h>

#include "edsm/lookup.h"
#include "edsm/question.h"
#include "http/api.h"

static const struct service {
    const char *path; /* After /api-v1/. */
    jc_wire_lookup *lookup;
    bool is_large;
} SERVICES[] = {
    {"system", jc_edsm_system, false},
    {"systems", jc_edsm_systems, true},
    {"sphere-systems", jc_edsm_sphere, true},
    {"cube-systems", jc_edsm_cube, true},
};

static enum jc_status add_to_form(void *form, const char *name, const char *value,
                                  struct jc_error *err)
{
    return jc_edsm_add(form, name, value, err);
}

static enum jc_status read_form(const struct jc_exchange *exchange, json_t *form,
                                struct jc_error *err)
{
    const char *type = jc_exchange_header(exchange, "Content-Type");
    json_t *body;

    if (exchange->body.count == 0 || type == NULL || strcasestr(type, "json") == NULL)
        return jc_exchange_form(exchange, add_to_form, form, err);
    JC_TRY(jc_exchange_query(exchange, add_to_form, form, err));
    JC_TRY(jc_exchange_json(exchange, &body, err));

    const enum jc_status status = jc_edsm_add_json(form, body, err);
    json_decref(body);
    return status;
}

static enum jc_status serve(struct jc_exchange *exchange, const struct service *service,
                            json_t **reply, struct jc_error *err)
{
    struct jc_view *view = NULL;
    json_t *form = json_object();

    enum jc_status status = read_form(exchange, form, err);
    if (status == JC_OK)
        status = jc_service_view(exchange->service, exchange->is_pilots, &view, err);
    if (status == JC_OK)
        status = jc_api_look_up(exchange,
                                (struct jc_asking){service->lookup, view, form, service->is_large},
                                reply, err);
    jc_view_unpin(view);
    json_decref(form);
    return status;
}

enum jc_status jc_api_edsm(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    for (const struct service *row = SERVICES; row < SERVICES + JC_COUNT(SERVICES); row++) {
        const size_t length = strlen(row->path);

        if (strncmp(exchange->tail, row->path, length) == 0 &&
            (exchange->tail[length] == '\0' || strcmp(exchange->tail + length, "/") == 0))
            return serve(exchange, row, reply, err);
    }
    return jc_fail(err, JC_E_NOT_FOUND, "this server has no /api-v1/%.200s", exchange->tail);
}
