/* Random galaxies and route requests. A seed decides everything. */
#ifndef JC_TESTS_SCENARIO_H
#define JC_TESTS_SCENARIO_H

#include "model/request.h"

enum { SCENARIO_LIST_MAX = 8, SCENARIO_SMALL_MAX = 32 };

struct scenario {
    uint64_t seed, random;
    const char *shape;
    struct jc_system *systems;
    size_t count;
    size_t ends[2]; /* The systems between which the shape makes the way hard. */

    struct jc_request request; /* Its lists point into the arrays below. */
    uint64_t avoided[SCENARIO_LIST_MAX], permitted[SCENARIO_LIST_MAX];
    struct jc_sphere spheres[SCENARIO_LIST_MAX];
};

/* A ship, and for it up to SCENARIO_SMALL_MAX systems: a cloud, a maze, clusters with voids
 * between, a horseshoe that forces a detour, or a chain with gaps that only a light ship crosses.
 */
void scenario_small(struct scenario *scenario, uint64_t seed);

/* The last of those shapes, with gaps that a ship can more often get light enough for. */
void scenario_light(struct scenario *scenario, uint64_t seed);

/* A ship, and up to some thousands of systems in a long slab with holes in it. */
void scenario_large(struct scenario *scenario, uint64_t seed);

/* Makes a new request for the ship. Each option leaves its default with the chance `oddness`. */
void scenario_ask(struct scenario *scenario, double oddness);

void scenario_release(struct scenario *scenario);

/* NULL if there is none. */
const struct jc_star *scenario_star(const struct scenario *scenario, uint64_t id64);

/* Prints the fault, the seed and the request, and with $SEED set, a small galaxy's stars. */
JC_PRINTF(2) void scenario_report(const struct scenario *scenario, const char *format, ...);

/* The seeds to run: $SEED alone, or the first $SEEDS, or the first `usual`. */
void scenario_seeds(uint64_t usual, uint64_t *first, uint64_t *count);

/* Draws from the scenario's own generator. */
double scenario_between(struct scenario *scenario, double least, double most);
bool scenario_chance(struct scenario *scenario, double chance);
uint32_t scenario_below(struct scenario *scenario, size_t bound);

#endif
