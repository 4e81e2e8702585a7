#include "pilot/event.h"

#include <stdlib.h>

#include "base/stamp.h"

/* A suit or an SRV has a "tank" too, which is smaller than any ship's. */
static const double SMALLEST_TANK = 2;

/* Over half of a journal's bytes. */
static const char *const BULKY[] = {"FSSSignalDiscovered", "ReceiveText", "ShipLocker",
                                    "ShipTargeted",        "Statistics",  "StoredModules",
                                    "EngineerProgress",    "SuitLoadout", NULL};

bool jc_event_is_among(const struct jc_pilot_event *event, const char *const *names)
{
    while (*names != NULL && !jc_event_is(event, *names))
        names++;
    return *names != NULL;
}

/* Without parsing, so that a damaged line has a name too. */
static void find_name(const char *text, size_t size, struct jc_pilot_event *event)
{
    static const char KEY[] = "\"event\"";
    const char *const end = text + size, *at = memmem(text, size, KEY, strlen(KEY));

    if (at == NULL)
        return;
    for (at += strlen(KEY); at < end && (*at == ':' || *at == ' '); at++)
        continue;
    if (at == end || *at++ != '"')
        return;

    const char *quote = memchr(at, '"', JC_MIN((size_t)(end - at), sizeof event->name));
    if (quote != NULL)
        *(char *)mempcpy(event->name, at, (size_t)(quote - at)) = '\0';
}

/* The game prints a figure that it failed to work out as the C library of Windows does. */
static enum jc_status parse_members(const char *text, size_t size, json_t **members,
                                    struct jc_error *err)
{
    static const char NOT_A_NUMBER[] = "-nan(ind)", NOTHING[sizeof NOT_A_NUMBER] = "null     ";
    const size_t length = sizeof NOT_A_NUMBER - 1;
    char *copy = malloc(size);

    if (copy == NULL)
        return jc_fail_nomem(err);
    memcpy(copy, text, size);
    for (char *at = copy; (at = memmem(at, size - (size_t)(at - copy), NOT_A_NUMBER, length));)
        memcpy(at, NOTHING, length);

    const enum jc_status status =
        jc_json_parse(copy, size, JSON_DISABLE_EOF_CHECK, members, NULL, err);
    free(copy);
    return status;
}

int64_t jc_time_at(const json_t *object, const char *key)
{
    const char *stamp = jc_string_at(object, key);
    int64_t seconds;

    return jc_stamp_seconds(stamp, strlen(stamp), &seconds) ? seconds : 0;
}

enum jc_status jc_pilot_event_parse(const char *text, size_t size, struct jc_pilot_event *event,
                                    struct jc_error *err)
{
    /* A crash leaves NULs before the next event, and Windows starts a file with a mark. */
    const char *brace = memchr(text, '{', size);

    *event = (struct jc_pilot_event){.file = event->file, .line = event->line};
    find_name(text, size, event);
    if (jc_event_is_among(event, BULKY))
        event->name[0] = '\0';
    if (event->name[0] == '\0' || brace == NULL)
        return JC_OK;
    JC_TRY(parse_members(brace, size - (size_t)(brace - text), &event->members, err));
    event->at_s = jc_time_at(event->members, "timestamp");
    return JC_OK;
}

bool jc_event_loads_ship(const struct jc_pilot_event *event)
{
    return jc_event_is(event, "LoadGame") &&
           jc_number_at(event->members, "FuelCapacity") >= SMALLEST_TANK &&
           strcasestr(jc_string_at(event->members, "Ship"), "_taxi") == NULL;
}
