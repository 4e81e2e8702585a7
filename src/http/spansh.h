/* The endpoints under /api, which answer as Spansh's do, errors included. */
#ifndef JC_HTTP_SPANSH_H
#define JC_HTTP_SPANSH_H

#include "http/exchange.h"

/* Answers every path that begins /api/, whatever the method. */
jc_endpoint jc_api_spansh;

#endif
