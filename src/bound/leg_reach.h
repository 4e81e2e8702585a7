/* Whether the relaxed ship can fly one leg. It is searched from both ends in turn, since the side
 * that is cut off is usually tiny.
 *
 * Argument: a system keeps the most usable fuel with which the ship can arrive, and the least that
 * it needs to go on. If one side runs out of systems before those meet, no real ship gets through.
 * Without a scoop the fuel only falls. Then each side can go in order of fuel, and they stop once
 * the one has less to offer than the other needs. A jump that neither has looked at may join the
 * two, so each counts only half of its burn.
 * Assumes: what bound/relaxed_fuel does. */
#ifndef JC_BOUND_LEG_REACH_H
#define JC_BOUND_LEG_REACH_H

#include "graph/task.h"

struct jc_leg_reach {
    size_t number;
    uint64_t most_work;

    /* For a ship with no scoop. Otherwise each side heads for the other, which is far quicker where
     * there is fuel to spare. */
    bool by_fuel;

    double fuel; /* The most that is usable as the leg begins, and afterwards as it ends. */
    struct jc_path
        *path; /* May be NULL. It gets the systems of a way, the thriftiest if by fuel. */
};

/* JC_OK if there is a way, JC_E_NO_ROUTE, JC_E_GAVE_UP, or a view's failure. */
JC_MUST_USE enum jc_status jc_reach_leg(const struct jc_query *query, struct jc_leg_reach *reach);

/* The same proof for every leg, given up as soon as both ends have a good choice of ways. So it
 * takes some microseconds, or milliseconds among sparse stars, and finds a stop that lies on an
 * island. */
bool jc_has_island_stop(const struct jc_query *query);

#endif
