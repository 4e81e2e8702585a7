/* Turns a generation and a set of changes into the next generation, every table of it. Import,
 * compaction and the in-memory tables of pending changes are all built here. Only the cards of what
 * changed are adjusted, and their pages then equal those of a full rebuild. */
#ifndef JC_INDEX_BUILDER_H
#define JC_INDEX_BUILDER_H

#include "base/progress.h"
#include "index/generation.h"

struct jc_builder;

/* Both arguments are borrowed. With no `dir` the generation is made in memory, from an empty base;
 * its cards then hold differences. */
JC_MUST_USE enum jc_status jc_builder_open(const struct jc_generation *base, const char *dir,
                                           struct jc_builder **out, struct jc_error *err);

/* Accepts NULL. */
void jc_builder_close(struct jc_builder *builder);

/* Leaves every unchanged page where it is, however much of its pack is dead. */
void jc_builder_forgo_reclaiming(struct jc_builder *builder);

/* Changes may come in any order. Those of one system come in theirs, and only its first may move
 * it. `before` is NULL for a new system. */
JC_MUST_USE enum jc_status jc_builder_change(struct jc_builder *builder,
                                             const struct jc_star *before,
                                             const struct jc_system *after, struct jc_error *err);

/* Promises that the changes from here to the next call lie between this key and that call's. The
 * builder can then write as it goes, on another thread, and need not sort them all on the disk. */
JC_MUST_USE enum jc_status jc_builder_settle(struct jc_builder *builder, uint64_t key,
                                             struct jc_error *err);

/* Writes the generation, durably. The progress may be NULL. */
JC_MUST_USE enum jc_status jc_builder_finish(struct jc_builder *builder,
                                             const struct jc_progress *progress,
                                             struct jc_generation **out, struct jc_error *err);

#endif
