#include "http/privacy.h"

#include <arpa/inet.h>
#include <string.h>

enum { LOOPBACK_NET = 127 };

static const char *const PROXY_HEADERS[] = {
    "Forwarded",         "Via",
    "X-Forwarded-For",   "X-Forwarded-Host",
    "X-Forwarded-Proto", "X-Forwarded-Server",
    "X-Forwarded-Port",  "X-Real-IP",
    "CF-Connecting-IP",  "True-Client-IP",
};

static bool is_loopback_4(struct in_addr address)
{
    return ntohl(address.s_addr) >> 24 == LOOPBACK_NET;
}

static bool is_loopback_6(const struct in6_addr *address)
{
    return IN6_IS_ADDR_LOOPBACK(address) ||
           (IN6_IS_ADDR_V4MAPPED(address) && address->s6_addr[12] == LOOPBACK_NET);
}

static bool is_loopback_peer(const struct sockaddr *peer)
{
    const void *address = peer;

    if (peer->sa_family == AF_INET)
        return is_loopback_4(((const struct sockaddr_in *)address)->sin_addr);
    return peer->sa_family == AF_INET6 &&
           is_loopback_6(&((const struct sockaddr_in6 *)address)->sin6_addr);
}

/* Of HOST or HOST:PORT. Any other name may have been pointed here by someone else's DNS. */
static bool is_loopback_host(const char *authority)
{
    char host[INET6_ADDRSTRLEN + 1];
    struct in6_addr address_6;
    struct in_addr address_4;

    if (sscanf(authority, "[%46[^]]", host) == 1)
        return inet_pton(AF_INET6, host, &address_6) == 1 && is_loopback_6(&address_6);
    return sscanf(authority, "%46[^:]", host) == 1 &&
           (strcasecmp(host, "localhost") == 0 ||
            (inet_pton(AF_INET, host, &address_4) == 1 && is_loopback_4(address_4)));
}

/* Another site's page, in the pilot's own browser, is not the pilot. */
static bool has_other_origin(const struct jc_exchange *exchange)
{
    const char *origin = jc_exchange_header(exchange, "Origin");
    const char *slashes = origin != NULL ? strstr(origin, "://") : NULL;

    return origin != NULL && (slashes == NULL || !is_loopback_host(slashes + strlen("://")));
}

bool jc_comes_from_pilot(const struct jc_exchange *exchange, const struct sockaddr *peer)
{
    const char *host = jc_exchange_header(exchange, "Host");

    for (size_t i = 0; i < JC_COUNT(PROXY_HEADERS); i++)
        if (jc_exchange_header(exchange, PROXY_HEADERS[i]) != NULL)
            return false;
    if (has_other_origin(exchange))
        return false;

    /* A bare proxy_pass of nginx adds no header and gives a loopback Host, but speaks HTTP/1.0. */
    return exchange->local || (is_loopback_peer(peer) && host != NULL && is_loopback_host(host) &&
                               !exchange->is_http_1_0);
}
