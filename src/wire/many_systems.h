/* Looking up many systems in one call, at one cursor. */
#ifndef JC_WIRE_MANY_SYSTEMS_H
#define JC_WIRE_MANY_SYSTEMS_H

#include "wire/lookup.h"

enum { JC_MANY_SYSTEMS_MAX = 10000 };

/* The question's `systems` lists names and id64s. The reply's has a system or null for each, and
 * `unresolved` explains each null. */
jc_wire_lookup jc_wire_many_systems;

bool jc_wire_many_is_large(const json_t *question);

#endif
