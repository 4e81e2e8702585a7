#include "sources/journal.h"

#include "base/clock.h"
#include "sources/event.h"
#include "sources/scanner.h"

/* Parses member by member, and makes null of those that are not JSON, so that a -nan(ind) in some
 * figure of no interest does not cost the event. False when memory is short. */
static bool parse_members(struct jc_scanner *scanner, json_t *members)
{
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_next(scanner, '}')) {
        const struct jc_token key = jc_scan_key(scanner), token = jc_scan_value(scanner);

        if (token.kind == JC_TOKEN_ABSENT)
            break;
        json_t *value = json_loadb(token.text, token.length, JSON_DECODE_ANY, NULL);
        if (json_object_setn_new_nocheck(members, key.text + 1, key.length - 2,
                                         value != NULL ? value : json_null()) != 0)
            return false;
    }
    return true;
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
        .game_is_live = !journal->is_other_galaxy,
        .latest_day = jc_today(),
        .line = line,
    };
    return event.kind != NULL ? jc_event_report(&event, sink, err) : JC_OK;
}

enum jc_status jc_journal_read(struct jc_journal *journal, const char *text,
                               const struct jc_sink *sink, uint64_t line, struct jc_error *err)
{
    struct jc_scanner scanner;
    json_t *members = json_object();
    enum jc_status status;

    jc_scanner_init(&scanner, text);
    if (members == NULL || !parse_members(&scanner, members))
        status = jc_fail_nomem(err);
    else if (scanner.fault != NULL)
        status = jc_sink_put(sink, JC_REJECT_BAD_JSON, NULL, line, err);
    else
        status = read_members(journal, members, sink, line, err);
    json_decref(members);
    return status;
}
