#include "journal/pilot.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "events/event.h"
#include "events/journal.h"
#include "input/window.h"
#include "journal/folder.h"

static enum jc_status replay_lines(struct jc_window *window, const char *name,
                                   jc_event_visitor *visit, void *context, struct jc_error *err)
{
    struct jc_pilot_event event = {.file = name};

    for (;;) {
        if (window->at == window->end)
            JC_TRY(jc_window_extend(window, err));
        if (window->at == window->end)
            return JC_OK;

        const char *newline = memchr(window->at, '\n', (size_t)(window->end - window->at));
        const char *end = newline != NULL ? newline + 1 : window->end;
        const char *text = jc_journal_event_at(window->at, end);

        window->at = end;
        event.line++;
        if (text == NULL)
            continue;
        JC_TRY(jc_pilot_event_parse(text, (size_t)(end - text), &event, err));

        const enum jc_status status = visit(context, &event, text, err);
        json_decref(event.members);
        JC_TRY(status);
    }
}

enum jc_status jc_journal_replay(const char *dir, const char *name, jc_event_visitor *visit,
                                 void *context, struct jc_error *err)
{
    struct jc_window window;
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, dir, name, err));

    enum jc_status status = jc_window_init(&window, path, NULL, NULL, err);
    if (status == JC_OK)
        status = replay_lines(&window, name, visit, context, err);
    jc_window_release(&window);
    return status;
}

struct reading {
    struct jc_pilot *pilot;
    struct jc_journal journal;
};

static enum jc_status keep_report(void *context, const struct jc_report *report,
                                  struct jc_error *err)
{
    struct jc_pilot *pilot = context;

    return JC_ARRAY_PUSH(&pilot->reports, *report) ? JC_OK : jc_fail_nomem(err);
}

static void pass_over(void *context, enum jc_reject reason, uint64_t line)
{
    (void)context, (void)reason, (void)line;
}

static enum jc_status read_stars(struct reading *reading, const char *text, struct jc_error *err)
{
    const struct jc_sink sink = {keep_report, pass_over, .context = reading->pilot};

    return jc_journal_read(&reading->journal, text, &sink, 0, err);
}

static enum jc_status note_event(void *context, const struct jc_pilot_event *event,
                                 const char *text, struct jc_error *err)
{
    struct jc_pilot *pilot = context;

    (void)text;
    if (JC_EVENT_IS_ANY(event, "StartJump", "FSDJump", "Location", "LoadGame", "Shutdown"))
        pilot->is_jumping = strcmp(jc_string_at(event->members, "JumpType"), "Hyperspace") == 0;
    return jc_roster_note(&pilot->roster, event, err);
}

static enum jc_status read_event(void *context, const struct jc_pilot_event *event,
                                 const char *text, struct jc_error *err)
{
    struct reading *reading = context;

    JC_TRY(note_event(reading->pilot, event, text, err));
    return event->name[0] != '\0' ? read_stars(reading, text, err) : JC_OK;
}

/* Status.json is about whoever played last, and a copied folder may hold one from before. */
static enum jc_status read_status(const struct jc_pilot *pilot, const char *text,
                                  struct jc_error *err)
{
    struct jc_commander *commander = pilot->commander;
    struct jc_pilot_event status = {.file = JC_STATUS_FILE};

    JC_TRY(jc_pilot_event_parse(text, strlen(text), &status, err));
    if (commander == jc_roster_find(&pilot->roster, NULL) && !commander->is_in_arena &&
        (status.at_s == 0 || status.at_s >= commander->loaded_s))
        jc_supplies_note_status(&commander->supplies, status.members);
    json_decref(status.members);
    return JC_OK;
}

/* The game rewrites these in place, so one that is missing, empty or cut short says nothing. */
static enum jc_status read_side_file(struct reading *reading, const char *dir, const char *name,
                                     struct jc_error *err)
{
    struct jc_journal_text *text = malloc(sizeof *text);

    if (text == NULL)
        return jc_fail_nomem(err);

