#include "sources/pilot.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "sources/journal.h"
#include "sources/journal_folder.h"
#include "sources/window.h"
#include "wire/json.h"

/* Status.json's bits for when its fuel and cargo are not those of the pilot's own ship. */
enum { IN_FIGHTER = 1 << 25, IN_SRV = 1 << 26 };
enum { ON_FOOT = 1 << 0, IN_TAXI = 1 << 1, IN_MULTICREW = 1 << 2 };

/* A suit or an SRV has a "tank" too, which is smaller than any ship's. */
static const double SMALLEST_TANK = 2;

static const char *const ABOUT_THE_SHIP[] = {
    "event", "Taxi",   "Multicrew", "FuelLevel", "FuelCapacity", "FuelMain",
    "Total", "Amount", "Vessel",    "Count",     "Inventory",    "BoostValue",
    "Fuel",  "Cargo",  "Flags",     "Flags2",    NULL,
};

struct reading {
    struct jc_pilot *pilot;
    struct jc_journal journal;
    bool is_arrival;  /* The event in hand. */
    bool has_session; /* A LoadGame has told the ship's fuel, so earlier journals add nothing. */
};

static enum jc_status accept_report(void *context, const struct jc_report *report,
                                    struct jc_error *err)
{
    const struct reading *reading = context;
    struct jc_pilot *pilot = reading->pilot;

    if (reading->is_arrival) {
        pilot->has_place = true;
        pilot->misplaced = JC_REJECT_NONE;
        pilot->place = report->system;
    }
    return JC_ARRAY_PUSH(&pilot->reports, *report) ? JC_OK : jc_fail_nomem(err);
}

static void reject_event(void *context, enum jc_reject reason, uint64_t line)
{
    const struct reading *reading = context;

    (void)line;
    if (reading->is_arrival)
        reading->pilot->misplaced = reason;
}

static bool is(const json_t *event, const char *name)
{
    return strcmp(jc_string_at(event, "event"), name) == 0;
}

static void take_tonnes(double *tonnes, const json_t *object, const char *key)
{
    if (json_is_number(json_object_get(object, key)))
        *tonnes = fmax(0, jc_number_at(object, key));
}

static void note_fuel(struct reading *reading, const json_t *event)
{
    double *fuel = &reading->pilot->fuel;

    if (is(event, "LoadGame") && jc_number_at(event, "FuelCapacity") >= SMALLEST_TANK) {
        take_tonnes(fuel, event, "FuelLevel");
        reading->has_session = true;
    } else if (is(event, "FSDJump")) {
        take_tonnes(fuel, event, "FuelLevel");
    } else if (is(event, "FuelScoop")) {
        take_tonnes(fuel, event, "Total");
    } else if (is(event, "ReservoirReplenished")) {
        take_tonnes(fuel, event, "FuelMain");
    } else if (is(event, "RefuelPartial")) {
        *fuel += jc_number_at(event, "Amount");
    } else if (is(event, "RefuelAll") || is(event, "Resurrect") || is(event, "ShipyardNew")) {
        *fuel = INFINITY;
    } else if (is(event, "ShipyardSwap")) {
        *fuel = NAN;
    }
}

/* Until 3.3 the event had only the list. */
static void note_cargo(struct jc_pilot *pilot, const json_t *event)
{
    const json_t *inventory = json_object_get(event, "Inventory");

    if (!is(event, "Cargo") || strcmp(jc_string_at(event, "Vessel"), "SRV") == 0)
        return;
    pilot->cargo = 0;
    for (size_t i = 0; i < json_array_size(inventory); i++)
        pilot->cargo += jc_number_at(json_array_get(inventory, i), "Count");
    take_tonnes(&pilot->cargo, event, "Count");
}

/* Where it is not certain that a charge survives, a route had better not count on it. */
static void note_charge(struct jc_pilot *pilot, const json_t *event)
{
    static const char *const ENDS[] = {"FSDJump",  "CarrierJump", "Docked",
                                       "LoadGame", "Died",        "Resurrect"};

    if (is(event, "JetConeBoost"))
        pilot->boost = jc_number_at(event, "BoostValue");
    for (size_t i = 0; i < JC_COUNT(ENDS); i++)
        if (is(event, ENDS[i]))
            pilot->boost = 0;
}

static void note_status(struct jc_pilot *pilot, const json_t *status)
{
    const json_t *fuel = json_object_get(status, "Fuel");

    if (!json_is_number(json_object_get(fuel, "FuelMain")) ||
        (json_integer_value(json_object_get(status, "Flags")) & (IN_FIGHTER | IN_SRV)) != 0 ||
        (json_integer_value(json_object_get(status, "Flags2")) &
         (ON_FOOT | IN_TAXI | IN_MULTICREW)) != 0)
        return;
    take_tonnes(&pilot->fuel, fuel, "FuelMain");
    take_tonnes(&pilot->cargo, status, "Cargo");
    pilot->has_status = true;
}

