#include "wire/change.h"

#include <nettle/base64.h>

#include "base/text.h"
#include "galaxy/correction.h"
#include "index/root.h"
#include "wire/json.h"
#include "wire/status.h"
#include "wire/system.h"

enum { RECORD_TEXT_MAX = BASE64_ENCODE_RAW_LENGTH(JC_ENTRY_PACKED_MAX) };

static bool is_removed(const struct jc_system *system)
{
    return (system->star.flags & JC_REMOVED) != 0;
}

static json_t *source_of(const struct jc_source *source)
{
    const bool is_feed = source->kind == JC_SOURCE_FEED;

    return json_pack("{ss ss* ss*}", "kind", JC_SOURCE_NAMES[source->kind], "sender",
                     is_feed ? source->sender : NULL, "version", is_feed ? source->version : NULL);
}

static json_t *outcome_of(const struct jc_system *system)
{
    return is_removed(system) ? json_pack("{sI}", "removed", (json_int_t)system->star.id64)
                              : json_pack("{so}", "system", jc_wire_system(system));
}

static json_t *change_of(const struct jc_entry *entry, uint32_t history)
{
    /* clang-format off */
    return jc_wire_join(json_pack("{so sI so so sI}",
                                  "cursor", jc_wire_cursor((struct jc_cursor){history, entry->number}),
                                  "sequence", (json_int_t)entry->number,
                                  "time", jc_wire_time(1000 * (int64_t)entry->time_s),
                                  "source", source_of(&entry->source),
                                  "id64", (json_int_t)entry->delta.after.star.id64),
                        outcome_of(&entry->delta.after));
    /* clang-format on */
}

static json_t *record_of(const struct jc_entry *entry, uint32_t history)
{
    uint8_t bytes[JC_ENTRY_PACKED_MAX];
    char text[RECORD_TEXT_MAX];
    const size_t size = jc_entry_pack(entry, bytes);

    base64_encode_raw(text, size, bytes);
    return json_pack("{so ss%}", "cursor",
                     jc_wire_cursor((struct jc_cursor){history, entry->number}), "record", text,
                     (size_t)BASE64_ENCODE_RAW_LENGTH(size));
}

static json_t *list_of(const struct jc_batch *entries, uint32_t history,
                       json_t *(*describe)(const struct jc_entry *entry, uint32_t history))
{
    json_t *list = json_array();
    struct jc_entry entry;

    for (size_t i = 0; list != NULL && i < entries->entries.count; i++) {
        jc_entries_get(entries, i, &entry);
        list = jc_wire_append(list, describe(&entry, history));
    }
    return list;
}

json_t *jc_wire_changes(const struct jc_batch *entries, struct jc_cursor since, bool more,
                        bool records)
{
    since.number += entries->entries.count;
    return json_pack("{so so sb so*}", "changes",
                     list_of(entries, since.history, records ? record_of : change_of), "cursor",
                     jc_wire_cursor(since), "more", more, "format",
                     records ? json_integer(JC_FORMAT) : NULL);
}

json_t *jc_wire_kept_changes(uint32_t history, uint64_t oldest, uint64_t latest)
{
    return json_pack("{so so}", "oldest_cursor",
                     jc_wire_cursor((struct jc_cursor){history, oldest}), "cursor",
                     jc_wire_cursor((struct jc_cursor){history, latest}));
}

/* A primary of format 1 sends the system alone. */
static bool unpack_record(const uint8_t *bytes, size_t size, json_int_t format,
                          struct jc_entry *entry)
{
    if (format > 1)
        return jc_entry_unpack(bytes, size, entry) && entry->has_delta;
    jc_entry_init(entry, &(struct jc_source){.kind = JC_SOURCE_UNKNOWN});
    return size > 0 && jc_system_unpack(bytes, size, &entry->delta.after) == size;
}

static bool is_sound(const struct jc_system *system)
{
    return system->star.id64 <= INT64_MAX &&
           jc_text_is_utf8(system->name.text, system->name.length);
}

bool jc_wire_read_record(const json_t *change, json_int_t format, struct jc_cursor cursor,
                         struct jc_entry *entry)
{
    const char *text = jc_string_at(change, "record");
    uint8_t bytes[BASE64_DECODE_LENGTH(RECORD_TEXT_MAX)];
    struct base64_decode_ctx decoder;
    char spelled[JC_CURSOR_BUFFER];
    size_t size = sizeof bytes;

    jc_cursor_spell(cursor, spelled);
    base64_decode_init(&decoder);
    return strcmp(jc_string_at(change, "cursor"), spelled) == 0 &&
           strlen(text) <= RECORD_TEXT_MAX &&
           base64_decode_update(&decoder, &size, bytes, strlen(text), text) &&
           unpack_record(bytes, size, format, entry) && is_sound(&entry->delta.after) &&
           (!entry->has_report || (is_sound(&entry->report.system) &&
                                   entry->report.system.star.id64 == jc_entry_id64(entry)));
}

/* Only the facts that it gave. */
static json_t *reported_by(const struct jc_report *report)
{
    static const char *const POSITION[] = {"x", "y", "z"};
    json_t *all = jc_wire_system(&report->system), *said = json_object();

    for (size_t i = 0; i < JC_COUNT(POSITION) && (report->flags & JC_REPORT_HAS_POSITION); i++)
        said =
            jc_wire_join(said, json_pack("{sO}", POSITION[i], json_object_get(all, POSITION[i])));
    for (unsigned fact = JC_FACT_CLASS; fact < JC_FACT_PERMIT; fact++) {
        json_t *value = json_object_get(all, JC_FACTS[fact].name);

        if (fact == JC_FACT_NAME ? report->system.name.length > 0 : !json_is_null(value))
            said = jc_wire_join(said, json_pack("{sO}", JC_FACTS[fact].name, value));
    }
    json_decref(all);
    return said;
}

static json_t *change_in_full(const struct jc_entry *entry, uint32_t history)
{
    const struct jc_delta *delta = &entry->delta;
    json_t *before =
        json_pack("{so}", "before",
                  delta->replaces && !is_removed(&delta->before) ? jc_wire_system(&delta->before)
                                                                 : json_null());

    if (history == 0)
        return jc_wire_join(before, outcome_of(&delta->after));
    return jc_wire_join(jc_wire_join(change_of(entry, history), before),
                        json_pack("{so sb}", "reported",
                                  entry->has_report ? reported_by(&entry->report) : json_null(),
                                  "reverted", entry->is_reverted));
}

json_t *jc_wire_history(const struct jc_batch *entries, uint32_t history)
{
    return list_of(entries, history, change_in_full);
}
