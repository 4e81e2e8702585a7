/* Making a store equal to a snapshot. The files arrive beside the present ones, and one commit of
 * the head switches over, so a restore that stops anywhere leaves the store as it was. */
#ifndef JC_REPLICA_RESTORE_H
#define JC_REPLICA_RESTORE_H

#include "replica/fetch.h"
#include "store/store.h"

/* Makes the folder a store if it is none. Without `force`, it fails with JC_E_INPUT rather than
 * discard changes that were made there. This process must not have the store open. */
JC_MUST_USE enum jc_status jc_restore(const char *dir, struct jc_fetch *fetch, bool force,
                                      struct jc_error *err);

/* The same for a replica's open store. */
JC_MUST_USE enum jc_status jc_restore_replica(struct jc_store *store, struct jc_fetch *fetch,
                                              struct jc_error *err);

#endif
