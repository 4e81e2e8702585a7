/* The change feed: pages, and server-sent events. */
#ifndef JC_HTTP_CHANGES_H
#define JC_HTTP_CHANGES_H

#include "http/exchange.h"

/* Each holds a connection for long, so they may take only a share of those. */
enum { JC_FOLLOWERS_MAX = 150 };

jc_endpoint jc_api_changes;

struct jc_page_request {
    struct jc_cursor since;
    size_t limit;
    bool records;
};

/* Sets *reply as the functions of wire/ do, and moves the request on to the next page. */
JC_MUST_USE enum jc_status jc_changes_page(const struct jc_store *store,
                                           struct jc_page_request *request, json_t **reply,
                                           struct jc_error *err);

#endif
