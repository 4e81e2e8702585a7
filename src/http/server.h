/* HTTP on one listening socket. Each has limits of its own, so that a crowd on TCP cannot shut an
 * operator out of the Unix socket. */
#ifndef JC_HTTP_SERVER_H
#define JC_HTTP_SERVER_H

#include "http/service.h"

struct jc_server;

/* Takes over the listener, whether or not it succeeds. Only a local server changes the store. */
JC_MUST_USE enum jc_status jc_server_start(struct jc_service *service, int listener, bool local,
                                           struct jc_server **out, struct jc_error *err);

/* Waits for the endpoints that are at work, so set service->stopping first. Accepts NULL. */
void jc_server_stop(struct jc_server *server);

#endif
