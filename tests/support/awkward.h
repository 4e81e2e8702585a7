/* Random systems that go where an index is likeliest to be wrong: across the planes where Morton
 * keys jump, into the galaxy's corners, onto one spot, and under every sort of name. */
#ifndef JC_TESTS_AWKWARD_H
#define JC_TESTS_AWKWARD_H

#include "galaxy/system.h"

struct jc_point test_awkward_point(uint64_t *seed);

/* Fills the array with systems of distinct id64s. */
void test_awkward_systems(uint64_t *seed, struct jc_system *systems, size_t count);

/* Moves, renames, reclassifies or removes the system, or brings it back. */
void test_awkward_change(uint64_t *seed, struct jc_system *system);

#endif
