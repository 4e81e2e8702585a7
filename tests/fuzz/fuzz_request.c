/* A request's JSON: as the body of a route or a flight, and as the parameters of each look-up. */
#include "edsm/lookup.h"
#include "edsm/question.h"
#include "support/fuzz.h"
#include "support/listing.h"
#include "wire/density.h"
#include "wire/export.h"
#include "wire/flight.h"
#include "wire/json.h"
#include "wire/many_systems.h"
#include "wire/near_fuel.h"
#include "wire/place.h"
#include "wire/regions.h"
#include "wire/route.h"

/* Whatever the client sent, the fault is the client's, and the reply can be written. */
static void check_reply(enum jc_status status, json_t *reply, const struct jc_error *err)
{
    assert(status == JC_OK || status == JC_E_BUSY || jc_status_info(status)->http_status < 500);
    if (status != JC_OK)
        reply = jc_wire_error(status, err, reply);

    char *text = json_dumps(reply, JC_JSON_OUTPUT);
    assert(text != NULL);
    free(text);
    json_decref(reply);
}

static bool is_query(json_t *request)
{
    const char *name;
    json_t *value;

    json_object_foreach (request, name, value)
        if (!json_is_string(value))
            return false;
    return json_is_object(request);
}

static enum jc_status read_export(const struct jc_view *view, const json_t *params, json_t **reply,
                                  struct jc_error *err)
{
    struct jc_export_options options;
    const char *media_type;

    (void)view;
    *reply = NULL;
    JC_TRY(jc_wire_export_options(params, &options, &media_type, err));
    *reply = json_pack("[s]", media_type);
    return JC_OK;
}

static void ask_as_of_edsm(const json_t *request)
{
    static jc_wire_lookup *const LOOKUPS[] = {jc_edsm_system, jc_edsm_systems, jc_edsm_sphere,
                                              jc_edsm_cube};
    json_t *form = json_object(), *reply;
    struct jc_error err;

    const bool is_form = jc_edsm_add_json(form, request, &err) == JC_OK;
    for (size_t i = 0; is_form && i < JC_COUNT(LOOKUPS); i++) {
        const enum jc_status status = LOOKUPS[i](fuzz_view(), form, &reply, &err);

        check_reply(status, reply, &err);
    }
    json_decref(form);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static jc_wire_lookup *const LOOKUPS[] = {
        test_find_systems,           jc_wire_near, jc_wire_locate,  jc_wire_density,
        jc_wire_near_fuel_by_params, read_export,  jc_wire_regions, jc_wire_digests};
    const struct jc_plot_limits limits = {.time_s = 0.05, .memory_bytes = 16 << 20, .threads = 1};
    json_t *request = json_loadb((const char *)data, size, JSON_REJECT_DUPLICATES, NULL), *reply;
    struct jc_error err;

    if (request == NULL)
        return 0;
    enum jc_status status = jc_wire_route(fuzz_view(), request, &limits, &reply, &err);
    check_reply(status, reply, &err);
    status = jc_wire_near_fuel(fuzz_view(), request, &reply, &err);
    check_reply(status, reply, &err);
    status = jc_wire_many_systems(fuzz_view(), request, &reply, &err);
    check_reply(status, reply, &err);
    check_reply(jc_wire_export_buckets(request, &(struct jc_buckets){0}, &err), json_object(),
                &err);
    for (size_t i = 0; i < JC_COUNT(LOOKUPS) && is_query(request); i++) {
        status = LOOKUPS[i](fuzz_view(), request, &reply, &err);
        check_reply(status, reply, &err);
    }
    ask_as_of_edsm(request);
    status = jc_wire_flight(request, &reply, &err);
    check_reply(status, reply, &err);
    json_decref(request);
    return 0;
}
