/* Notes are what a store knows beside its stars. They share the change log's table and
 * transactions, but belong to no history. */
#ifndef JC_STORE_NOTES_H
#define JC_STORE_NOTES_H

#include <stdint.h>

#include "store/database.h"

/* A note's key is one of these or an id64. One of size 0 is one that does not exist. */
#define JC_NOTE_FORMAT_1_GAPS UINT64_MAX
#define JC_NOTE_COVERAGE (UINT64_MAX - 1)
#define JC_NOTE_GENERATION_COVERAGE (UINT64_MAX - 2)
#define JC_NOTE_MERGED_DUMPS (UINT64_MAX - 3)
#define JC_NOTE_LAST_IMPORT (UINT64_MAX - 4)

enum { JC_NOTE_MAX = 2200 };

JC_MUST_USE enum jc_status jc_note_get(const struct jc_rows *rows, uint64_t key, void *bytes,
                                       size_t room, size_t *size, struct jc_error *err);
JC_MUST_USE enum jc_status jc_note_put(struct jc_rows *rows, uint64_t key, const void *bytes,
                                       size_t size, struct jc_error *err);

/* Reading passes over a damaged note. This names it. */
JC_MUST_USE enum jc_status jc_notes_check(const struct jc_rows *rows, struct jc_error *err);

/* Deletes every row that is no note. */
JC_MUST_USE enum jc_status jc_notes_keep_only(struct jc_rows *rows, struct jc_error *err);

#endif
