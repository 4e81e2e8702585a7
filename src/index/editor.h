/* Rewrites one table in a single ascending pass. Only the pages that an edit falls in are decoded
 * and written again, with their directory pages; the new table links to all the others. */
#ifndef JC_INDEX_EDITOR_H
#define JC_INDEX_EDITOR_H

#include "index/reclaim.h"
#include "index/writer.h"

struct jc_editor;

/* All arguments are borrowed. A page takes at most `most_items`, within the format's limit. */
JC_MUST_USE enum jc_status jc_editor_open(const struct jc_generation *base, enum jc_table_id id,
                                          uint32_t most_items, struct jc_writer *writer,
                                          struct jc_reclaim *reclaim, struct jc_editor **out,
                                          struct jc_error *err);

/* Accepts NULL. */
void jc_editor_close(struct jc_editor *editor);

/* In the next three, no item may be below the one before. */

/* Points *found to the table's equal of the item, until the next call, or sets it to NULL. */
JC_MUST_USE enum jc_status jc_editor_find(struct jc_editor *editor, const void *item,
                                          const void **found, struct jc_error *err);

/* Adds the item, or replaces its equal. Only its first `size` bytes are in use. */
JC_MUST_USE enum jc_status jc_editor_put(struct jc_editor *editor, const void *item, size_t size,
                                         struct jc_error *err);

/* Takes out the item's equal, if there is one. */
JC_MUST_USE enum jc_status jc_editor_remove(struct jc_editor *editor, const void *item,
                                            struct jc_error *err);

JC_MUST_USE enum jc_status jc_editor_finish(struct jc_editor *editor, struct jc_error *err);

#endif
