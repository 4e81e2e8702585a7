/* What one jump does to the usable fuel, which is what may be burnt: all but the reserve and what
 * the reservoir has drawn. Every figure errs in the ship's favour.
 *
 * Argument: this ship sheds what makes it too heavy for a jump, refuels wherever it can, and never
 * runs out of injections. So with more usable fuel it can do all that a real one can with less.
 * Assumes: nothing of how much a refuel takes aboard. */
#ifndef JC_BOUND_RELAXED_FUEL_H
#define JC_BOUND_RELAXED_FUEL_H

#include "model/rules.h"

/* If not, the usable fuel is always 0. */
bool jc_relaxed_counts_fuel(const struct jc_rules *rules);

double jc_relaxed_fuel_at_start(const struct jc_rules *rules);

/* The most that the ship can ever have. */
double jc_relaxed_most_fuel(const struct jc_rules *rules);

/* Whether a ship that comes to the node with that much can leave it with the most. */
bool jc_relaxed_leaves_full(const struct jc_rules *rules, const struct jc_node *node,
                            double usable);

/* No jump from a system with that boost is longer. */
double jc_relaxed_reach_ly(const struct jc_rules *rules, enum jc_boost boost);

/* Nor does one of that distance or more burn less. */
double jc_relaxed_least_burn(const struct jc_rules *rules, enum jc_boost boost, double distance_ly);

/* Whether a ship with no scoop is sure to run dry, wherever the stars are. Equal jumps in a
 * straight line burn the least, each at the strongest boost. More of them burn less still, but the
 * reservoir draws on each. */
bool jc_relaxed_runs_dry(const struct jc_rules *rules);

struct jc_relaxed_jump {
    const struct jc_node *from;
    bool is_first; /* Of the whole route. */
    bool by_gate;
    double distance_ly;
};

/* The most that is left after the jump, for a ship that came to its node with that much. Negative
 * if it cannot be made. */
double jc_relaxed_fuel_after(const struct jc_rules *rules, struct jc_relaxed_jump jump,
                             double usable);

/* The least with which a ship must come to the jump's node, to have that much after it. Infinite
 * if nothing will do. */
double jc_relaxed_fuel_before(const struct jc_rules *rules, struct jc_relaxed_jump jump,
                              double usable);

#endif
