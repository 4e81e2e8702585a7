#include "events/event.h"

#include <stdlib.h>

#include "base/stamp.h"
#include "base/text.h"

#define SCHEMA_PREFIX "https://eddn.edcd.io/schemas/"

/* 29 November 2022. Until then there was one galaxy, whatever the game's version. */
enum { SPLIT_DAY = 19325 };

enum shape {
    ARRIVAL, /* The game wrote the name and the position. */
    SEEN,    /* The game wrote the name, and a sender adds the position. */
    SCAN,    /* The same, about a body that may be a star. */
    NEARBY,  /* A sender adds both, or may have. */
    TARGET,  /* A system ahead: its name and class. */
    ROUTE,   /* A list of targets, with positions. */
};

static const struct jc_event_kind {
    const char *name;
    const char *schema; /* NULL if it is not relayed. */
    const char *name_key;
    enum shape shape;
} KINDS[] = {
    {"Scan", "journal/1", "StarSystem", SCAN},
    {"FSDJump", "journal/1", "StarSystem", ARRIVAL},
    {"Location", "journal/1", "StarSystem", ARRIVAL},
    {"CarrierJump", "journal/1", "StarSystem", ARRIVAL},
    {"Docked", "journal/1", "StarSystem", NEARBY},
    {"SAASignalsFound", "journal/1", "StarSystem", NEARBY},
    {"NavRoute", "navroute/1", "StarSystem", ROUTE},
    {"ScanBaryCentre", "scanbarycentre/1", "StarSystem", SEEN},
    {"FSSDiscoveryScan", "fssdiscoveryscan/1", "SystemName", SEEN},
    {"FSSAllBodiesFound", "fssallbodiesfound/1", "SystemName", SEEN},
    {"CodexEntry", "codexentry/1", "System", SEEN},
    {"NavBeaconScan", "navbeaconscan/1", "StarSystem", NEARBY},
    {"FSSBodySignals", "fssbodysignals/1", "StarSystem", NEARBY},
    {"ApproachSettlement", "approachsettlement/1", "StarSystem", NEARBY},
    {"ScanOrganic", "scanorganic/1", "StarSystem", NEARBY},
    {"StartJump", NULL, "StarSystem", TARGET},
    {"FSDTarget", NULL, "Name", TARGET},
};

/* These place no system, but for fsssignaldiscovered, which often names the wrong one. */
static const char *const IGNORED_SCHEMAS[] = {
    "fsssignaldiscovered/1", "commodity/3",     "outfitting/2",     "shipyard/2",
    "blackmarket/1",         "dockingdenied/1", "dockinggranted/1", "fcmaterials_capi/1",
    "fcmaterials_journal/1", "outfitting/3",
};

const struct jc_event_kind *jc_event_kind_named(const char *name)
{
    /* In a journal these hold nothing that the arrival did not. */
    for (const struct jc_event_kind *kind = KINDS; kind < KINDS + JC_COUNT(KINDS); kind++)
        if (strcmp(name, kind->name) == 0)
            return kind->shape != SEEN && kind->shape != NEARBY ? kind : NULL;
    return NULL;
}

static bool is_schema(const char *schema, const char *name)
{
    return name != NULL && strncmp(schema, SCHEMA_PREFIX, strlen(SCHEMA_PREFIX)) == 0 &&
           strcmp(schema + strlen(SCHEMA_PREFIX), name) == 0;
}

bool jc_schema_is_ignored(const char *schema)
{
    for (size_t i = 0; i < JC_COUNT(IGNORED_SCHEMAS); i++)
        if (is_schema(schema, IGNORED_SCHEMAS[i]))
            return true;
    return false;
}

