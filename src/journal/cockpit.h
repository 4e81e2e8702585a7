/* The present state of whoever played last, for a server to give again and again. */
#ifndef JC_JOURNAL_COCKPIT_H
#define JC_JOURNAL_COCKPIT_H

#include <jansson.h>

#include "base/status.h"

struct jc_cockpit;

/* The folder's name is borrowed. Nothing is read until it is asked for. */
JC_MUST_USE enum jc_status jc_cockpit_open(const char *dir, struct jc_cockpit **out,
                                           struct jc_error *err);

/* Accepts NULL. */
void jc_cockpit_close(struct jc_cockpit *cockpit);

/* Sets *reply to what `route here` would take from the folder, with null for whatever that does
 * not tell. It names no commander. Any thread may call. Fails only for want of memory. */
JC_MUST_USE enum jc_status jc_cockpit_read(struct jc_cockpit *cockpit, json_t **reply,
                                           struct jc_error *err);

#endif
