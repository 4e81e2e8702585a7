/* An operator's corrections. They are changes like any other, and their pins travel with the
 * record. Only what a pin covered up is kept apart, in a note of this store's log. */
#ifndef JC_STORE_CORRECT_H
#define JC_STORE_CORRECT_H

#include "galaxy/correction.h"
#include "store/store.h"

/* Commits all, in order, or none. An unknown system is added if its name and position are pinned,
 * and is otherwise JC_E_UNKNOWN_SYSTEM. *changed counts the corrections that were news. */
JC_MUST_USE enum jc_status jc_store_correct(struct jc_store *store,
                                            const struct jc_system *corrections, size_t count,
                                            size_t *changed, struct jc_error *err);

/* Lifts a system's pins and its removal, and gives what it is then. Fails with JC_E_UNKNOWN_SYSTEM,
 * or with JC_E_NOT_FOUND if there is nothing to lift. */
JC_MUST_USE enum jc_status jc_store_uncorrect(struct jc_store *store, uint64_t id64,
                                              struct jc_system *system, struct jc_error *err);

/* Fills an empty batch with the corrected and forgotten systems, as folded deltas. It looks at the
 * head of every page. The caller releases the batch, on failure too. */
JC_MUST_USE enum jc_status jc_list_corrected(const struct jc_view *view, struct jc_batch *systems,
                                             struct jc_error *err);

#endif
