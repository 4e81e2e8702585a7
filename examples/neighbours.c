/* Lists the neutron stars nearest to a system, and prints the route to the first, as JSON.
 *
 *     cc neighbours.c $(pkg-config --cflags --libs jetcone) -o neighbours
 *     ./neighbours /var/lib/jetcone Sol */
#include <inttypes.h>
#include <jetcone/jetcone.h>
#include <stdio.h>
#include <stdlib.h>

enum { WANTED = 5, RADIUS_LY = 1000 };

static enum jetcone_status print_route(const struct jetcone_view *view, uint64_t from, uint64_t to,
                                       struct jetcone_error *err)
{
    char request[128], *reply;

    snprintf(request, sizeof request, "{\"from\": %" PRIu64 ", \"to\": %" PRIu64 ", \"range\": 50}",
             from, to);
    const enum jetcone_status status = jetcone_route(view, request, NULL, &reply, err);
    if (status == JETCONE_OK)
        puts(reply);
    free(reply);
    return status;
}

static enum jetcone_status explore(const struct jetcone_view *view, const char *name,
                                   struct jetcone_error *err)
{
    struct jetcone_system home, stars[WANTED];
    size_t count = 0;

    enum jetcone_status status = jetcone_find(view, name, &home, err);
    if (status == JETCONE_OK)
        status = jetcone_near(view, (double[]){home.x, home.y, home.z}, RADIUS_LY, "N", stars,
                              WANTED, &count, err);
    for (size_t i = 0; i < count; i++)
        printf("%" PRIu64 " at %.10g, %.10g, %.10g\n", stars[i].id64, stars[i].x, stars[i].y,
               stars[i].z);
    return count > 0 ? print_route(view, home.id64, stars[0].id64, err) : status;
}

int main(int argc, char **argv)
{
    struct jetcone_store *store;
    struct jetcone_view *view = NULL;
    struct jetcone_error err;

    if (argc != 3) {
        fputs("usage: neighbours DIR SYSTEM\n", stderr);
        return JETCONE_BAD_REQUEST;
    }

    enum jetcone_status status = jetcone_open(argv[1], &store, &err);
    if (status == JETCONE_OK)
        status = jetcone_pin(store, &view, &err);
    if (status == JETCONE_OK)
        status = explore(view, argv[2], &err);
    if (status != JETCONE_OK)
        fprintf(stderr, "%s: %s\n", err.code, err.message);
    jetcone_unpin(view);
    jetcone_close(store);
    return (int)status;
}
