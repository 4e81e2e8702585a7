/* A request, made ready for searching: which stars may be used, for what, and at what price. */
#ifndef JC_MODEL_RULES_H
#define JC_MODEL_RULES_H

#include "model/request.h"

/* A system as this request sees it. */
struct jc_site {
    uint64_t id64;
    struct jc_point at;
    uint32_t scoop_ls, boost_ls;
    uint8_t boost;  /* The strongest that its stars give. */
    bool has_fuel;  /* That this ship can scoop. */
    bool scoopable; /* So, and at the arrival star. */
};

/* What may be allowed beyond the request's first choice. The last four are never flown: they
 * only help to find out why there is no route. */
enum jc_leeway {
    JC_USE_RESERVE = 1 << 0,
    JC_USE_INJECTIONS = 1 << 1,
    JC_IGNORE_FUEL = 1 << 2,
    JC_IGNORE_AVOID = 1 << 3,
    JC_IGNORE_PERMITS = 1 << 4,
    JC_IGNORE_ELLIPSE = 1 << 5,
};

/* The objective, as what each act adds to a flight's cost. */
struct jc_prices {
    double jump, boosted_jump, refuel;
    double cruise_second, burnt_tonne, scooped_tonne;
};

struct jc_rules {
    const struct jc_request *request;
    const struct jc_ship *ship;
    unsigned leeway;

    enum jc_objective objective;
    struct jc_prices prices;
    uint32_t most_jumps;

    double factors[JC_BOOSTS];
    enum jc_boost star_boost; /* The strongest that any star may give. */
    enum jc_boost injection;  /* The strongest that may be used. */
    double longest_ly;        /* No jump from a star is longer. */
    bool scoops;

    struct jc_site start; /* With the charge that the drive holds. */
    struct jc_site stops[JC_VIA_MAX + 2];
    size_t last_stop;

    struct jc_sphere regions[JC_LOCKED_REGION_COUNT]; /* Those that are closed. */
    size_t region_count;
};

/* The rules borrow the request. */
void jc_rules_init(struct jc_rules *rules, const struct jc_request *request,
                   enum jc_objective objective, unsigned leeway);

/* Describes the star. False if the route may not enter it. */
bool jc_rules_admit(const struct jc_rules *rules, const struct jc_star *star, struct jc_site *site);

/* False if no more than single systems of the box are barred. */
bool jc_rules_bar_part_of(const struct jc_rules *rules, struct jc_box box);

/* jc_rules_admit() for a star of such a box, without the cost of looking at every sphere. */
bool jc_rules_admit_in_clear(const struct jc_rules *rules, const struct jc_star *star,
                             struct jc_site *site);

bool jc_rules_has_gate(const struct jc_rules *rules, uint64_t from_id64, uint64_t to_id64);

/* The boost that an arrival star of that class gives. */
enum jc_boost jc_rules_class_boost(const struct jc_rules *rules, unsigned star_class);

/* A proved minimum of jumps from the site through that stop and all after it, gates aside. */
uint32_t jc_rules_least_jumps(const struct jc_rules *rules, const struct jc_site *site,
                              size_t next_stop);

#endif
