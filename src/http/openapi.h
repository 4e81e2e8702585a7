/* The files of schemas/, served as one OpenAPI document that refers to no other. */
#ifndef JC_HTTP_OPENAPI_H
#define JC_HTTP_OPENAPI_H

#include "http/exchange.h"

jc_endpoint jc_api_openapi;

#endif
