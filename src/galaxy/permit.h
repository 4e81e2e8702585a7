/* Permit locks. No feed carries them, so the known ones are built in. */
#ifndef JC_GALAXY_PERMIT_H
#define JC_GALAXY_PERMIT_H

#include "galaxy/system.h"

enum { JC_LOCKED_SYSTEM_COUNT = 54, JC_LOCKED_REGION_COUNT = 28 };

/* In order of id64. */
extern const struct jc_locked_system {
    uint64_t id64;
    const char *name;
} JC_LOCKED_SYSTEMS[JC_LOCKED_SYSTEM_COUNT];

extern const struct jc_locked_region {
    const char *name;
    struct jc_point centre;
    double radius_ly;
} JC_LOCKED_REGIONS[JC_LOCKED_REGION_COUNT];

/* Whether the system has a lock of its own, by its record or else by the list. */
bool jc_permit_locks_system(const struct jc_star *star);

/* Whether it has one, or lies in a locked region. */
bool jc_permit_needed(const struct jc_star *star);

/* False only if no built-in lock reaches into the box. */
bool jc_permit_locks_any(struct jc_box box);

#endif
