#include "pilot/own_times.h"

#include <stdlib.h>

/* Beyond this, apart from scooping, the pilot was doing something else. */
enum { LONGEST_PLAIN_S = 180 };

/* The journal's BoostUsed for a neutron star or a white dwarf. Injections are 1 to 3. */
enum { JET_CONE = 4 };

static bool breaks_travel(const struct jc_pilot_event *event)
{
    if (jc_event_is(event, "Scan"))
        return strcmp(jc_string_at(event->members, "ScanType"), "Detailed") == 0 &&
               json_object_get(event->members, "StarType") == NULL;
    return jc_event_is_ride(event) ||
           JC_EVENT_IS_ANY(event, "SupercruiseExit", "SupercruiseEntry", "ApproachBody",
                           "SAAScanComplete", "Interdicted", "AfmuRepairs", "Location", "Loadout",
                           "LoadGame");
}

static bool note_arrival(struct jc_own_times *own, const struct jc_pilot_event *event)
{
    struct jc_timed_jump jump = own->next;

    jump.seconds = (double)(event->at_s - own->arrived_s);
    jump.is_supercharged = jc_number_at(event->members, "BoostUsed") == JET_CONE;

    const bool is_plain =
        own->arrived_s != 0 && jump.seconds > 0 && jump.seconds - jump.scooping_s < LONGEST_PLAIN_S;

    own->arrived_s = event->at_s;
    own->next = (struct jc_timed_jump){.follows_on = is_plain};
    return !is_plain || JC_ARRAY_PUSH(&own->jumps, jump);
}

bool jc_own_times_note(struct jc_own_times *own, const struct jc_pilot_event *event,
                       double scoop_rate)
{
    if (breaks_travel(event) || (jc_event_is(event, "FuelScoop") && scoop_rate <= 0))
        own->arrived_s = 0;
    else if (jc_event_is(event, "FuelScoop"))
        own->next.scooping_s += fmax(0, jc_number_at(event->members, "Scooped")) / scoop_rate;
    else if (jc_event_is(event, "FSDJump"))
        return note_arrival(own, event);
    return true;
}

void jc_own_times_release(struct jc_own_times *own)
{
    free(own->jumps.items);
}

double jc_times_predict(const struct jc_times *times, const struct jc_timed_jump *jump)
{
    return (jump->is_supercharged ? times->boosted : times->jump) +
           (jump->scooping_s > 0 ? times->refuel + jump->scooping_s : 0);
}

static int compare_seconds(const void *a, const void *b)
{
    return JC_ORDER(*(const double *)a, *(const double *)b);
}

enum kind { PLAIN, BOOSTED, REFUELLED };

struct fitting {
    const struct jc_timed_jump *jumps;
    size_t count;
    struct jc_times times;
    double *excesses; /* Room for one from each jump. */
};

/* The median of what jumps of that kind take beyond the times so far; NaN if there are too few. */
static double median_excess(const struct fitting *fitting, enum kind kind, size_t least)
{
    size_t count = 0;

    for (size_t i = 0; i < fitting->count; i++) {
        const struct jc_timed_jump *jump = &fitting->jumps[i];

        if (kind == (jump->scooping_s > 0 ? REFUELLED : jump->is_supercharged ? BOOSTED : PLAIN))
            fitting->excesses[count++] = jump->seconds - jc_times_predict(&fitting->times, jump);
    }
    if (count < least)
        return NAN;
    qsort(fitting->excesses, count, sizeof *fitting->excesses, compare_seconds);
    return fitting->excesses[count / 2];
}

static void adjust(double *seconds, double excess_s, double least_s)
{
    if (!isnan(excess_s))
        *seconds = fmax(least_s, round(*seconds + excess_s));
}

enum jc_status jc_times_fit(const struct jc_timed_jump *jumps, size_t count, struct jc_times *times,
                            struct jc_error *err)
{
    struct fitting fitting = {jumps, count, *times, calloc(count + 1, sizeof(double))};
    struct jc_times *fitted = &fitting.times;

    if (fitting.excesses == NULL)
        return jc_fail_nomem(err);

    const double excess_s = median_excess(&fitting, PLAIN, JC_LEAST_TIMED_JUMPS);

    adjust(&fitted->jump, excess_s, 1);
    adjust(&fitted->boosted, excess_s, 1);
    adjust(&fitted->boosted, median_excess(&fitting, BOOSTED, JC_LEAST_TIMED_BOOSTS), 1);
    adjust(&fitted->refuel, median_excess(&fitting, REFUELLED, JC_LEAST_TIMED_REFUELS), 0);
    free(fitting.excesses);
    if (isnan(excess_s))
        return jc_fail(err, JC_E_NOT_FOUND, "too few jumps were timed");
    *times = *fitted;
    return JC_OK;
}
