/* Who may see the stars of a private journal: programs on the pilot's own machine. */
#ifndef JC_HTTP_PRIVACY_H
#define JC_HTTP_PRIVACY_H

#include <sys/socket.h>

#include "http/exchange.h"

bool jc_comes_from_pilot(const struct jc_exchange *exchange, const struct sockaddr *peer);

#endif
