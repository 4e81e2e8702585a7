/* Undoing the operator's latest import, while keeping what has been reported since. */
#ifndef JC_STORE_UNDO_H
#define JC_STORE_UNDO_H

#include "store/revert.h"

struct jc_undone {
    int64_t imported_s;
    bool began_history;          /* Then the store begins another, and nothing is counted. */
    struct jc_reverted reverted; /* The caller releases its examples, on failure too. */
};

/* Fails with JC_E_NOT_FOUND if there is no import that can still be undone. */
JC_MUST_USE enum jc_status jc_store_undo_import(struct jc_store *store, bool is_dry_run,
                                                struct jc_undone *undone, struct jc_error *err);

#endif
