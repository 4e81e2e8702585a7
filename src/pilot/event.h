/* One line of a journal, as those who follow the pilot need it. */
#ifndef JC_PILOT_EVENT_H
#define JC_PILOT_EVENT_H

#include <string.h>

#include "base/parse.h"

struct jc_pilot_event {
    const char *file; /* For messages, as is the line's number, or 0. The caller sets both. */
    size_t line;

    char name[32];   /* Empty if the line is no event, or a bulky one that nobody follows. */
    json_t *members; /* NULL if it has no name, or is damaged. The caller frees them. */
    int64_t at_s;    /* Since 1970; 0 if it does not say. */
};

/* The text may hold NULs. Fails only for want of memory. */
JC_MUST_USE enum jc_status jc_pilot_event_parse(const char *text, size_t size,
                                                struct jc_pilot_event *event, struct jc_error *err);

/* A member that holds a time stamp, in seconds since 1970, or 0. */
int64_t jc_time_at(const json_t *object, const char *key);

static inline bool jc_event_is(const struct jc_pilot_event *event, const char *name)
{
    return strcmp(event->name, name) == 0;
}

/* The names end with NULL. */
bool jc_event_is_among(const struct jc_pilot_event *event, const char *const *names);

#define JC_EVENT_IS_ANY(event, ...) \
    jc_event_is_among(event, (const char *const[]){__VA_ARGS__, NULL})

/* Whether the pilot is a passenger, so that it says nothing of the pilot's own ship. */
static inline bool jc_event_is_ride(const struct jc_pilot_event *event)
{
    return jc_true_at(event->members, "Taxi") || jc_true_at(event->members, "Multicrew");
}

/* Whether it is a LoadGame in the pilot's own ship, and not in a suit, an SRV or a taxi. */
bool jc_event_loads_ship(const struct jc_pilot_event *event);

#endif
