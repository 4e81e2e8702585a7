/* Times look-ups of random systems against /healthz, in turn, over one connection to a server.
 * The client does next to nothing, so that its own time does not flatter the ratio. Prints a JSON
 * line for each kind, in microseconds.
 *
 *     lookups STORE SOCKET */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/random.h"
#include "support/sample.h"

enum { ROUNDS = 20000, PATH_BUFFER = 64 + 3 * JC_NAME_BUFFER };
enum kind { HEALTH, ID64, NAME, PREFIX, KINDS };

static void fail(const char *what)
{
    fprintf(stderr, "lookups: %s\n", what);
    exit(EXIT_FAILURE);
}

static void spell_path(enum kind kind, const struct jc_view *view, uint64_t *seed, char *path)
{
    const struct jc_system system = bench_any_system(view, seed);
    char name[JC_NAME_BUFFER];
    size_t length = jc_name_spell(&system.name, system.star.id64, name);

    if (kind == HEALTH || kind == ID64) {
        sprintf(path, kind == HEALTH ? "/healthz" : "/v1/systems/%" PRIu64, system.star.id64);
        return;
    }
    if (kind == PREFIX)
        length = 1 + jc_random_below(seed, (uint32_t)length);
    path += sprintf(path, "/v1/systems?%s=", kind == NAME ? "name" : "prefix");
    for (size_t i = 0; i < length; i++)
        path += sprintf(path, isalnum((uint8_t)name[i]) ? "%c" : "%%%02x", (uint8_t)name[i]);
}

/* Every reply is a line of JSON, and a look-up's must hold a system. */
static double ask(int fd, const char *path, bool finds)
{
    static char reply[1 << 16];
    char request[PATH_BUFFER + 64];
    const int length =
        sprintf(request, "GET %.*s HTTP/1.1\r\nHost: localhost\r\n\r\n", PATH_BUFFER, path);
    const double started_s = jc_monotonic_s();
    size_t size = 0;

    if (write(fd, request, (size_t)length) != length)
        fail("cannot send");
    while (size < 2 || memcmp(reply + size - 2, "}\n", 2) != 0) {
        const ssize_t got = read(fd, reply + size, sizeof reply - size);

        if (got <= 0)
            fail("no reply");
        size += (size_t)got;
    }

    const double taken_s = jc_monotonic_s() - started_s;
    if (finds && memmem(reply, size, "\"id64\":", 7) == NULL)
        fail(path);
    return taken_s;
}

int main(int argc, char **argv)
{
    static const char *const NAMES[] = {"healthz", "id64", "name", "prefix"};
    static double taken_us[KINDS][ROUNDS];
    static char paths[KINDS * ROUNDS][PATH_BUFFER];
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    uint64_t seed = 1;

    if (argc != 3)
        fail("give STORE and SOCKET");
    struct jc_view *view = bench_view(argv[1]);
    for (unsigned i = 0; i < KINDS * ROUNDS; i++)
        spell_path(i % KINDS, view, &seed, paths[i]);
    jc_view_unpin(view);

    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    snprintf(address.sun_path, sizeof address.sun_path, "%s", argv[2]);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        fail("cannot connect");
    for (unsigned i = 0; i < KINDS * ROUNDS; i++)
        taken_us[i % KINDS][i / KINDS] = 1e6 * ask(fd, paths[i], i % KINDS != HEALTH);

    for (unsigned kind = 0; kind < KINDS; kind++)
        printf("{\"kind\": \"%s\", \"median\": %.1f, \"p99\": %.1f}\n", NAMES[kind],
               bench_percentile(taken_us[kind], ROUNDS, 0.5),
               bench_percentile(taken_us[kind], ROUNDS, 0.99));
    return 0;
}
