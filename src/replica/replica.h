/* A thread that keeps a store equal to a primary's: it copies the primary's changes under their own
 * cursors, and restores the primary's snapshot whenever its cursor is refused. It keeps what it has
 * while the primary is seeding, or offers a much smaller galaxy. */
#ifndef JC_REPLICA_REPLICA_H
#define JC_REPLICA_REPLICA_H

#include "store/store.h"
#include "wire/health.h"

struct jc_replica;

/* Marks the store as a replica's, so that no process writes anything else to it. Fails with
 * JC_E_INPUT if it has changes of its own. The arguments are borrowed; *state is kept current. */
JC_MUST_USE enum jc_status jc_replica_start(struct jc_store *store, const char *primary,
                                            _Atomic enum jc_replica_state *state,
                                            struct jc_replica **out, struct jc_error *err);

/* Accepts NULL. */
void jc_replica_stop(struct jc_replica *replica);

/* Adds its fault. Any thread may ask. Accepts NULL. */
void jc_replica_report(struct jc_replica *replica, struct jc_health *health);

/* Lets a store that was a replica's be written again. Any other is left alone. */
JC_MUST_USE enum jc_status jc_promote(struct jc_store *store, struct jc_error *err);

#endif
