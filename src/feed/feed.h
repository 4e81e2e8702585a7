/* The live feed: frames from the relays are decoded, merged and committed to a store. Whatever has
 * arrived during one commit goes into the next, so batches grow only under load. */
#ifndef JC_FEED_FEED_H
#define JC_FEED_FEED_H

#include "feed/subscriber.h"
#include "store/store.h"
#include "wire/health.h"

struct jc_feed;

/* The store is borrowed. */
JC_MUST_USE enum jc_status jc_feed_start(struct jc_store *store, const struct jc_relays *relays,
                                         const struct jc_blocked_senders *blocked,
                                         struct jc_feed **out, struct jc_error *err);

/* Commits what was received. Accepts NULL. */
void jc_feed_stop(struct jc_feed *feed);

/* Replaces the list, from the next message on. Any thread may. */
void jc_feed_block(struct jc_feed *feed, const struct jc_blocked_senders *blocked);

/* Any thread may ask. NULL is a feed that has heard nothing. */
struct jc_feed_counts jc_feed_counts(struct jc_feed *feed);

/* When the slower of its threads last came round its loop, on the monotonic clock. */
double jc_feed_turned_s(const struct jc_feed *feed);

#endif
