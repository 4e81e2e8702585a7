/* How long this pilot takes from one arrival to the next, in plain travel: with no stop, no survey
 * of planets, and no long pause. */
#ifndef JC_PILOT_OWN_TIMES_H
#define JC_PILOT_OWN_TIMES_H

#include "base/array.h"
#include "pilot/event.h"
#include "ship/times.h"

/* A time is fitted only from at least so many jumps. */
enum { JC_LEAST_TIMED_JUMPS = 30, JC_LEAST_TIMED_BOOSTS = 10, JC_LEAST_TIMED_REFUELS = 20 };

struct jc_timed_jump {
    double seconds;    /* Since the arrival before. */
    double scooping_s; /* What its fuel would take at the scoop's full rate. */
    bool is_supercharged;
    bool follows_on; /* From the timed jump before. */
};

/* It starts zeroed. */
struct jc_own_times {
    JC_ARRAY(struct jc_timed_jump) jumps;

    int64_t arrived_s; /* 0 if the travel since is not plain. */
    struct jc_timed_jump next;
};

/* False when memory is short. */
JC_MUST_USE bool jc_own_times_note(struct jc_own_times *own, const struct jc_pilot_event *event,
                                   double scoop_rate);

void jc_own_times_release(struct jc_own_times *own);

/* Replaces the times that the jumps suffice for with their medians; a boosted jump otherwise keeps
 * its lead over a plain one. JC_E_NOT_FOUND, with nothing changed, if there are too few. */
JC_MUST_USE enum jc_status jc_times_fit(const struct jc_timed_jump *jumps, size_t count,
                                        struct jc_times *times, struct jc_error *err);

/* What those times allow for the jump. */
double jc_times_predict(const struct jc_times *times, const struct jc_timed_jump *jump);

#endif
