/* Reading the log as a feed: the changes after a cursor, a page at a time. */
#ifndef JC_STORE_CHANGES_H
#define JC_STORE_CHANGES_H

#include "store/store.h"

/* The head as it is now, without the cost of a view. */
JC_MUST_USE enum jc_status jc_store_head(const struct jc_store *store, struct jc_head *head,
                                         struct jc_error *err);

/* Reads a cursor, or `now` or `oldest` for the ends of the store's log. */
JC_MUST_USE enum jc_status jc_store_read_since(const struct jc_store *store, const char *text,
                                               struct jc_cursor *since, struct jc_error *err);

/* Adds up to `limit` changes to an empty batch of entries, oldest first, and gives the head that
 * they were read under, and its coverage unless that is NULL. Fails with JC_E_CURSOR_EXPIRED,
 * setting *head all the same, unless the log holds every change after `since`. The caller releases
 * the batch, on failure too. */
JC_MUST_USE enum jc_status jc_store_changes(const struct jc_store *store, struct jc_cursor since,
                                            size_t limit, struct jc_batch *entries,
                                            struct jc_head *head, struct jc_coverage *coverage,
                                            struct jc_error *err);

/* Fails with JC_E_CURSOR_EXPIRED unless the log holds every change after it. */
JC_MUST_USE enum jc_status jc_head_check_cursor(const struct jc_head *head, struct jc_cursor since,
                                                struct jc_error *err);

/* Adds to an empty batch of entries the changes that are kept of a system, oldest first. With no
 * id64 they are those of any system that had the name. It reads the whole log. The caller releases
 * the batch, on failure too. */
JC_MUST_USE enum jc_status jc_store_history(const struct jc_store *store, uint64_t id64,
                                            const char *name, struct jc_batch *entries,
                                            struct jc_error *err);

/* Returns once the store is no longer at that cursor, `wait_s` has passed, or `cancelled` says so.
 * The writer may be another process, so this polls. */
void jc_store_await(const struct jc_store *store, struct jc_cursor cursor, double wait_s,
                    bool (*cancelled)(void *context), void *context);

#endif
