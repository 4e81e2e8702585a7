/* A ship's figures, and the game's fuel physics. Masses are in tonnes, distances in ly. */
#ifndef JC_SHIP_SHIP_H
#define JC_SHIP_SHIP_H

#include <math.h>
#include <stdbool.h>

struct jc_ship {
    double dry_mass;
    double tank; /* 0 for a fixed range, which burns nothing and never changes. */
    double max_fuel_per_jump, fuel_power;
    double booster_ly;
    double max_range; /* With no cargo, and just the fuel for that one jump. */
    double neutron_boost, dwarf_boost;
    double scoop_rate; /* Tonnes a second; 0 without a scoop. */
};

/* What the drives other than the Mk II gain. */
#define JC_NEUTRON_BOOST 4.0
#define JC_DWARF_BOOST 1.5

/* Each supercharge wears the drive. In real journals, pilots repair it once in so many. */
enum { JC_SUPERCHARGES_PER_REPAIR = 22 };

#define JC_BASIC_INJECTION 1.25
#define JC_STANDARD_INJECTION 1.5
#define JC_PREMIUM_INJECTION 2.0

/* How a ship leaves a system. */
enum jc_boost {
    JC_BOOST_NONE,
    JC_BOOST_NEUTRON,
    JC_BOOST_DWARF,
    JC_BOOST_GATE,
    JC_BOOST_BASIC, /* The injections, weakest first. */
    JC_BOOST_STANDARD,
    JC_BOOST_PREMIUM,
    JC_BOOSTS,
};

enum { JC_INJECTIONS = JC_BOOSTS - JC_BOOST_BASIC };

static inline bool jc_boost_is_supercharge(enum jc_boost boost)
{
    return boost == JC_BOOST_NEUTRON || boost == JC_BOOST_DWARF;
}

/* What the boost multiplies the range by. A gate does not use the drive. */
static inline double jc_ship_boost_factor(const struct jc_ship *ship, enum jc_boost boost)
{
    const double factors[JC_BOOSTS] = {1,
                                       ship->neutron_boost,
                                       ship->dwarf_boost,
                                       1,
                                       JC_BASIC_INJECTION,
                                       JC_STANDARD_INJECTION,
                                       JC_PREMIUM_INJECTION};

    return factors[boost];
}

static inline struct jc_ship jc_ship_fixed(double range_ly, double neutron_boost,
                                           double dwarf_boost)
{
    return (struct jc_ship){
        .max_range = range_ly, .neutron_boost = neutron_boost, .dwarf_boost = dwarf_boost};
}

static inline bool jc_ship_burns(const struct jc_ship *ship)
{
    return ship->tank > 0;
}

/* Tonnes a second that the reservoir draws from the tank in flight: about 1.2 an hour. */
#define JC_RESERVOIR_DRAW (1.2 / 3600)

/* Distances below are unboosted: a boost divides the real one. */

/* The range with that much cargo and fuel aboard, if the fuel suffices for a full burn. No ship of
 * that load or more does better. */
static inline double jc_ship_full_range(const struct jc_ship *ship, double load)
{
    if (!jc_ship_burns(ship))
        return ship->max_range;
    return (ship->max_range - ship->booster_ly) * (ship->dry_mass + ship->max_fuel_per_jump) /
               (ship->dry_mass + load) +
           ship->booster_ly;
}

/* The fuel for a jump of that share of jc_ship_burn_range(). */
static inline double jc_ship_share_burn(const struct jc_ship *ship, double share)
{
    return ship->max_fuel_per_jump * pow(share, ship->fuel_power);
}

/* The reverse, up to a share of 1. */
static inline double jc_ship_share(const struct jc_ship *ship, double fuel)
{
    if (fuel >= ship->max_fuel_per_jump)
        return 1;
    return fuel > 0 ? pow(fuel / ship->max_fuel_per_jump, 1 / ship->fuel_power) : 0;
}

/* The distance that would take a full burn. With less than that aboard it is beyond reach, and is
 * more than the full range: the booster's gain does not shrink with the fuel, so each tonne goes
 * farther. It falls as the fuel rises, except that an empty tank counts without that effect. */
static inline double jc_ship_burn_range(const struct jc_ship *ship, double cargo, double fuel)
{
    const double range = jc_ship_full_range(ship, cargo + fuel);

    if (fuel >= ship->max_fuel_per_jump || fuel <= 0)
        return range;
    return range + ship->booster_ly * (1 / jc_ship_share(ship, fuel) - 1);
}

/* The longest jump. It rises with the fuel up to one full burn, and then falls. */
static inline double jc_ship_range(const struct jc_ship *ship, double cargo, double fuel)
{
    return jc_ship_burn_range(ship, cargo, fuel) * jc_ship_share(ship, fuel);
}

static inline double jc_ship_burn(const struct jc_ship *ship, double cargo, double fuel,
                                  double distance_ly)
{
    return jc_ship_share_burn(ship, distance_ly / jc_ship_burn_range(ship, cargo, fuel));
}

/* No jump of that distance burns less, with that load or more: the booster's part is free. */
static inline double jc_ship_least_burn(const struct jc_ship *ship, double load, double distance_ly)
{
    return jc_ship_share_burn(ship, fmax(0, distance_ly - ship->booster_ly) /
                                        (jc_ship_full_range(ship, load) - ship->booster_ly));
}

/* The heaviest load that still has that full range: infinite if the booster alone gives it. */
static inline double jc_ship_load_for(const struct jc_ship *ship, double range_ly)
{
    if (range_ly <= ship->booster_ly)
        return INFINITY;
    return (ship->max_range - ship->booster_ly) * (ship->dry_mass + ship->max_fuel_per_jump) /
               (range_ly - ship->booster_ly) -
           ship->dry_mass;
}

#endif
