/* A store's coverage, kept in notes of its log, and whether it waits for its seed. */
#ifndef JC_STORE_COVERAGE_H
#define JC_STORE_COVERAGE_H

#include "base/coverage.h"
#include "store/store.h"

/* A generation is offered without the pending changes, so it has a coverage of its own. */
enum jc_coverage_of { JC_OF_STORE, JC_OF_GENERATION };

JC_MUST_USE enum jc_status jc_txn_coverage(const struct jc_txn *txn, enum jc_coverage_of which,
                                           struct jc_coverage *coverage, struct jc_error *err);

/* Sets *changed if it is news. That may be NULL. */
JC_MUST_USE enum jc_status jc_txn_set_coverage(struct jc_txn *txn, enum jc_coverage_of which,
                                               const struct jc_coverage *coverage, bool *changed,
                                               struct jc_error *err);

/* Makes that time a gap, which even dumps that were merged before may fill. */
JC_MUST_USE enum jc_status jc_txn_uncover(struct jc_txn *txn, struct jc_span span,
                                          struct jc_error *err);

/* With the head at which it held. */
JC_MUST_USE enum jc_status jc_store_coverage(const struct jc_store *store,
                                             enum jc_coverage_of which,
                                             struct jc_coverage *coverage, struct jc_head *head,
                                             struct jc_error *err);

/* As jc_store_current(), with a coverage that the view has at least. */
JC_MUST_USE enum jc_status jc_store_covered_view(struct jc_store *store, enum jc_coverage_of which,
                                                 struct jc_view **view, struct jc_head *head,
                                                 struct jc_coverage *coverage,
                                                 struct jc_error *err);

/* Only for times whose messages are already committed. */
JC_MUST_USE enum jc_status jc_store_hear(const struct jc_store *store, const struct jc_spans *heard,
                                         struct jc_error *err);

/* The time of the latest edition of each dump that this store has fetched; 0 for none. */
JC_MUST_USE enum jc_status jc_store_merged_dumps(const struct jc_store *store, int64_t *made_ms,
                                                 size_t count, struct jc_error *err);
JC_MUST_USE enum jc_status jc_store_note_merged_dumps(const struct jc_store *store,
                                                      const int64_t *made_ms, size_t count,
                                                      struct jc_error *err);

/* Says whether a server fetches dumps for the store. If so, and it has never had a whole one, it is
 * seeding until an import covers the beginning of time. */
JC_MUST_USE enum jc_status jc_store_expect_seed(struct jc_store *store, bool expects,
                                                struct jc_error *err);

#endif
