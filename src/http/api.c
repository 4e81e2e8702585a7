#include "http/api.h"

#include <stdlib.h>

#include "store/compact.h"
#include "wire/density.h"
#include "wire/lookup.h"
#include "wire/many_systems.h"
#include "wire/near_fuel.h"
#include "wire/place.h"

/* For another import or compaction to end. */
enum { COMPACT_WAIT_S = 60 };

enum jc_status jc_api_health(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    (void)exchange;
    *reply = json_pack("{sb}", "ok", true);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_api_ready(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    struct jc_view *view;

    JC_TRY(jc_service_view(exchange->service, exchange->is_pilots, &view, err));
    const bool empty = jc_view_total(view).counts[JC_TALLY_SYSTEMS] == 0;
    const enum jc_status seeded = jc_view_check_seeded(view, "not ready", err);
    jc_view_unpin(view);
    JC_TRY(seeded);
    if (exchange->service->replica == JC_REPLICA_CATCHING_UP ||
        (empty && exchange->service->replica == JC_REPLICA_CUT_OFF))
        return jc_fail(err, JC_E_BUSY, "this replica has yet to catch up with its primary");
    if (empty)
        return jc_fail(err, JC_E_BUSY,
                       "the store holds no systems yet; give --dumps, or import one");
    return jc_api_health(exchange, reply, err);
}

enum jc_status jc_api_status(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    const struct jc_service *service = exchange->service;
    struct jc_health health;
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_service_health(service, &health, &view, &head, err));
    *reply = jc_wire_status(view, head.generation, head.oldest, &health);
    jc_view_unpin(view);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_api_system(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    struct jc_view *view;

    JC_TRY(jc_service_view(exchange->service, exchange->is_pilots, &view, err));
    const enum jc_status status = jc_wire_get_system(view, exchange->tail, reply, err);
    jc_view_unpin(view);
    return status;
}

/* The caller lets go of both, on failure too. */
static enum jc_status begin_look_up(const struct jc_exchange *exchange, json_t **params,
                                    struct jc_view **view, struct jc_error *err)
{
    *view = NULL;
    JC_TRY(jc_exchange_params(exchange, params, err));
    return jc_service_view(exchange->service, exchange->is_pilots, view, err);
}

static enum jc_status take_turn(void *context, const struct jc_plot_limits *limits, json_t **reply,
                                struct jc_error *err)
{
    const struct jc_asking *asking = context;

    (void)limits;
    return asking->lookup(asking->view, asking->question, reply, err);
}

enum jc_status jc_api_look_up(struct jc_exchange *exchange, struct jc_asking asking, json_t **reply,
                              struct jc_error *err)
{
    const struct jc_plot_limits limits = {.cancelled = jc_exchange_abandoned, .context = exchange};

    if (!asking.is_large)
        return take_turn(&asking, &limits, reply, err);
    return jc_plot_queue_run(&exchange->service->plots, (struct jc_turn){take_turn, &asking},
                             &limits, reply, err);
}

static enum jc_status answer_query(struct jc_exchange *exchange, jc_wire_lookup *lookup,
                                   json_t **reply, struct jc_error *err)
{
    struct jc_view *view;
    json_t *params;

    enum jc_status status = begin_look_up(exchange, &params, &view, err);
    if (lookup == jc_wire_near && json_object_get(params, "ship") != NULL)
        lookup = jc_wire_near_fuel_by_params;

    const bool is_large = lookup == jc_wire_density || lookup == jc_wire_near_fuel_by_params ||
                          jc_wire_near_is_large(params);
    if (status == JC_OK)
        status = jc_api_look_up(exchange, (struct jc_asking){lookup, view, params, is_large}, reply,
                                err);
    jc_view_unpin(view);
    json_decref(params);
    return status;
}

enum jc_status jc_api_systems(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    struct jc_view *view;
    json_t *params;
    char *text;

    (void)reply;
    enum jc_status status = begin_look_up(exchange, &params, &view, err);
    if (status == JC_OK)
        status = jc_wire_find_systems(view, params, &text, err);
    if (status == JC_OK) {
        jc_respond(exchange, jc_status_info(JC_OK)->http_status, "application/json", text,
                   strlen(text));
        free(text);
    }
    jc_view_unpin(view);
    json_decref(params);
    return status;
}

enum jc_status jc_api_near(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return answer_query(exchange, jc_wire_near, reply, err);
}

static enum jc_status answer_body(struct jc_exchange *exchange, jc_wire_lookup *lookup,
                                  json_t **reply, struct jc_error *err)
{
    struct jc_view *view = NULL;
    json_t *question;

    JC_TRY(jc_exchange_json(exchange, &question, err));

    const bool is_large = lookup != jc_wire_many_systems || jc_wire_many_is_large(question);
    enum jc_status status = jc_service_view(exchange->service, exchange->is_pilots, &view, err);
    if (status == JC_OK)
        status = jc_api_look_up(exchange, (struct jc_asking){lookup, view, question, is_large},
                                reply, err);
    jc_view_unpin(view);
    json_decref(question);
    return status;
}

enum jc_status jc_api_many_systems(struct jc_exchange *exchange, json_t **reply,
                                   struct jc_error *err)
{
    return answer_body(exchange, jc_wire_many_systems, reply, err);
}

enum jc_status jc_api_fuel(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return answer_body(exchange, jc_wire_near_fuel, reply, err);
}

enum jc_status jc_api_locate(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return answer_query(exchange, jc_wire_locate, reply, err);
}

enum jc_status jc_api_density(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    return answer_query(exchange, jc_wire_density, reply, err);
}

enum jc_status jc_api_compact(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    struct jc_compaction done;

    if (!exchange->local)
        return jc_fail(err, JC_E_READ_ONLY, "only the Unix socket may ask for a compaction");
    JC_TRY(jc_store_compact(exchange->service->store, COMPACT_WAIT_S, &done, err));
    *reply = jc_wire_compaction(done.generation, done.cursor, done.systems, done.seconds);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}
