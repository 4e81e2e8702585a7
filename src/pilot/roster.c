#include "pilot/roster.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"

#define COPY_TEXT(buffer, text) \
    (snprintf(buffer, sizeof(buffer), "%s", text), jc_text_defuse(buffer))

static void free_commander(struct jc_commander *commander)
{
    jc_whereabouts_release(&commander->whereabouts);
    jc_outfitting_release(&commander->outfitting);
    jc_own_carriers_release(commander->carriers);
    jc_own_times_release(&commander->times);
    free(commander);
}

void jc_roster_release(struct jc_roster *roster)
{
    while (roster->count > 0)
        free_commander(roster->commanders[--roster->count]);
    *roster = (struct jc_roster){0};
}

/* An account has one commander in the live galaxy, and another in the Legacy one. */
static bool is_legacy(const char *game_version)
{
    return strncmp(game_version, "3.", 2) == 0;
}

/* A name can change, but old journals have no id. */
static bool is_same(const struct jc_commander *known, const struct jc_commander *named)
{
    const bool have_ids = known->id[0] != '\0' && named->id[0] != '\0';

    return is_legacy(known->game_version) == is_legacy(named->game_version) &&
           (have_ids ? strcmp(known->id, named->id) : strcasecmp(known->name, named->name)) == 0;
}

/* Brings that commander to the front. */
static enum jc_status sign_in(struct jc_roster *roster, const char *name, const char *id,
                              struct jc_error *err)
{
    struct jc_commander *commander = calloc(1, sizeof *commander);
    size_t rank = 0;

    if (commander == NULL)
        return jc_fail_nomem(err);
    COPY_TEXT(commander->name, name);
    COPY_TEXT(commander->id, id);
    COPY_TEXT(commander->game_version, roster->game_version);
    commander->supplies = JC_NO_SUPPLIES;

    while (rank < roster->count && !is_same(roster->commanders[rank], commander))
        rank++;
    if (rank < roster->count) {
        free(commander);
        commander = roster->commanders[rank];
        COPY_TEXT(commander->name, name);
        COPY_TEXT(commander->game_version, roster->game_version);
    } else if (rank == JC_COMMANDERS_MAX) {
        free_commander(roster->commanders[--rank]);
    } else {
        roster->count++;
    }
    for (; rank > 0; rank--)
        roster->commanders[rank] = roster->commanders[rank - 1];
    roster->commanders[0] = commander;
    return JC_OK;
}

/* An Arena session loads the commander with no ship and no mode. */
static void note_session(struct jc_commander *commander, const struct jc_pilot_event *event)
{
    const json_t *members = event->members;

    if (jc_event_is(event, "LoadGame")) {
        commander->loaded_s = event->at_s;
        commander->is_crew = false;
        commander->is_in_arena = json_object_get(members, "Ship") == NULL &&
                                 json_object_get(members, "GameMode") == NULL &&
                                 json_object_get(members, "FuelCapacity") == NULL;
    } else if (jc_event_is(event, "Music")) {
        commander->is_in_arena |= strncmp(jc_string_at(members, "MusicTrack"), "CQC", 3) == 0;
    } else if (JC_EVENT_IS_ANY(event, "JoinACrew", "QuitACrew")) {
        commander->is_crew = jc_event_is(event, "JoinACrew");
    }
}

static enum jc_status follow(struct jc_commander *commander, const struct jc_pilot_event *event,
                             struct jc_error *err)
{
    const bool is_whole = event->members != NULL;

    if (JC_EVENT_IS_ANY(event, "LoadGame", "Location", "Loadout", "FSDJump"))
        COPY_TEXT(commander->file, event->file);
    if (is_whole) {
        note_session(commander, event);
        jc_materials_note(&commander->materials, event);
        jc_own_carriers_advance(commander->carriers, event->at_s, &commander->whereabouts);
    }
    if (commander->is_in_arena || commander->is_crew)
        return JC_OK;

    jc_whereabouts_note(&commander->whereabouts, event);
    if (is_whole)
        jc_own_carriers_note(commander->carriers, event, &commander->whereabouts);
    if (!jc_own_times_note(&commander->times, event, commander->outfitting.loadout.bare.scoop_rate))
        return jc_fail_nomem(err);
    if (jc_event_is_ride(event))
        return JC_OK;
    JC_TRY(jc_outfitting_note(&commander->outfitting, event, &commander->supplies, err));
    if (is_whole)
        jc_supplies_note(&commander->supplies, event);
    return JC_OK;
}

enum jc_status jc_roster_note(struct jc_roster *roster, const struct jc_pilot_event *event,
                              struct jc_error *err)
{
    const json_t *members = event->members;
    const char *name = jc_event_is(event, "Commander")  ? jc_string_at(members, "Name")
                       : jc_event_is(event, "LoadGame") ? jc_string_at(members, "Commander")
                                                        : "";

    if (event->name[0] == '\0')
        return JC_OK;
    if (jc_event_is(event, "Fileheader") || json_object_get(members, "gameversion") != NULL)
        COPY_TEXT(roster->game_version, jc_string_at(members, "gameversion"));
    if (jc_event_is(event, "Fileheader")) /* Whose journal it is comes later. */
        return JC_OK;
    if (name[0] != '\0' || roster->count == 0)
        JC_TRY(sign_in(roster, name, jc_string_at(members, "FID"), err));
    return follow(roster->commanders[0], event, err);
}

struct jc_commander *jc_roster_find(const struct jc_roster *roster, const char *name)
{
    for (size_t i = 0; i < roster->count; i++) {
        struct jc_commander *commander = roster->commanders[i];

        if (name == NULL || strcasecmp(name, commander->name) == 0 ||
            strcasecmp(name, commander->id) == 0 ||
            (strncasecmp(name, "CMDR ", 5) == 0 && strcasecmp(name + 5, commander->name) == 0))
            return commander;
    }
    return NULL;
}
