/* The sites whose pages may call the API from a browser. */
#ifndef JC_HTTP_ORIGINS_H
#define JC_HTTP_ORIGINS_H

#include <stddef.h>

#include "base/status.h"

enum { JC_ORIGINS_MAX = 16 };

/* As a browser spells it, or "*" for any. */
struct jc_web_origin {
    char text[300];
};

/* A zeroed one allows none. */
struct jc_origins {
    struct jc_web_origin items[JC_ORIGINS_MAX];
    size_t count;
};

/* Takes what an operator wrote. Fails with JC_E_REQUEST. */
JC_MUST_USE enum jc_status jc_origins_add(struct jc_origins *origins, const char *text,
                                          struct jc_error *err);

/* The item that allows a request's Origin, or an empty one. */
struct jc_web_origin jc_origins_match(const struct jc_origins *origins, const char *origin);

#endif
