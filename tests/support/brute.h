/* Finds the best route through a small galaxy by trying every order of systems, every boost and
 * every choice of refuels. With a ship it tries up to BRUTE_JUMPS_MAX, and no system twice. With a
 * fixed range it misses no route. */
#ifndef JC_TESTS_BRUTE_H
#define JC_TESTS_BRUTE_H

#include "support/scenario.h"

enum { BRUTE_JUMPS_MAX = 12 };

/* What a pilot does only when there is no other way, and what the planner never does: to stop
 * scooping at a quarter, a half or three quarters of the tank. */
enum brute_option { BRUTE_INJECTIONS = 1 << 0, BRUTE_RESERVE = 1 << 1, BRUTE_PART_FILLS = 1 << 2 };

struct brute_result {
    bool finished; /* False if there were too many ways to try. */
    bool found;
    uint32_t jumps;
    double cost;   /* In jumps, seconds or tonnes. */
    char way[256]; /* Such as "0 3r 5*1 7": r refuels, and *1 leaves with boost 1. */
};

/* The fewest jumps. */
struct brute_result brute_force(const struct scenario *scenario, unsigned options);

/* The least time or fuel within so many jumps. */
struct brute_result brute_cheapest(const struct scenario *scenario, unsigned options,
                                   enum jc_objective objective, unsigned most_jumps);

#endif
