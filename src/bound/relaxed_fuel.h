/* The fuel arithmetic of the relaxation. It counts rations: the tonnes that may be burnt, which
 * leaves out the reserve and what the reservoir has drawn. Every figure errs in the ship's favour.
 */
#ifndef JC_BOUND_RELAXED_FUEL_H
#define JC_BOUND_RELAXED_FUEL_H

#include "model/rules.h"

/* If not, every ration is 0. */
bool jc_ration_counts(const struct jc_rules *rules);

double jc_ration_at_start(const struct jc_rules *rules);

/* The most that the ship can ever have. */
double jc_ration_most(const struct jc_rules *rules);

/* Whether a ship that comes to the site with that much can leave it with the most. */
bool jc_ration_is_most(const struct jc_rules *rules, const struct jc_site *site, double ration);

/* No jump from a system with that boost is longer. */
double jc_ration_reach_ly(const struct jc_rules *rules, enum jc_boost boost);

/* A jump from a site, which may be the rules' start. */
struct jc_leap {
    const struct jc_site *from;
    bool is_first;
    bool by_gate;
    double distance_ly;
};

/* The most that is left after the leap, for a ship that came to its site with that much. Negative
 * if it cannot be made. */
double jc_ration_after(const struct jc_rules *rules, struct jc_leap leap, double ration);

/* The least with which a ship must come to the leap's site, to have that much after it. Infinite
 * if nothing will do. */
double jc_ration_before(const struct jc_rules *rules, struct jc_leap leap, double ration);

#endif
