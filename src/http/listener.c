#include "http/listener.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

enum { SOCKET_MODE = 0660, SOCKET_TYPE = SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK };

static enum jc_status give_up(int *fd, const char *address, struct jc_error *err)
{
    const enum jc_status status = jc_fail_errno(err, "listen on", address);

    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    return status;
}

static bool is_stale(const struct sockaddr_un *address)
{
    struct stat facts;

    if (lstat(address->sun_path, &facts) != 0 || !S_ISSOCK(facts.st_mode))
        return false;
    const int probe = socket(AF_UNIX, SOCKET_TYPE, 0);
    if (probe < 0)
        return false;
    const bool refused = connect(probe, (const struct sockaddr *)address, sizeof *address) != 0 &&
                         errno == ECONNREFUSED;
    close(probe);
    return refused;
}

enum jc_status jc_listen_unix(const char *path, int *fd, struct jc_error *err)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t length = strlen(path);

    *fd = -1;
    if (length == 0 || length >= sizeof address.sun_path)
        return jc_fail(err, JC_E_REQUEST,
                       "a socket's path holds 1 to %zu bytes, so give another with --socket: %s",
                       sizeof address.sun_path - 1, path);
    memcpy(address.sun_path, path, length);
    if (is_stale(&address))
        unlink(path);

    /* Nobody can connect before listen(), so the mode is never too wide. */
    *fd = socket(AF_UNIX, SOCKET_TYPE, 0);
    if (*fd < 0 || bind(*fd, (const struct sockaddr *)&address, sizeof address) != 0 ||
        chmod(path, SOCKET_MODE) != 0 || listen(*fd, SOMAXCONN) != 0)
        return give_up(fd, path, err);
    return JC_OK;
}

/* No host has a space or anything but ASCII in its name, so no resolver need be asked. */
static bool is_plain(const char *address)
{
    while (*address > ' ' && *address <= '~')
        address++;
    return *address == '\0';
}

static enum jc_status resolve(const char *address, struct addrinfo **found, struct jc_error *err)
{
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    const char *colon = strrchr(address, ':'), *port = colon != NULL ? colon + 1 : address;
    char host[NI_MAXHOST] = "127.0.0.1";
    uint64_t number;

    if (colon == address || !is_plain(address) || !jc_text_to_u64(port, &number) ||
        number > UINT16_MAX)
        return jc_fail(err, JC_E_REQUEST,
                       "listen: give HOST:PORT, or a port for loopback, not \"%.100s\"", address);
    if (colon != NULL) {
        const int bracket = address[0] == '[' && colon[-1] == ']';

        snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * bracket,
                 address + bracket);
    }

    const int fault = getaddrinfo(host, port, &hints, found);
    if (fault != 0)
        return jc_fail(err, JC_E_INPUT, "listen on %.100s: %s", address, gai_strerror(fault));
    return JC_OK;
}

static void spell_bound(int fd, char bound[JC_ADDRESS_BUFFER])
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[64] = "", port[8] = "";

    getsockname(fd, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(bound, JC_ADDRESS_BUFFER, address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host,
             port);
}

enum jc_status jc_listen_tcp(const char *address, int *fd, char bound[JC_ADDRESS_BUFFER],
                             struct jc_error *err)
{
    enum jc_status status = JC_OK;
    struct addrinfo *found;

    *fd = -1;
    JC_TRY(resolve(address, &found, err));
    *fd = socket(found->ai_family, SOCKET_TYPE, 0);
    if (*fd < 0 || setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*fd, found->ai_addr, found->ai_addrlen) != 0 || listen(*fd, SOMAXCONN) != 0)
        status = give_up(fd, address, err);
    else
        spell_bound(*fd, bound);
    freeaddrinfo(found);
    return status;
}
