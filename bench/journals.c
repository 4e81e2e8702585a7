/* Replays a folder of journals through the product's reader, and holds what it knew before each
 * jump against what the game then wrote: the burn, the reach, the place and the time.
 *
 *     journals FOLDER [misses]
 *
 * It fails if a target is missed. With `misses` it lists each jump that was off. */
#include <stdio.h>
#include <stdlib.h>

#include "journal/folder.h"
#include "journal/pilot.h"
#include "wire/request.h"

enum { LEAST_STRETCH = 10, CRUISE_BANDS = 6 };

static const double ROUNDING_LY = 0.005; /* Between our figures and the game's. */

enum outcome { RIGHT, LOAD_CHANGED, BOOSTER_SWITCHED, ROUNDED, REFUSED, UNEXPLAINED, OUTCOMES };

static const char *const OUTCOME_NAMES[OUTCOMES] = {
    "within 1%",
    "scooped or ejected while the drive charged",
    "the booster was switched or lost power, with no event",
    "under a kilogram off",
    "the ship was refused as not known",
    "unexplained",
};

typedef JC_ARRAY(double) figures;

struct replay {
    struct jc_roster roster;
    bool lists_misses;
    double arrived_with,
        left_with;   /* Fuel, by the reader: after the last jump, and at StartJump. */
    double jet_cone; /* The factor of the last JetConeBoost. */
    unsigned charges_missed, charges_imagined;
    unsigned jumps, outcomes[OUTCOMES], out_of_reach, over_reserve;
    unsigned boardings, misplaced;

    int64_t cruise_began_s, cruise_ended_s; /* From an arrival to a station. */
    struct {
        figures ls, seconds;
    } cruises[CRUISE_BANDS];
};

static void add(figures *list, double figure)
{
    if (!JC_ARRAY_PUSH(list, figure))
        abort();
}

static int compare_figures(const void *a, const void *b)
{
    return JC_ORDER(*(const double *)a, *(const double *)b);
}

static double median(figures *list)
{
    if (list->count == 0)
        return NAN;
    qsort(list->items, list->count, sizeof *list->items, compare_figures);
    return list->items[list->count / 2];
}

/* As the game tells it, with its distance unboosted. */
struct flown {
    double distance_ly, fuel, used;
};

static double burn_for(const struct jc_loadout *loadout, double cargo, double fuel,
                       const struct flown *flown)
{
    const struct jc_ship ship = jc_loadout_ship(loadout);

    return jc_ship_burn(&ship, cargo, fuel, flown->distance_ly);
}

static enum outcome explain(const struct replay *replay, const struct jc_commander *commander,
                            const struct flown *flown, double burn)
{
    const struct jc_supplies *supplies = &commander->supplies;
    const struct jc_loadout *loadout = &commander->outfitting.loadout;
    struct jc_loadout switched = *loadout;

    switched.booster_is_on = !switched.booster_is_on;
    if (fabs(burn / flown->used - 1) <= 0.01)
        return RIGHT;
    if (fabs(burn_for(&switched, supplies->cargo, flown->fuel, flown) / flown->used - 1) <= 0.01)
        return BOOSTER_SWITCHED;
    if (flown->used >= 0.999 * burn_for(loadout, supplies->cargo, replay->arrived_with, flown) &&
        flown->used <= 1.001 * burn_for(loadout, supplies->most_cargo, flown->fuel, flown))
        return LOAD_CHANGED;
    return fabs(burn - flown->used) < 0.001 ? ROUNDED : UNEXPLAINED;
}

static double boost_used(const struct replay *replay, const json_t *jump)
{
    const double factors[] = {1, JC_BASIC_INJECTION, JC_STANDARD_INJECTION, JC_PREMIUM_INJECTION,
                              replay->jet_cone};
    const size_t kind = (size_t)json_integer_value(json_object_get(jump, "BoostUsed"));

    return kind < JC_COUNT(factors) ? factors[kind] : NAN;
}

/* The burn is for the fuel that the game gives. The reach is for the fuel that the reader had as
 * the jump began, which is what a route would have been planned with. */
