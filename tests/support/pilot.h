/* The game's rules and a request's, written out again so that they owe nothing to the planner. */
#ifndef JC_TESTS_PILOT_H
#define JC_TESTS_PILOT_H

#include "model/request.h"

struct pilot {
    double fuel;
    double topped_up; /* What one who scoops at every chance would hold. */
    double drawn;     /* By the reservoir, since the last refuel. */
    bool has_left, has_refuelled;
    unsigned injected[JC_INJECTIONS];
    size_t next_stop;
};

struct pilot pilot_start(const struct jc_request *request);

double pilot_distance(const struct jc_star *a, const struct jc_star *b);

double pilot_reach(const struct jc_request *request, double fuel, enum jc_boost boost);

double pilot_cruise_s(double ls);

/* From being ready to leave the star that way to the next arrival. */
double pilot_jump_s(const struct jc_request *request, const struct pilot *pilot,
                    const struct jc_star *star, enum jc_boost boost);

bool pilot_may_enter(const struct jc_request *request, const struct jc_star *star);

/* How far it is to fuel that the ship can scoop, or to a star that gives the boost. Negative if
 * there is none that the request allows. */
double pilot_fuel_ls(const struct jc_request *request, const struct jc_star *star);
double pilot_boost_ls(const struct jc_request *request, const struct jc_star *star,
                      enum jc_boost boost);

bool pilot_may_boost(const struct jc_request *request, const struct pilot *pilot,
                     const struct jc_star *star, enum jc_boost boost);

/* Scoops until the tank holds that much, and returns the seconds that it took. */
double pilot_refuel(const struct jc_request *request, struct pilot *pilot, double fuel,
                    double fuel_ls);

/* Returns how many ly of the reach were to spare, after the margin. The jump was impossible if
 * that is negative, or if the fuel is now too low. */
double pilot_jump(const struct jc_request *request, struct pilot *pilot, const struct jc_star *from,
                  enum jc_boost boost, const struct jc_star *to);

#endif
