/* The JSON in which EDDN wraps an event, on the relay and in its archives. */
#ifndef JC_EVENTS_ENVELOPE_H
#define JC_EVENTS_ENVELOPE_H

#include "events/event.h"

/* A bad envelope is rejected once, and none of it accepted. One of no use calls neither. */
JC_MUST_USE enum jc_status jc_envelope_read(const char *text, size_t length,
                                            enum jc_event_source source, const struct jc_sink *sink,
                                            uint64_t line, struct jc_error *err);

#endif
