/* A galaxy that a test draws star by star, and plots through. */
#ifndef JC_TESTS_CHART_H
#define JC_TESTS_CHART_H

#include "base/random.h"
#include "plan/plot.h"
#include "support/check.h"
#include "support/galaxy.h"

enum { SYSTEMS_MAX = 20000 };

static const struct jc_plot_limits LIMITS = {
    .time_s = 200, .memory_bytes = 256 << 20, .threads = 1};

/* Dry mass 100 t, a tank of 20 t, and 43.75 ly with that full. */
static const struct jc_ship SHIP = {100, 20, 5, 2, 0, 50, 4, 1.5, 1};

static struct jc_system systems[SYSTEMS_MAX];
static uint32_t count;

static inline struct jc_star *add(double x, double y, double z, unsigned star_class)
{
    struct jc_point at = {0};

    assert_true(count < SYSTEMS_MAX && jc_point_from_ly(x, y, z, &at));
    systems[count] = test_system(count, at, star_class);
    return &systems[count++].star;
}

static inline void add_cloud(uint64_t seed, uint32_t stars, double corner_ly, double edge_ly)
{
    while (stars-- > 0) {
        const double x = jc_random_unit(&seed), y = jc_random_unit(&seed),
                     z = jc_random_unit(&seed);

        add(corner_ly + x * edge_ly, y * edge_ly, z * edge_ly, JC_CLASS_K);
    }
}

static inline int empty_the_galaxy(void **state)
{
    (void)state;
    count = 0;
    return 0;
}

/* From the first system to the last. */
static inline struct jc_request request_for(struct jc_ship ship)
{
    return (struct jc_request){.stops = {systems[0].star, systems[count - 1].star},
                               .stop_count = 2,
                               .ship = ship,
                               .fuel = ship.tank,
                               .times = JC_USUAL_TIMES,
                               .effort = JC_EFFORT_QUICK,
                               .neutrons = true,
                               .max_companion_ls = 1500};
}

/* Leaves out the hops. */
static inline struct jc_route plot_within(const struct jc_request *request,
                                          const struct jc_plot_limits *limits,
                                          enum jc_status expected)
{
    struct jc_view *view = test_view(systems, count, 0);
    struct jc_route route;
    struct jc_error err = {""};
    const enum jc_status status = jc_plot(view, request, limits, &route, &err);

    jc_view_unpin(view);
    free(route.hops);
    route.hops = NULL;
    if (status != expected)
        fail_msg("status %d, not %d: %s", status, expected, err.text);
    return route;
}

static inline struct jc_route plot(const struct jc_request *request, enum jc_status expected)
{
    return plot_within(request, &LIMITS, expected);
}

#endif
