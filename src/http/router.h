/* The table of endpoints, and how their failures reach the client. */
#ifndef JC_HTTP_ROUTER_H
#define JC_HTTP_ROUTER_H

#include "http/exchange.h"

/* Each leaves a response in the exchange. Refusing takes over `details`, which may be NULL. */
void jc_router_answer(struct jc_exchange *exchange, const char *method, const char *path);
void jc_router_refuse(struct jc_exchange *exchange, enum jc_status status,
                      const struct jc_error *err, json_t *details);

#endif
