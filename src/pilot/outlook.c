#include "pilot/outlook.h"

/* Enough to find the fuel in the largest tank to within a gram. */
enum { BISECTIONS = 32 };

/* A route's figures have six decimals. */
static const double ROUNDING_TONNES = 1e-4;

static bool refuels_before(const struct jc_outlook *outlook, const struct jc_jump_ahead *jump)
{
    return jump->after_refuel && outlook->ship->scoop_rate > 0;
}

static double draw_of(const struct jc_jump_ahead *jump)
{
    return JC_RESERVOIR_DRAW * jump->seconds;
}

static double fuel_after(const struct jc_outlook *outlook, const struct jc_jump_ahead *jump,
                         double fuel)
{
    return fuel -
           jc_ship_burn(outlook->ship, outlook->cargo, fuel, jump->distance_ly / jump->factor);
}

/* A ship that started too low was planned to leave less than the reserve. */
static void set_limits(const struct jc_outlook *outlook)
{
    double drawn = 0;

    for (struct jc_jump_ahead *jump = outlook->jumps; jump < outlook->jumps + outlook->count;
         jump++) {
        const double range_ly = (jump->distance_ly + outlook->margin_ly / 2) / jump->factor;

        if (jump->after_refuel)
            drawn = 0;
        jump->floor = fmax(0, fmin(outlook->reserve, jump->fuel_left - drawn)) / 2;
        jump->max_fuel =
            fmin(outlook->ship->tank, jc_ship_load_for(outlook->ship, range_ly) - outlook->cargo);
        drawn += draw_of(jump);
    }
}

/* More fuel burns more, but never all of the difference. */
static double least_to_leave(const struct jc_outlook *outlook, const struct jc_jump_ahead *jump,
                             double wanted)
{
    double low = 0, high = jump->max_fuel;

    if (high <= 0 || fuel_after(outlook, jump, high) < wanted - ROUNDING_TONNES)
        return INFINITY;
    for (unsigned i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;

        *(fuel_after(outlook, jump, middle) < wanted ? &low : &high) = middle;
    }
    return high;
}

static void set_least_fuel(const struct jc_outlook *outlook)
{
    double needed_next = 0;

    for (size_t i = outlook->count; i-- > 0;) {
        struct jc_jump_ahead *jump = &outlook->jumps[i];
        const double wanted = needed_next > 0 ? needed_next + draw_of(jump) : 0;

        jump->least_fuel = least_to_leave(outlook, jump, fmax(jump->floor, wanted));
        needed_next = refuels_before(outlook, jump) ? 0 : jump->least_fuel;
    }
}

enum jc_trouble jc_outlook_fly(const struct jc_outlook *outlook, size_t *failed)
{
    double fuel = outlook->fuel;

    set_limits(outlook);
    set_least_fuel(outlook);
    for (*failed = 0; *failed < outlook->count; ++*failed) {
        const struct jc_jump_ahead *jump = &outlook->jumps[*failed];

        if (refuels_before(outlook, jump))
            fuel = outlook->ship->tank;
        if (fuel > jump->max_fuel)
            return JC_TROUBLE_RANGE;
        fuel = fuel_after(outlook, jump, fuel);
        if (fuel < jump->floor - ROUNDING_TONNES)
            return JC_TROUBLE_FUEL;
        fuel = fmax(0, fuel - draw_of(jump));
    }
    return JC_TROUBLE_NONE;
}
