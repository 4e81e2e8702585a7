/* Pages of the change feed in JSON. */
#ifndef JC_WIRE_CHANGE_H
#define JC_WIRE_CHANGE_H

#include <jansson.h>

#include "view/delta.h"
#include "view/view.h"

enum { JC_CHANGES_LIMIT_DEFAULT = 1000, JC_CHANGES_LIMIT_MAX = 10000, JC_CHANGES_WAIT_MAX_S = 25 };

/* The deltas are those right after `since`. With `records`, each change gives the stored record
 * instead of the system, and the page says in which format. NULL when memory is short. */
json_t *jc_wire_changes(const struct jc_batch *deltas, struct jc_cursor since, bool more,
                        bool records);

/* Reads a change of such a page. False unless it has a sound record, and that cursor. */
bool jc_wire_read_record(const json_t *change, struct jc_cursor cursor, struct jc_system *system);

#endif