static void judge_jump(struct replay *replay, const struct jc_commander *commander,
                       const struct jc_pilot_event *jump)
{
    const struct jc_supplies *supplies = &commander->supplies;
    const double boost = boost_used(replay, jump->members);
    const double charge = supplies->charge != NULL ? supplies->charge_factor : 1;
    const double used = jc_number_at(jump->members, "FuelUsed");
    const struct flown flown = {jc_number_at(jump->members, "JumpDist") / boost,
                                jc_number_at(jump->members, "FuelLevel") + used, used};
    struct jc_error err;
    struct jc_ship ship;

    replay->jumps++;
    replay->charges_missed += charge < boost;
    replay->charges_imagined += charge > boost;
    if (jc_outfitting_ship(&commander->outfitting, &ship, &err) != JC_OK) {
        replay->outcomes[REFUSED]++;
        if (replay->lists_misses)
            printf("%s:%zu: %s\n", jump->file, jump->line, err.text);
        return;
    }

    const double burn = jc_ship_burn(&ship, supplies->cargo, flown.fuel, flown.distance_ly);
    const double reach_ly =
        jc_ship_range(&ship, supplies->cargo, fmin(replay->left_with, ship.tank));
    const enum outcome outcome = explain(replay, commander, &flown, burn);
    const bool is_out_of_reach = flown.distance_ly > reach_ly + ROUNDING_LY;
    const bool is_over_reserve = used - burn > JC_USUAL_RESERVE * ship.tank;

    replay->outcomes[outcome]++;
    replay->out_of_reach += is_out_of_reach;
    replay->over_reserve += is_over_reserve;
    if (replay->lists_misses && (outcome != RIGHT || is_out_of_reach || is_over_reserve))
        printf("%s:%zu: %.3f t for %.3f planned: %s%s%s\n", jump->file, jump->line, used, burn,
               OUTCOME_NAMES[outcome], is_out_of_reach ? "; OUT OF REACH" : "",
               is_over_reserve ? "; OVER THE RESERVE" : "");
}

/* Boarding from foot shows where the ship really was. */
static void judge_boarding(struct replay *replay, const struct jc_commander *commander,
                           const struct jc_pilot_event *event)
{
    const bool is_right = jc_is_same_system(commander->whereabouts.ship, event->members);

    replay->boardings++;
    replay->misplaced += !is_right;
    if (replay->lists_misses && !is_right)
        printf("%s:%zu: the ship was elsewhere\n", event->file, event->line);
}

/* Journals have no flights to companion stars to speak of, so those to stations stand in. */
static void time_cruise(struct replay *replay, const struct jc_pilot_event *event)
{
    const double ls = jc_number_at(event->members, "DistFromStarLS");

    if (jc_event_is(event, "Docked") && replay->cruise_began_s != 0 && ls >= 1 &&
        replay->cruise_ended_s > replay->cruise_began_s) {
        const size_t band = (size_t)fmin(CRUISE_BANDS - 1, fmax(0, 2 * log10(ls) - 2));

        add(&replay->cruises[band].ls, ls);
        add(&replay->cruises[band].seconds,
            (double)(replay->cruise_ended_s - replay->cruise_began_s));
    }
    if (jc_event_is(event, "FSDJump"))
        replay->cruise_began_s = jc_event_is_ride(event) ? 0 : event->at_s;
    else if (jc_event_is(event, "SupercruiseExit"))
        replay->cruise_ended_s = event->at_s;
    else if (JC_EVENT_IS_ANY(event, "Docked", "SupercruiseEntry", "LoadGame", "Interdicted",
                             "ApproachBody"))
        replay->cruise_began_s = 0;
}

static enum jc_status visit(void *context, const struct jc_pilot_event *event, const char *text,
                            struct jc_error *err)
{
    struct replay *replay = context;
    const struct jc_commander *commander = jc_roster_find(&replay->roster, NULL);

    (void)text;
    if (commander != NULL && !commander->is_crew && !jc_event_is_ride(event)) {
        if (jc_event_is(event, "FSDJump") && jc_number_at(event->members, "FuelUsed") > 0)
            judge_jump(replay, commander, event);
        if (jc_event_is(event, "StartJump"))
            replay->left_with = commander->supplies.fuel;
        if (jc_event_is(event, "Embark"))
            judge_boarding(replay, commander, event);
    }
    if (jc_event_is(event, "JetConeBoost"))
        replay->jet_cone = jc_number_at(event->members, "BoostValue");
    if (jc_event_is(event, "FSDJump"))
        replay->arrived_with = jc_number_at(event->members, "FuelLevel");
    time_cruise(replay, event);
    return jc_roster_note(&replay->roster, event, err);
}

/* Fitted to all commanders but one, which may be NULL. False if they flew too little. */
static bool fit_without(const struct jc_roster *roster, const struct jc_commander *left_out,
                        struct jc_times *times)
{
    JC_ARRAY(struct jc_timed_jump) jumps = {0};
    struct jc_error err;

    for (size_t i = 0; i < roster->count; i++) {
        const struct jc_own_times *own = &roster->commanders[i]->times;

        for (size_t j = 0; roster->commanders[i] != left_out && j < own->jumps.count; j++)
            if (!JC_ARRAY_PUSH(&jumps, own->jumps.items[j]))
                abort();
    }
    *times = (struct jc_times){0};

