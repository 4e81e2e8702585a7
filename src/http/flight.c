#include "wire/flight.h"
#include "http/api.h"

/* It reads no stars and keeps nothing, so it needs neither a view nor a turn among the plots. */
enum jc_status jc_api_flight(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *question;

    JC_TRY(jc_exchange_json(exchange, &question, err));
    const enum jc_status status = jc_wire_flight(question, reply, err);
    json_decref(question);
    return status;
}
