#ifndef TEST_SUPPORT_LISTING_H
#define TEST_SUPPORT_LISTING_H

#include "wire/lookup.h"

/* jc_wire_find_systems(), with its text parsed, so that it is tested like the other look-ups. */
jc_wire_lookup test_find_systems;

#endif