enum jc_reject jc_event_kind_relayed(const char *schema, const char *name,
                                     const struct jc_event_kind **kind)
{
    const bool has_many_events = is_schema(schema, "journal/1");

    *kind = NULL;
    if (has_many_events && name == NULL)
        return JC_REJECT_BAD_RECORD;
    for (size_t i = 0; i < JC_COUNT(KINDS) && *kind == NULL; i++)
        if (is_schema(schema, KINDS[i].schema) &&
            (!has_many_events || strcmp(name, KINDS[i].name) == 0))
            *kind = &KINDS[i];
    return *kind != NULL || has_many_events || jc_schema_is_ignored(schema)
               ? JC_REJECT_NONE
               : JC_REJECT_UNKNOWN_SCHEMA;
}

bool jc_game_is_live(const char *version)
{
    if (version == NULL || version[0] == '\0')
        return true;
    if (strcasestr(version, "alpha") != NULL || strcasestr(version, "beta") != NULL)
        return false;
    return strncmp(version, "CAPI-Live-", strlen("CAPI-Live-")) == 0 ||
           strtol(version, NULL, 10) >= 4;
}

bool jc_event_day(const json_t *stamp, uint16_t latest, uint16_t *day)
{
    return json_is_string(stamp) &&
           jc_stamp_day(json_string_value(stamp), json_string_length(stamp), latest, day);
}

static double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool read_position(const json_t *position, struct jc_point *at)
{
    return json_array_size(position) == 3 &&
           jc_point_from_ly(number_or_nan(json_array_get(position, 0)),
                            number_or_nan(json_array_get(position, 1)),
                            number_or_nan(json_array_get(position, 2)), at);
}

static uint8_t read_class(const json_t *code)
{
    return json_is_string(code) ? jc_class_parse(json_string_value(code), json_string_length(code))
                                : JC_CLASS_UNKNOWN;
}

/* Whether the words at the start of a system's or a body's name spell another address. */
static bool names_another_system(const json_t *name, uint64_t id64)
{
    const char *text = json_string_value(name);
    const size_t length = JC_MIN(json_string_length(name), JC_NAME_MAX);
    struct jc_suffix suffix;

    for (size_t end = 1; end <= length; end++)
        if ((end == length || text[end] == ' ') && jc_suffix_parse(text, end, &suffix))
            return !jc_suffix_fits(&suffix, text, id64);
    return false;
}

static bool game_wrote_position(const struct jc_event *event)
{
    return event->kind->shape == ARRIVAL || event->kind->shape == ROUTE;
}

/* Reads address, name and position. */
static enum jc_reject place_system(const struct jc_event *event, const json_t *members,
                                   uint16_t day, struct jc_report *report)
{
    const json_t *address = json_object_get(members, "SystemAddress");
    const json_t *name = json_object_get(members, event->kind->name_key);
    const bool placed = event->source != JC_FROM_JOURNAL || game_wrote_position(event);
    struct jc_point at = {0};

    if (placed && !read_position(json_object_get(members, "StarPos"), &at))
        return JC_REJECT_BAD_POSITION;
    /* The game wrote no addresses before 2018. */
    if (address == NULL && event->source != JC_FROM_FEED && game_wrote_position(event))
        return json_is_string(name)
                   ? jc_report_init_unaddressed(report, at, json_string_value(name),
                                                json_string_length(name), day, 0)
                   : JC_REJECT_BAD_NAME;

    const uint64_t id64 = (uint64_t)json_integer_value(address);
    JC_CHECK(jc_report_init(report, id64, day, 0));
    if (placed)
        JC_CHECK(jc_report_set_position(report, at));
    if (placed || name != NULL)
        JC_CHECK(jc_report_set_name(report, json_string_value(name), json_string_length(name)));
    return names_another_system(name, id64) ? JC_REJECT_WRONG_SYSTEM : JC_REJECT_NONE;
}

/* By its name, since the scans of journals are read without a BodyID. Never 0 for a named one. */
static uint16_t body_of(const json_t *name)
{
    const size_t length = json_string_length(name);

    return length > 0 ? (uint16_t)(1 + jc_text_hash(json_string_value(name), length) % UINT16_MAX)
                      : 0;
}

static enum jc_reject read_scan(const json_t *members, struct jc_report *report)
{
    const uint8_t star_class = read_class(json_object_get(members, "StarType"));
    const double distance_ls = number_or_nan(json_object_get(members, "DistanceFromArrivalLS"));