    enum jc_status status = jc_journal_text_read(text, dir, name, &(uint64_t){0}, err);
    const char *event = jc_journal_event_at(text->bytes, text->bytes + text->size);
    if (event != NULL)
        status = strcmp(name, JC_STATUS_FILE) == 0 ? read_status(reading->pilot, event, err)
                                                   : read_stars(reading, event, err);
    free(text);
    return status;
}

static bool tells_enough(const struct jc_commander *commander, const struct jc_pilot_query *query)
{
    if (commander == NULL || commander->name[0] == '\0')
        return false;

    const struct jc_own_carrier *carrier = &commander->carriers[query->carrier];

    /* Each session of an owner's starts with the carrier's place. */
    if (query->wants_carrier && carrier->id != 0)
        return carrier->has_stats && carrier->system != NULL;
    return commander->whereabouts.has_seen_ship && commander->outfitting.event != NULL &&
           !isnan(commander->supplies.fuel);
}

static enum jc_status lack_commander(const struct jc_roster *roster,
                                     const struct jc_pilot_query *query, struct jc_error *err)
{
    if (query->commander == NULL)
        return jc_fail(err, JC_E_INPUT, "the journal is of no session yet; load the game");
    jc_error_set(err, "--commander: the latest journals have no \"%.64s\"", query->commander);
    for (size_t i = 0, listed = 0; i < roster->count; i++)
        if (roster->commanders[i]->name[0] != '\0')
            jc_error_set(err, "%.900s%s%s", err->text, listed++ == 0 ? ", only " : ", ",
                         roster->commanders[i]->name);
    return JC_E_INPUT;
}

/* Adds what is so now, though no journal tells of it. */
static enum jc_status read_present(struct reading *reading, const struct jc_pilot_query *query,
                                   struct jc_error *err)
{
    struct jc_pilot *pilot = reading->pilot;

    if (pilot->commander == NULL)
        return lack_commander(&pilot->roster, query, err);
    jc_own_carriers_advance(pilot->commander->carriers, jc_wall_s(),
                            &pilot->commander->whereabouts);
    pilot->journal_supplies = pilot->commander->supplies;
    return read_side_file(reading, query->dir, JC_STATUS_FILE, err);
}

/* A session can span several journals, and many can pass with the pilot on foot, or with another
 * commander playing. So twice as many are read each time, until they tell enough. */
static enum jc_status read_folder(struct jc_pilot *pilot, const struct jc_pilot_query *query,
                                  const jc_journal_names *names, struct jc_error *err)
{
    const size_t most = JC_MIN(names->count, JC_PILOT_JOURNALS_MAX);
    struct reading reading = {.pilot = pilot};

    for (size_t count = JC_MIN(JC_PILOT_JOURNALS_MIN, most);; count = JC_MIN(2 * count, most)) {
        jc_roster_release(&pilot->roster);
        pilot->reports.count = 0;
        for (size_t i = count; i-- > 0;) {
            reading.journal = (struct jc_journal){0};
            JC_TRY(jc_journal_replay(query->dir, names->items[i].text, read_event, &reading, err));
        }
        pilot->commander = jc_roster_find(&pilot->roster, query->commander);
        if (count == most || tells_enough(pilot->commander, query))
            break;
    }
    JC_TRY(read_present(&reading, query, err));
    return read_side_file(&reading, query->dir, JC_ROUTE_FILE, err);
}

enum jc_status jc_pilot_read(struct jc_pilot *pilot, const struct jc_pilot_query *query,
                             struct jc_error *err)
{
    jc_journal_names names = {0};
    enum jc_status status = jc_journal_list(query->dir, &names, err);

    *pilot = (struct jc_pilot){0};
    if (status == JC_OK && names.count == 0)
        status = jc_fail(err, JC_E_INPUT,
                         "%s has no Journal.*.log; the game writes them in "
                         "Saved Games/Frontier Developments/Elite Dangerous",
                         query->dir);
    if (status == JC_OK)
        status = read_folder(pilot, query, &names, err);
    free(names.items);
    return status;
}

/* The text is read from a byte early, to see that a line ended there. */
static enum jc_status note_new_lines(struct jc_pilot *pilot, const char *dir, const char *name,
                                     uint64_t *offset, struct jc_journal_text *text,
                                     struct jc_error *err)
{
    uint64_t start = *offset - 1;

