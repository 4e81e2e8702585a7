/* What the game's events say about systems. Feed, archives and journals all come here. */
#ifndef JC_EVENTS_EVENT_H
#define JC_EVENTS_EVENT_H

#include <jansson.h>

#include "events/sink.h"

/* The game plots 20,000 ly at most, which takes no ship this many jumps. */
enum { JC_ROUTE_HOPS_MAX = 10000 };

enum jc_event_source { JC_FROM_FEED, JC_FROM_ARCHIVE, JC_FROM_JOURNAL };

struct jc_event_kind;

/* The kind that a journal calls by that name. NULL if it says nothing about a system. */
const struct jc_event_kind *jc_event_kind_named(const char *name);

bool jc_schema_is_ignored(const char *schema);

/* The kind of a relayed message; `name` is its event, or NULL. *kind is NULL for one of no use. */
JC_MUST_USE enum jc_reject jc_event_kind_relayed(const char *schema, const char *name,
                                                 const struct jc_event_kind **kind);

/* Whether a game of that version, which may be NULL, plays in the live galaxy. */
bool jc_game_is_live(const char *version);

struct jc_event {
    const struct jc_event_kind *kind;
    const json_t *members;
    enum jc_event_source source;
    uint16_t program; /* See jc_source_program(). */
    bool game_is_live;
    uint16_t latest_day; /* The day on which it was relayed, or today. */
    uint64_t line;
};

/* Accepts all of the event's reports, or else rejects it once. */
JC_MUST_USE enum jc_status jc_event_report(const struct jc_event *event, const struct jc_sink *sink,
                                           struct jc_error *err);

/* The day of a member that holds a time stamp. See jc_stamp_day(). */
JC_MUST_USE bool jc_event_day(const json_t *stamp, uint16_t latest, uint16_t *day);

#endif
