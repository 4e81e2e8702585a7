/* How much work each proof and complete search may do. A unit is a star looked at, so a result
 * does not depend on the clock. The amounts are set by the time that they take: 2^17 units are
 * some tens of milliseconds. More makes an answer likelier or stronger, but never wrong. */
#ifndef JC_GRAPH_WORK_H
#define JC_GRAPH_WORK_H

#include "model/rules.h"

#define JC_ENDLESS_WORK UINT64_MAX

enum {
    /* A question of unknown difficulty is asked in rounds, each with so many times more work. */
    JC_FIRST_WORK = 1 << 17,
    JC_WORK_GROWTH = 8,

    JC_PEEK_WORK = 1 << 12,      /* To see that one tank is plenty. */
    JC_GLANCE_WORK = 1 << 15,    /* To rule a trial out before its beam runs. */
    JC_ISLAND_WORK = 100000,     /* To see that a stop is cut off, through a locked region. */
    JC_REACH_WORK = 1 << 20,     /* To rule a route out, or find a rough one, in a single try. */
    JC_LEG_FUEL_WORK = 200000,   /* To learn the most fuel with which a leg can end. */
    JC_BOUND_WORK = 200000,      /* For the lower bound, */
    JC_BOOST_GAPS_WORK = 150000, /* and at `thorough` for each end besides. */
    JC_PROOF_STARS = 250000,     /* That `thorough` may keep, to raise the bound further. */
    JC_IMPROVE_WORK = 1 << 19,   /* To better a route through a small galaxy. */
    JC_DETOUR_WORK = 1 << 19,    /* To better a section among sparse stars. */
    JC_ANY_ROUTE_WORK = 1 << 23, /* For a large `astar` to find a route to beat. */
};

/* Of the last round. */
static inline uint64_t jc_last_work(const struct jc_rules *rules)
{
    static const uint64_t BY_EFFORT[JC_EFFORTS] = {1 << 20, 1 << 23, 1 << 26};

    return rules->request->is_brief ? JC_FIRST_WORK : BY_EFFORT[rules->effort];
}

#endif
