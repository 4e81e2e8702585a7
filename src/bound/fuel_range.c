#include "bound/fuel_range.h"

enum { LONGEST_RUN = 4096 }; /* Jumps. A tank that lasts longer is taken to be no hindrance. */

/* A run of jumps with no refuel. */
struct run {
    const struct jc_rules *rules;
    double fuel, floor;
    unsigned jumps;
    double ranges, powers; /* Sums over those jumps, of the drive's own part. */
};

/* A jump that burns b of the u tonnes that it could gains (b / u)^(1 / p) of the booster's ly. This
 * bounds the sum of those b / u, by the integral of 1 / u over the fuel that is burnt. */
static double booster_burns(const struct run *run)
{
    const double full = run->rules->ship->max_fuel_per_jump;
    const double knee = fmin(fmax(full, run->floor), run->fuel);

    if (run->fuel <= run->floor)
        return 0;
    return run->floor > 0 ? (run->fuel - knee) / full + log(knee / run->floor) : INFINITY;
}

/* Adds a jump, and returns the most that all of them cover unboosted. No jump burns more than the
 * drive's limit, which bounds its range; Hoelder's inequality bounds the best use of the fuel, for
 * the drive and for the booster. */
static double extend(struct run *run)
{
    const struct jc_ship *ship = run->rules->ship;
    const double lightest = fmax(run->floor, run->fuel - run->jumps++ * ship->max_fuel_per_jump);
    const double range =
        jc_rules_range_ly(run->rules, fmin(run->fuel, lightest)) - ship->booster_ly;
    const double full_jumps = fmax(0, run->fuel - run->floor) / ship->max_fuel_per_jump;
    const double p = ship->fuel_power, q = p / (p - 1);

    run->ranges += range;
    run->powers += pow(range / ship->max_range, q);
    return fmin(run->ranges, ship->max_range * pow(run->powers, 1 / q) * pow(full_jumps, 1 / p)) +
           ship->booster_ly * run->jumps * pow(fmin(1, booster_burns(run) / run->jumps), 1 / p);
}

/* No run of that many jumps or more, on one tank, covers more than this on average. */
static double most_stride_ly(const struct jc_rules *rules, unsigned jumps)
{
    const struct jc_ship *ship = rules->ship;

    return (jc_rules_range_ly(rules, 0) - ship->booster_ly) *
               jc_ship_share(ship, ship->tank / jumps) +
           ship->booster_ly;
}

/* The most that a jump covers on average, from a refuel up to any later jump before the next. */
static double mean_stride_ly(const struct jc_rules *rules)
{
    struct run run = {rules, rules->ship->tank, rules->request->reserve, 0, 0, 0};
    double best_ly = 0;

    while (run.jumps < LONGEST_RUN) {
        const double covered_ly = extend(&run);

        best_ly = fmax(best_ly, covered_ly / run.jumps);
        if (most_stride_ly(rules, run.jumps) < best_ly)
            return best_ly;
    }
    return jc_rules_range_ly(rules, 0);
}

/* The inequality says nothing of a drive whose burn grows hardly faster than the distance. */
static bool burns_steeply(const struct jc_ship *ship)
{
    return jc_ship_burns(ship) && ship->fuel_power > 1.1;
}

struct jc_stride jc_fuel_range_stride(const struct jc_rules *rules)
{
    const struct jc_ship *ship = rules->ship;
    const double longest_ly = jc_rules_range_ly(rules, 0);

    if (!burns_steeply(ship))
        return (struct jc_stride){longest_ly, 0};

    struct jc_stride stride = {mean_stride_ly(rules), 0};

    /* Until its first refuel the ship may be lighter than usual, but has one tank at most. */
    for (unsigned jumps = 1; jumps < LONGEST_RUN; jumps++) {
        const double gain_ly = most_stride_ly(rules, jumps) - stride.ly;

        if (gain_ly <= 0)
            return stride;
        stride.excess_ly = fmax(stride.excess_ly, jumps * gain_ly);
    }
    return (struct jc_stride){longest_ly, 0};
}

double jc_fuel_range_jumps(const struct jc_rules *rules, double distance_ly)
{
    if (!burns_steeply(rules->ship))
        return 0;

    const double stride_ly = rules->scoops ? mean_stride_ly(rules) : 0;
    const double floor = rules->scoops ? 0 : rules->request->reserve;
    struct run first = {rules, rules->request->fuel, floor, 0, 0, 0};
    double least = JC_JUMPS_MAX, left_ly = distance_ly;

    while (first.jumps < least) {
        if (left_ly < JC_SLACK_LY)
            return first.jumps;
        if (stride_ly > 0)
            least = fmin(least, first.jumps + jc_whole_jumps(left_ly / stride_ly));
        left_ly = distance_ly - extend(&first);
    }
    return least;
}
