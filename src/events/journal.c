#include "events/journal.h"

#include "base/clock.h"
#include "base/parse.h"
#include "base/text.h"
#include "events/event.h"
#include "input/scanner.h"

/* All that is read of an event. Most of the rest is about the commander or planets. */
static const char *const ABOUT_STARS[] = {
    "timestamp", "event",     "gameversion", "StarSystem", "SystemAddress",
    "StarPos",   "StarClass", "StarType",    "BodyName",   "DistanceFromArrivalLS",
    "Name",      "Route",     NULL,
};

const struct jc_source JC_JOURNAL_SOURCE = {.kind = JC_SOURCE_JOURNAL};

const char *jc_journal_event_at(const char *at, const char *end)
{
    while (at < end) {
        const size_t bom = jc_text_bom_length(at, (size_t)(end - at));

        if (bom == 0 && strchr(" \t\r\n", *at) == NULL) /* It finds a NUL too. */
            return at;
        at += JC_MAX(bom, 1);
    }
    return NULL;
}

static bool parse_member(struct jc_scanner *scanner, json_t *members)
{
    const char *const *keys = ABOUT_STARS;

    while (*keys != NULL && !jc_scan_key_is(scanner, *keys))
        keys++;
    if (*keys == NULL) {
        jc_scan_skip_member(scanner);
        return true;
    }

    const struct jc_token token = jc_scan_value(scanner);
    struct jc_error ignored;
    json_t *value;

    return jc_json_parse(token.text, token.length, JSON_DECODE_ANY, &value, NULL, &ignored) ==
               JC_OK &&
           json_object_set_new(members, *keys, value != NULL ? value : json_null()) == 0;
}

/* Parses just the members about stars, and makes null of any that jansson refuses, so that a
 * -nan(ind) does not cost the event. The caller frees *members, which is NULL if the text is
 * malformed. */
static enum jc_status parse_event(const char *text, json_t **members, struct jc_error *err)
{
    struct jc_scanner scanner;
    bool has_room = (*members = json_object()) != NULL;

    jc_scanner_init(&scanner, text);
    for (bool more = jc_scan_enter(&scanner, '{'); more && has_room;
         more = jc_scan_more(&scanner, '}'))
        has_room = parse_member(&scanner, *members);
    if (!has_room || scanner.fault != NULL) {
        json_decref(*members);
        *members = NULL;
    }
    return has_room ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status read_members(struct jc_journal *journal, const json_t *members,
                                   const struct jc_sink *sink, uint64_t line, struct jc_error *err)
{
    const char *name = json_string_value(json_object_get(members, "event"));
    const char *version = json_string_value(json_object_get(members, "gameversion"));

    if (name == NULL)
        return jc_sink_put(sink, JC_REJECT_BAD_RECORD, NULL, line, err);
    if (version != NULL) /* Fileheader and LoadGame have one. */
        journal->is_other_galaxy = !jc_game_is_live(version);

    const struct jc_event event = {
        .kind = jc_event_kind_named(name),
        .members = members,
        .source = JC_FROM_JOURNAL,
        .program = jc_source_program(&JC_JOURNAL_SOURCE),
        .game_is_live = !journal->is_other_galaxy,
        .latest_day = jc_today(),
        .line = line,
    };
    return event.kind != NULL ? jc_event_report(&event, sink, err) : JC_OK;
}

enum jc_status jc_journal_read(struct jc_journal *journal, const char *text,
                               const struct jc_sink *sink, uint64_t line, struct jc_error *err)
{
    json_t *members;

    JC_TRY(parse_event(text, &members, err));
    if (members == NULL)
        return jc_sink_put(sink, JC_REJECT_BAD_JSON, NULL, line, err);

    const enum jc_status status = read_members(journal, members, sink, line, err);
    json_decref(members);
    return status;
}
