/* The endpoints under /api-v1, which answer as EDSM's do. */
#ifndef JC_HTTP_EDSM_H
#define JC_HTTP_EDSM_H

#include "http/exchange.h"

/* Answers every path that begins /api-v1/, by GET or by POST. */
jc_endpoint jc_api_edsm;

#endif
