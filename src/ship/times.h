/* How long flying takes, in seconds. The defaults are fitted to real journals by bench/journals.c,
 * as docs/ships.md describes. */
#ifndef JC_SHIP_TIMES_H
#define JC_SHIP_TIMES_H

#include <math.h>
#include <stdint.h>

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

#endif
