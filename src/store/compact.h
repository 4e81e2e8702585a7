/* Compaction: the pending changes go into a new generation. New files are written and synced,
 * then one commit of the head makes them current, and then the files that it drops are deleted. */
#ifndef JC_STORE_COMPACT_H
#define JC_STORE_COMPACT_H

#include "index/generation.h"
#include "store/store.h"

#define JC_INDEX_LOCK "index.lock"

/* How long a command waits for another import or compaction to end. */
enum { JC_INDEX_LOCK_WAIT_S = 600 };

struct jc_compaction {
    uint64_t generation;
    struct jc_cursor cursor; /* That the generation covers. */
    size_t systems;          /* Whose changes it took in. With none, the generation is the old. */
    double seconds;
};

/* Fails with JC_E_BUSY if the index is still locked after `wait_s`. The feed is never held up. */
JC_MUST_USE enum jc_status jc_store_compact(struct jc_store *store, double wait_s,
                                            struct jc_compaction *result, struct jc_error *err);

/* The parts of that, for import. Only the holder of the lock, which closing *fd releases, may
 * create or delete files of the index. */
JC_MUST_USE enum jc_status jc_store_lock_index(struct jc_store *store, double wait_s, int *fd,
                                               struct jc_error *err);
JC_MUST_USE enum jc_status
jc_store_compact_locked(struct jc_store *store, struct jc_compaction *result, struct jc_error *err);

/* Writes to `dir`, which holds the view's generation, the one that has its pending changes too. */
JC_MUST_USE enum jc_status jc_build_pending(const struct jc_view *view, const char *dir,
                                            bool reclaims, struct jc_generation **out,
                                            struct jc_error *err);

/* Deletes the files that neither the head nor an undo needs, whether the last commit succeeded or
 * not. If the head cannot be read, nothing is deleted. */
void jc_store_sweep(struct jc_store *store);

/* Sets how long covered changes stay in the log. Compactions trim it. */
JC_MUST_USE enum jc_status jc_store_keep_changes(struct jc_store *store, uint32_t keep_s,
                                                 struct jc_error *err);

#endif
