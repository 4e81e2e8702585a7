/* What the service says of itself. */
#ifndef JC_WIRE_STATUS_H
#define JC_WIRE_STATUS_H

#include <jansson.h>

#include "view/view.h"
#include "wire/health.h"

#define JC_VERSION "0.2.0"

/* All return NULL when memory is short. */

/* The reasons whose counts are not zero. */
json_t *jc_wire_rejections(const uint64_t counts[JC_REJECT_COUNT]);

json_t *jc_wire_cursor(struct jc_cursor cursor);

/* In UTC, to the second. */
json_t *jc_wire_time(int64_t at_ms);
json_t *jc_wire_span(struct jc_span span);

json_t *jc_wire_status(const struct jc_view *view, uint64_t generation, uint64_t oldest,
                       const struct jc_health *health);

json_t *jc_wire_compaction(uint64_t generation, struct jc_cursor cursor, size_t systems,
                           double seconds);

#endif