    /* A sender that missed a jump files its scans under the previous system. */
    if (names_another_system(json_object_get(members, "BodyName"), report->system.star.id64))
        return JC_REJECT_WRONG_SYSTEM;
    report->body = body_of(json_object_get(members, "BodyName"));
    jc_report_add_star(report, star_class, distance_ls);
    return JC_REJECT_NONE;
}

static enum jc_reject read_system(const struct jc_event *event, const json_t *members, uint16_t day,
                                  struct jc_report *report)
{
    const enum shape shape = event->kind->shape;
    struct jc_star *star = &report->system.star;

    if (!json_is_object(members))
        return JC_REJECT_BAD_RECORD;
    JC_CHECK(place_system(event, members, day, report));
    report->program = event->program;
    if (!game_wrote_position(event))
        star->flags |= JC_WEAK_POSITION;
    if (shape == NEARBY)
        star->flags |= JC_WEAK_NAME;
    if (shape == TARGET || shape == ROUTE) {
        star->star_class = read_class(json_object_get(members, "StarClass"));
        star->flags |= JC_WEAK_CLASS;
    }
    return shape == SCAN ? read_scan(members, report) : JC_REJECT_NONE;
}

/* One bad hop discredits the whole route, so all are read before any is accepted. */
static enum jc_status report_route(const struct jc_event *event, uint16_t day,
                                   const struct jc_sink *sink, struct jc_error *err)
{
    const json_t *hops = json_object_get(event->members, "Route");
    const size_t count = json_array_size(hops);
    enum jc_reject reason = !json_is_array(hops)        ? JC_REJECT_BAD_RECORD
                            : count > JC_ROUTE_HOPS_MAX ? JC_REJECT_TOO_LARGE
                                                        : JC_REJECT_NONE;
    struct jc_report report;

    for (size_t i = 0; i < count && reason == JC_REJECT_NONE; i++)
        reason = read_system(event, json_array_get(hops, i), day, &report);
    if (reason != JC_REJECT_NONE)
        return jc_sink_put(sink, reason, NULL, event->line, err);
    for (size_t i = 0; i < count; i++) {
        reason = read_system(event, json_array_get(hops, i), day, &report);
        JC_TRY(jc_sink_put(sink, reason, &report, event->line, err));
    }
    return JC_OK;
}

/* A journal has many events that are right to say nothing: a jump to supercruise, the scan of a
 * planet, a route that is written to a file of its own. */
static bool is_silent(const struct jc_event *event)
{
    const enum shape shape = event->kind->shape;

    if (event->source != JC_FROM_JOURNAL || shape == ARRIVAL)
        return false;
    if (shape == ROUTE)
        return json_object_get(event->members, "Route") == NULL;
    return json_object_get(event->members, "SystemAddress") == NULL ||
           json_object_get(event->members, shape == SCAN ? "StarType" : "StarClass") == NULL;
}

static enum jc_reject check_event(const struct jc_event *event, uint16_t *day)
{
    if (!jc_event_day(json_object_get(event->members, "timestamp"), event->latest_day, day))
        return JC_REJECT_BAD_DATE;
    if (!event->game_is_live && (event->source == JC_FROM_FEED || *day >= SPLIT_DAY))
        return JC_REJECT_GAME_VERSION;
    return JC_REJECT_NONE;
}

enum jc_status jc_event_report(const struct jc_event *event, const struct jc_sink *sink,
                               struct jc_error *err)
{
    struct jc_report report;
    uint16_t day;

    if (is_silent(event))
        return JC_OK;

    enum jc_reject reason = check_event(event, &day);
    if (reason == JC_REJECT_NONE && event->kind->shape == ROUTE)
        return report_route(event, day, sink, err);
    if (reason == JC_REJECT_NONE)
        reason = read_system(event, event->members, day, &report);
    return jc_sink_put(sink, reason, &report, event->line, err);
}
