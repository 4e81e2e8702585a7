/* A thread that follows a pilot's journal folder. It polls, since change
 * notifications do not cross WSL or a network. */
#ifndef JC_JOURNAL_FOLLOWER_H
#define JC_JOURNAL_FOLLOWER_H

#include "store/private_stars.h"

struct jc_follower;

/* The journal goes to the private stars or, if those are NULL, into the store for all to see. All
 * three are borrowed. A folder that cannot be read now is JC_E_INPUT;
 * one that goes away later is waited for. */
JC_MUST_USE enum jc_status jc_follower_start(struct jc_store *store,
                                             struct jc_private_stars *private_stars,
                                             const char *dir, struct jc_follower **out,
                                             struct jc_error *err);

/* Accepts NULL. */
void jc_follower_stop(struct jc_follower *follower);

#endif
