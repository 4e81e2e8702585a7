/* How long flying takes, in seconds. The defaults are fitted to real journals by bench/journals.c,
 * as docs/ships.md describes. */
#ifndef JC_SHIP_TIMES_H
#define JC_SHIP_TIMES_H

#include <stdint.h>

#include "ship/ship.h"

struct jc_times {
    double jump;
    double boosted; /* In place of `jump`, when supercharged. */
    double refuel;  /* Besides the scooping itself. */
};

#define JC_USUAL_TIMES ((struct jc_times){.jump = 53, .boosted = 65, .refuel = 1})

/* Supercruise to a companion star. The arrival star, at 0 ls, takes none. */
static inline double jc_cruise_s(uint32_t ls)
{
    return ls == 0 ? 0 : 54 + 10.5 * cbrt(ls);
}

/* From being ready to leave that way, so far from the boost star, to the next arrival. */
static inline double jc_jump_s(const struct jc_times *times, enum jc_boost boost, uint32_t boost_ls)
{
    return jc_boost_is_supercharge(boost) ? times->boosted + jc_cruise_s(boost_ls) : times->jump;
}

static inline double jc_refuel_s(const struct jc_times *times, const struct jc_ship *ship,
                                 double tonnes, uint32_t scoop_ls)
{
    return times->refuel + jc_cruise_s(scoop_ls) + tonnes / ship->scoop_rate;
}

#endif
