/* The note of the operator's latest import, by which it can be undone. */
#ifndef JC_STORE_LAST_IMPORT_H
#define JC_STORE_LAST_IMPORT_H

#include "base/spans.h"
#include "store/changelog.h"

/* It is stored as it stands. A zeroed one is none. */
struct jc_last_import {
    uint32_t history;
    uint32_t time_s;
    uint64_t after, last; /* Its changes are those between, if it went through the log. */
    struct jc_span cover;

    /* Otherwise it began the history, and the generation that it replaced is kept. */
    uint64_t replaced_a_generation;
    struct jc_digest replaced_root;
};

/* Gives none once the log no longer holds all that has happened since. */
JC_MUST_USE enum jc_status jc_txn_last_import(const struct jc_txn *txn, struct jc_last_import *last,
                                              struct jc_error *err);

/* NULL forgets it. */
JC_MUST_USE enum jc_status
jc_txn_set_last_import(struct jc_txn *txn, const struct jc_last_import *last, struct jc_error *err);

/* For this long the log keeps even the reports that only repeat an import. */
enum { JC_IMPORT_RECENT_S = 86400 };

bool jc_last_import_is_recent(const struct jc_last_import *last);

#endif
