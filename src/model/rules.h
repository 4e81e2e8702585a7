/* A request, made ready for searching. */
#ifndef JC_MODEL_RULES_H
#define JC_MODEL_RULES_H

#include "model/cost.h"
#include "model/tolerance.h"

/* A system as this request sees it. */
struct jc_node {
    uint64_t id64;
    struct jc_point at;
    uint32_t scoop_ls, boost_ls;
    uint8_t boost;  /* The strongest that its stars give. */
    bool has_fuel;  /* That this ship can scoop. */
    bool scoopable; /* So, and at the arrival star. */
};

/* What may be allowed beyond the request's first choice. The last five are never flown: they
 * only help to find out why there is no route. */
enum jc_relaxation {
    JC_USE_RESERVE = 1 << 0,
    JC_USE_INJECTIONS = 1 << 1,
    JC_IGNORE_FUEL = 1 << 2,
    JC_IGNORE_AVOID = 1 << 3,
    JC_IGNORE_PERMITS = 1 << 4,
    JC_IGNORE_ELLIPSE = 1 << 5,
    JC_IGNORE_SCOOPABLE_ONLY = 1 << 6,
};

/* The ends of gates may be made stops, beside the request's own. */
enum { JC_RULES_STOPS_MAX = JC_STOPS_MAX + 48 };

enum { JC_REGION_STRIPS = 128, JC_STRIP_SHIFT = 14 }; /* Of 512 ly, and then they repeat. */

_Static_assert(JC_LOCKED_REGION_COUNT <= 32, "a strip has a bit for each");

static inline uint32_t jc_strip_of(int32_t coordinate)
{
    return ((uint32_t)coordinate >> JC_STRIP_SHIFT) % JC_REGION_STRIPS;
}

struct jc_rules {
    const struct jc_request *request;
    const struct jc_ship *ship;
    unsigned relaxed;
    enum jc_effort effort; /* At most the request's. */
    struct jc_costs costs;
    uint32_t most_jumps;

    double factors[JC_BOOSTS];
    enum jc_boost star_boost; /* The strongest that any star may give. */
    enum jc_boost injection;  /* The strongest that may be used. */
    double longest_ly;        /* No jump from a star is longer. */
    bool scoops;
    bool tops_up;  /* The ship must be taken to leave each scoopable arrival star full, */
    bool fills_up; /* and it really does. */

    struct jc_node start; /* With the charge that the drive holds. */
    double topped, drawn; /* There, as a ship's state has them. */
    struct jc_node stops[JC_RULES_STOPS_MAX];
    size_t last_stop;

    struct jc_sphere regions[JC_LOCKED_REGION_COUNT]; /* Those that are closed. */
    size_t region_count;
    uint32_t regions_at[2]
                       [JC_REGION_STRIPS]; /* A bit for each that meets a strip of x, and of z. */
};

/* Those of the first two relaxations that are open to the request. */
unsigned jc_flown_relaxations(const struct jc_request *request);

/* The rules borrow the request. */
void jc_rules_init(struct jc_rules *rules, const struct jc_request *request,
                   enum jc_objective objective, unsigned relaxed);

/* For the request's own objective, with nothing relaxed. */
static inline void jc_rules_init_as_asked(struct jc_rules *rules, const struct jc_request *request)
{
    jc_rules_init(rules, request, request->objective, 0);
}

/* For a bound on the jumps of any route that the request could ever be given. */
static inline void jc_rules_init_loosest(struct jc_rules *rules, const struct jc_request *request)
{
    jc_rules_init(rules, request, JC_FEWEST_JUMPS, JC_USE_RESERVE | JC_USE_INJECTIONS);
}

struct jc_node jc_rules_node(const struct jc_rules *rules, const struct jc_star *star);

/* The boost that an arrival star of that class gives. */
enum jc_boost jc_rules_class_boost(const struct jc_rules *rules, unsigned star_class);

/* Where that leg begins: at the start, charge and all, until the ship has made a jump. */
const struct jc_node *jc_leg_start(const struct jc_rules *rules, size_t leg);

/* The unboosted range with that much fuel, if it suffices for a full burn. */
static inline double jc_rules_range_ly(const struct jc_rules *rules, double fuel)
{
    return jc_ship_full_range(rules->ship, rules->request->cargo + fuel);
}

/* That range, boosted by the factor and less the margin. */
static inline double jc_rules_reach_ly(const struct jc_rules *rules, double factor, double fuel)
{
    return factor * jc_rules_range_ly(rules, fuel) - rules->request->margin_ly;
}

/* The reverse: the most fuel with which that reach is had. For a ship that burns. */
static inline double jc_rules_max_fuel(const struct jc_rules *rules, double factor, double reach_ly)
{
    return jc_ship_load_for(rules->ship, (reach_ly + rules->request->margin_ly) / factor) -
           rules->request->cargo;
}

/* Of the boost, or of an injection in its place. */
static inline double jc_rules_best_factor(const struct jc_rules *rules, enum jc_boost boost)
{
    return fmax(rules->factors[boost], rules->factors[rules->injection]);
}

/* Whether a ship's state is no more than its position: a fixed range, and no injections. */
static inline bool jc_rules_are_stateless(const struct jc_rules *rules)
{
    return !jc_ship_burns(rules->ship) && rules->injection == JC_BOOST_NONE;
}

/* Whether the ship burns fuel, and can get no more. */
static inline bool jc_is_on_one_tank(const struct jc_rules *rules)
{
    return jc_ship_burns(rules->ship) && !rules->scoops;
}

/* Whether the drive holds a charge as the route begins. It cannot jump without using that. */
static inline bool jc_starts_charged(const struct jc_rules *rules)
{
    return rules->request->charge != JC_BOOST_NONE;
}

#endif