    const bool is_fitted = jc_times_fit(jumps.items, jumps.count, times, &err) == JC_OK;
    free(jumps.items);
    return is_fitted;
}

/* Adds the predicted time over the real one, for each stretch of plain travel. */
static void predict_stretches(const struct jc_own_times *own, const struct jc_times *times,
                              figures *ratios)
{
    for (size_t first = 0, end; first < own->jumps.count; first = end) {
        double predicted_s = 0, real_s = 0;

        for (end = first;
             end < own->jumps.count && (end == first || own->jumps.items[end].follows_on); end++) {
            predicted_s += jc_times_predict(times, &own->jumps.items[end]);
            real_s += own->jumps.items[end].seconds;
        }
        if (end - first >= LEAST_STRETCH)
            add(ratios, predicted_s / real_s);
    }
}

/* Each commander's stretches are predicted from the others' jumps alone. */
static double report_times(const struct jc_roster *roster)
{
    struct jc_times times;
    figures all = {0};

    if (fit_without(roster, NULL, &times))
        printf("     fitted to all: jump %g s, boosted %g s, refuel %g s\n", times.jump,
               times.boosted, times.refuel);
    for (size_t i = 0; i < roster->count; i++) {
        figures own = {0};

        if (!fit_without(roster, roster->commanders[i], &times))
            continue;
        predict_stretches(&roster->commanders[i]->times, &times, &own);
        predict_stretches(&roster->commanders[i]->times, &times, &all);
        if (own.count > 0)
            printf("     commander %zu, by the others' %g, %g and %g s: %.3f over %zu stretches\n",
                   i + 1, times.jump, times.boosted, times.refuel, median(&own), own.count);
        free(own.items);
    }

    const double ratio = median(&all);
    free(all.items);
    return ratio;
}

static void report_cruises(struct replay *replay)
{
    for (size_t band = 0; band < CRUISE_BANDS; band++) {
        const double ls = median(&replay->cruises[band].ls);

        if (!isnan(ls))
            printf("     supercruise of %.0f ls: %.0f s over %zu flights; we allow %.0f s\n", ls,
                   median(&replay->cruises[band].seconds), replay->cruises[band].ls.count,
                   jc_cruise_s((uint32_t)ls));
        free(replay->cruises[band].ls.items);
        free(replay->cruises[band].seconds.items);
    }
}

/* What could not be measured is NaN, and is no pass. */
static bool judge(const char *what, double figure, double least, double most)
{
    const bool holds = figure >= least && figure <= most;

    printf("%s %s: %.4g (target %g to %g)\n", holds ? "ok  " : "MISS", what, figure, least, most);
    return holds;
}

static bool report(struct replay *replay)
{
    const double measured = replay->jumps > 0 ? 1 : NAN;
    bool holds = true;

    printf("     %u jumps\n", replay->jumps);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++)
        printf("     %6u %s\n", replay->outcomes[outcome], OUTCOME_NAMES[outcome]);
    printf("     the ship was elsewhere at %u of %u boardings\n", replay->misplaced,
           replay->boardings);
    printf("     %u jumps used a charge that was not counted on\n", replay->charges_missed);
    report_cruises(replay);

    const double ratio = report_times(&replay->roster);

    holds &= judge("per cent of burns within 1%",
                   measured * 100 * replay->outcomes[RIGHT] / replay->jumps, 99, 100);
    holds &= judge("jumps called out of reach", measured * replay->out_of_reach, 0, 0);
    holds &= judge("burns over the plan by more than the reserve", measured * replay->over_reserve,
                   0, 0);
    holds &= judge("charges counted on that were gone", measured * replay->charges_imagined, 0, 0);
    holds &= judge("median predicted time over the real one", ratio, 0.9, 1.1);
    return holds;
}

int main(int argc, char **argv)
{
    struct replay replay = {.lists_misses = argc > 2};
    jc_journal_names names = {0};
    struct jc_error err;

    if (argc < 2) {
        fputs("usage: journals FOLDER [misses]\n", stderr);
        return 2;
    }

    enum jc_status status = jc_journal_list(argv[1], &names, &err);
    for (size_t i = names.count; status == JC_OK && i-- > 0;)
        status = jc_journal_replay(argv[1], names.items[i].text, visit, &replay, &err);
    if (status != JC_OK)
        fprintf(stderr, "%s\n", err.text);

    const bool holds = status == JC_OK && report(&replay);
    jc_roster_release(&replay.roster);
    free(names.items);
    return !holds;
}