    JC_TRY(jc_journal_text_read(text, dir, name, &start, err));
    if (start + 1 != *offset || text->size == JC_JOURNAL_READ_MAX || text->bytes[0] != '\n')
        return jc_fail(err, JC_E_NOT_FOUND, "%s does not go on from where it was left", name);

    const char *newline = memrchr(text->bytes, '\n', text->size);
    struct jc_window lines = {name, text->bytes + 1, newline + 1, .is_last = true};

    *offset += (uint64_t)(newline - text->bytes);
    return replay_lines(&lines, name, note_event, pilot, err);
}

enum jc_status jc_pilot_read_on(struct jc_pilot *pilot, const struct jc_pilot_query *query,
                                const char *name, uint64_t *offset, struct jc_error *err)
{
    struct jc_journal_text *text = malloc(sizeof *text);

    if (text == NULL)
        return jc_fail_nomem(err);
    pilot->commander->supplies = pilot->journal_supplies;
    pilot->reports.count = 0;

    const enum jc_status status = note_new_lines(pilot, query->dir, name, offset, text, err);
    free(text);
    JC_TRY(status);
    pilot->commander = jc_roster_find(&pilot->roster, query->commander);
    return read_present(&(struct reading){.pilot = pilot}, query, err);
}

void jc_pilot_release(struct jc_pilot *pilot)
{
    jc_roster_release(&pilot->roster);
    free(pilot->reports.items);
}

struct arrival {
    struct jc_report report;
    enum jc_reject reason;
};

static enum jc_status accept_arrival(void *context, const struct jc_report *report,
                                     struct jc_error *err)
{
    (void)err;
    ((struct arrival *)context)->report.system = report->system;
    return JC_OK;
}

static void reject_arrival(void *context, enum jc_reject reason, uint64_t line)
{
    (void)line;
    ((struct arrival *)context)->reason = reason;
}

static enum jc_reject read_mention(const json_t *held, struct jc_report *report)
{
    const char *name = jc_string_at(held, "StarSystem");
    const json_int_t id64 = json_integer_value(json_object_get(held, "SystemAddress"));

    if (name[0] == '\0')
        name = jc_string_at(held, "SystemName");
    JC_CHECK(jc_report_init(report, (uint64_t)id64, jc_today(), 0));
    report->system.star.at = jc_id64_box((uint64_t)id64).low;
    return name[0] != '\0' ? jc_report_set_name(report, name, strlen(name)) : JC_REJECT_NONE;
}

enum jc_status jc_pilot_locate(struct jc_pilot *pilot, const json_t *held, struct jc_system *system,
                               struct jc_error *err)
{
    struct arrival arrival = {.report.flags = JC_REPORT_HAS_POSITION};
    const struct jc_sink sink = {accept_arrival, reject_arrival, .context = &arrival};
    const struct jc_event event = {
        .kind = jc_event_kind_named("Location"),
        .members = held,
        .source = JC_FROM_JOURNAL,
        .game_is_live = jc_game_is_live(pilot->commander->game_version),
        .latest_day = jc_today(),
    };
    const bool has_position = json_object_get(held, "StarPos") != NULL;

    if (has_position)
        JC_TRY(jc_event_report(&event, &sink, err));
    else
        arrival.reason =
            event.game_is_live ? read_mention(held, &arrival.report) : JC_REJECT_GAME_VERSION;
    if (arrival.reason == JC_REJECT_GAME_VERSION)
        return jc_fail(err, JC_E_INPUT, "here: the latest journal is not of the live galaxy");
    if (arrival.reason != JC_REJECT_NONE)
        return jc_fail(err, JC_E_INPUT, "here: the journal's latest arrival cannot be used: %s",
                       jc_reject_name(arrival.reason));

    /* The ship is there now, so the journal's word on the place outranks any record of it. */
    arrival.report.system.star.day = jc_today();
    *system = arrival.report.system;
    return has_position && !jc_id64_is_stand_in(system->star.id64)
               ? keep_report(pilot, &arrival.report, err)
               : JC_OK;
}
