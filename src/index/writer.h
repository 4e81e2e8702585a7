/* Makes a new generation out of an old one: it takes new pages into new packs, keeps count of what
 * is still live in the old packs, and ends by writing the root. */
#ifndef JC_INDEX_WRITER_H
#define JC_INDEX_WRITER_H

#include "base/array.h"
#include "index/generation.h"

/* A directory under construction. */
struct jc_listing {
    JC_ARRAY(uint64_t) ranks;
    JC_ARRAY(struct jc_link) links;
};

struct jc_writer;

/* Both arguments are borrowed. With no `dir`, the generation is made in memory, from an empty
 * base. */
JC_MUST_USE enum jc_status jc_writer_open(const struct jc_generation *base, const char *dir,
                                          struct jc_writer **out, struct jc_error *err);

/* Accepts NULL. Whatever was not finished vanishes. */
void jc_writer_close(struct jc_writer *writer);

/* Room for a page of that kind, to be filled and then kept, before anything else is written. */
JC_MUST_USE enum jc_status jc_writer_start_page(struct jc_writer *writer, enum jc_page_kind kind,
                                                uint32_t count, struct jc_page **page,
                                                struct jc_error *err);
struct jc_link jc_writer_keep_page(struct jc_writer *writer, struct jc_page *page, size_t size);

/* Notes that the new generation does without this page of the base. */
void jc_writer_retire(struct jc_writer *writer, struct jc_link link, const struct jc_page *page);

/* The top of a table's directory, for its editor to fill. */
struct jc_listing *jc_writer_top(struct jc_writer *writer, enum jc_table_id id);

/* Makes the files durable, and opens the generation from them. Nothing points to it yet. */
JC_MUST_USE enum jc_status jc_writer_finish(struct jc_writer *writer, struct jc_generation **out,
                                            struct jc_error *err);

#endif
