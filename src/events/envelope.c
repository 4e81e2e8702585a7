#include "events/envelope.h"

#include "base/clock.h"
#include "base/parse.h"

static enum jc_reject unwrap(const json_t *envelope, const struct jc_sink *sink,
                             struct jc_event *event)
{
    const char *schema = json_string_value(json_object_get(envelope, "$schemaRef"));
    const json_t *header = json_object_get(envelope, "header");
    const json_t *version = json_object_get(header, "gameversion");
    const json_t *message = json_object_get(envelope, "message");
    const struct jc_source source =
        jc_source_of_feed(json_string_value(json_object_get(header, "softwareName")),
                          json_string_value(json_object_get(header, "softwareVersion")));
    uint16_t relayed;

    if (sink->admit != NULL && !sink->admit(sink->context, &source))
        return JC_REJECT_BLOCKED;
    if (schema == NULL || !json_is_object(message))
        return JC_REJECT_BAD_RECORD;
    event->members = message;
    event->program = jc_source_program(&source);
    event->game_is_live = json_is_number(version) ? json_number_value(version) >= 4
                                                  : jc_game_is_live(json_string_value(version));
    event->latest_day = jc_today();
    if (jc_event_day(json_object_get(header, "gatewayTimestamp"), event->latest_day, &relayed))
        event->latest_day = relayed;
    return jc_event_kind_relayed(schema, json_string_value(json_object_get(message, "event")),
                                 &event->kind);
}

enum jc_status jc_envelope_read(const char *text, size_t length, enum jc_event_source source,
                                const struct jc_sink *sink, uint64_t line, struct jc_error *err)
{
    struct jc_event event = {.source = source, .line = line};
    enum jc_status status = JC_OK;
    json_t *envelope;

    JC_TRY(jc_json_parse(text, length, JSON_REJECT_DUPLICATES, &envelope, NULL, err));
    const enum jc_reject reason =
        envelope != NULL ? unwrap(envelope, sink, &event) : JC_REJECT_BAD_JSON;
    if (reason != JC_REJECT_NONE)
        sink->reject(sink->context, reason, line);
    else if (event.kind != NULL)
        status = jc_event_report(&event, sink, err);
    json_decref(envelope);
    return status;
}
