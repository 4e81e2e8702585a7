/* Changes in JSON: pages of the change feed, and changes with what came before them. */
#ifndef JC_WIRE_CHANGE_H
#define JC_WIRE_CHANGE_H

#include <jansson.h>

#include "view/entry.h"
#include "view/view.h"

enum { JC_CHANGES_LIMIT_DEFAULT = 1000, JC_CHANGES_LIMIT_MAX = 10000, JC_CHANGES_WAIT_MAX_S = 25 };

/* The entries are those right after `since`. With `records`, each change gives the stored entry
 * instead, and the page says in which format. NULL when memory is short. */
json_t *jc_wire_changes(const struct jc_batch *entries, struct jc_cursor since, bool more,
                        bool records);

/* The details of JC_E_CURSOR_EXPIRED: the ends of the log. */
json_t *jc_wire_kept_changes(uint32_t history, uint64_t oldest, uint64_t latest);

/* Reads a change of a page of records. False unless it has a sound record, and that cursor. Of its
 * delta only `after` is to be trusted. */
bool jc_wire_read_record(const json_t *change, json_int_t format, struct jc_cursor cursor,
                         struct jc_entry *entry);

/* The entries as changes in that history, each with `before`, `reported` and `reverted` too. With
 * no history they have not happened, and are only `before` and `system`. NULL when memory is
 * short. */
json_t *jc_wire_history(const struct jc_batch *entries, uint32_t history);

#endif
