/* Letting the pages of an allowed origin read replies. They get what any stranger on TCP would:
 * never the Unix socket's powers or the pilot's journal, even if they are served from localhost. */
#ifndef JC_HTTP_CORS_H
#define JC_HTTP_CORS_H

#include "http/exchange.h"

/* Sets the exchange's allowed_origin, and with one clears is_pilots. */
void jc_cors_admit(struct jc_exchange *exchange, const char *path);

/* Responds and returns true, if this is a browser asking leave for such a page. */
bool jc_cors_answer_preflight(struct jc_exchange *exchange, const char *method);

/* Adds to the response. */
void jc_cors_describe(struct jc_exchange *exchange);

#endif