static enum jc_status read_event(struct reading *reading, const char *text, const char *name,
                                 struct jc_error *err)
{
    const struct jc_sink sink = {accept_report, reject_event, .context = reading};
    struct jc_pilot *pilot = reading->pilot;
    json_t *event;

    JC_TRY(jc_journal_parse(text, ABOUT_THE_SHIP, &event, err));
    reading->is_arrival = is(event, "FSDJump") || is(event, "Location") || is(event, "CarrierJump");
    if (is(event, "Loadout"))
        pilot->ship_status = jc_wire_ship_from_text(name, text, strcspn(text, "\n"), &pilot->ship,
                                                    &pilot->ship_error);
    if (strcmp(name, JC_STATUS_FILE) == 0)
        note_status(pilot, event);
    if (!jc_true_at(event, "Taxi") && !jc_true_at(event, "Multicrew"))
        note_fuel(reading, event);
    note_cargo(pilot, event);
    note_charge(pilot, event);
    json_decref(event);
    return jc_journal_read(&reading->journal, text, &sink, 0, err);
}

static enum jc_status read_lines(struct reading *reading, struct jc_window *window,
                                 const char *name, struct jc_error *err)
{
    while (window->at < window->end) {
        for (const char *event = jc_journal_event_at(window->at, window->end); event != NULL;
             event = jc_journal_event_after(event, window->end))
            JC_TRY(read_event(reading, event, name, err));
        window->at = window->end;
        JC_TRY(jc_window_extend(window, err));
    }
    return JC_OK;
}

static enum jc_status read_journal(struct reading *reading, const char *dir, const char *name,
                                   struct jc_error *err)
{
    struct jc_window window;
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, dir, name, err));
    reading->journal = (struct jc_journal){0};

    enum jc_status status = jc_window_init(&window, path, NULL, NULL, err);
    if (status == JC_OK)
        status = read_lines(reading, &window, name, err);
    jc_window_release(&window);
    return status;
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
        status = read_event(reading, event, name, err);
    free(text);
    return status;
}

/* The pilot is there now, so the journal's word on the place is today's, and outranks any
 * record of it. */
static bool vouch_for_place(struct jc_pilot *pilot)
{
    struct jc_report report = {.flags = JC_REPORT_HAS_POSITION, .system = pilot->place};

    report.system.star.day = jc_today();
    return jc_id64_is_stand_in(report.system.star.id64) || JC_ARRAY_PUSH(&pilot->reports, report);
}

/* A session can span several journals, and a journal can end at the main menu. So the latest one
 * is read, then the latest two, and so on, until they tell enough. */
static enum jc_status read_folder(struct jc_pilot *pilot, const char *dir,
                                  const jc_journal_names *names, struct jc_error *err)
{
    const size_t most = JC_MIN(names->count, JC_PILOT_JOURNALS_MAX);
    struct reading reading;

    for (size_t count = 1;; count = JC_MIN(2 * count, most)) {
        *pilot = (struct jc_pilot){
            .ship_status = JC_E_NOT_FOUND, .fuel = NAN, .reports = pilot->reports};
        pilot->reports.count = 0;
        reading = (struct reading){.pilot = pilot};
        for (size_t i = count; i-- > 0;)
            JC_TRY(read_journal(&reading, dir, names->items[i].text, err));
        if (count == most ||
            (reading.has_session && pilot->has_place && pilot->ship_status != JC_E_NOT_FOUND))
            break;
    }
    JC_TRY(read_side_file(&reading, dir, JC_ROUTE_FILE, err));
    JC_TRY(read_side_file(&reading, dir, JC_STATUS_FILE, err));
    return !pilot->has_place || vouch_for_place(pilot) ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_pilot_read(struct jc_pilot *pilot, const char *dir, struct jc_error *err)
{
    jc_journal_names names = {0};
    enum jc_status status = jc_journal_list(dir, &names, err);

    *pilot = (struct jc_pilot){0};
    if (status == JC_OK && names.count == 0)
        status = jc_fail(err, JC_E_INPUT,
                         "%s has no Journal.*.log; the game writes them in "
                         "Saved Games/Frontier Developments/Elite Dangerous",
                         dir);
    if (status == JC_OK)
        status = read_folder(pilot, dir, &names, err);
    free(names.items);
    return status;
}

void jc_pilot_release(struct jc_pilot *pilot)
{
    free(pilot->reports.items);
}
