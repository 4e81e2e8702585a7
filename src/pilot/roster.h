/* The commanders whose sessions a run of journals holds, and the state in which each was left. */
#ifndef JC_PILOT_ROSTER_H
#define JC_PILOT_ROSTER_H

#include "pilot/materials.h"
#include "pilot/outfitting.h"
#include "pilot/own_carrier.h"
#include "pilot/own_times.h"
#include "pilot/supplies.h"

/* One more takes the place of the one who played longest ago. */
enum { JC_COMMANDERS_MAX = 32 };

struct jc_commander {
    char name[64]; /* Safe to print. Empty for events that came before any was named. */
    char id[32];
    char game_version[32]; /* Of the latest session; it may be empty. */
    char file[64];         /* The latest journal in which they played. */
    int64_t loaded_s;      /* When that session began. */

    /* While either is so, the journal is about some other ship. */
    bool is_in_arena, is_crew;

    struct jc_whereabouts whereabouts;
    struct jc_outfitting outfitting;
    struct jc_supplies supplies;
    struct jc_materials materials;
    struct jc_own_carrier carriers[JC_CARRIER_KINDS];
    struct jc_own_times times;
};

/* It starts zeroed. */
struct jc_roster {
    struct jc_commander *commanders[JC_COMMANDERS_MAX]; /* The one who played last comes first. */
    size_t count;
    char game_version[32]; /* Of the journal in hand. */
};

/* Takes events in the order in which they were written. Fails only for want of memory. */
JC_MUST_USE enum jc_status jc_roster_note(struct jc_roster *roster,
                                          const struct jc_pilot_event *event, struct jc_error *err);

/* By name, in any case and with or without "CMDR", or by Frontier's id. With NULL, the one who
 * played last. NULL if there is none. */
struct jc_commander *jc_roster_find(const struct jc_roster *roster, const char *name);

/* Leaves it empty. */
void jc_roster_release(struct jc_roster *roster);

#endif
