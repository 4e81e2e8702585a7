/* Small galaxies for tests, held in memory. Any failure fails the running test. */
#ifndef JC_TESTS_GALAXY_H
#define JC_TESTS_GALAXY_H

#include "view/view.h"

/* A system named "Test N", with an id64 that fits its position and is unique to `number`, which
 * is under 2^20. Ids do not rise with the number. */
struct jc_system test_system(uint32_t number, struct jc_point at, unsigned star_class);

/* A view of these systems. The last `pending` of them are changes that lie over the generation,
 * in more than one layer if there are several; they may replace earlier ones. Unpin it. */
struct jc_view *test_view(const struct jc_system *systems, size_t count, size_t pending);

#endif
