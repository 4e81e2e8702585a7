/* The stars at one cursor: a generation, plus the changes that no compaction has reached yet.
 * A view never changes, and any number of threads may read it. Every answer depends only on the
 * cursor, whatever has been compacted.
 *
 * A page is checked when first read, so any query can fail with JC_E_CORRUPT. */
#ifndef JC_VIEW_VIEW_H
#define JC_VIEW_VIEW_H

#include "base/status.h"
#include "index/card.h"
#include "view/cursor.h"

struct jc_view;

/* Pinning returns its argument. The last unpin frees the view; it accepts NULL. */
struct jc_view *jc_view_pin(struct jc_view *view);
void jc_view_unpin(struct jc_view *view);

struct jc_cursor jc_view_cursor(const struct jc_view *view);

/* A store that waits for its first whole dump must not say that a system or a route does not exist.
 * The check then fails with JC_E_SEEDING, in words that begin with `what`. */
bool jc_view_is_seeding(const struct jc_view *view);
JC_MUST_USE enum jc_status jc_view_check_seeded(const struct jc_view *view, const char *what,
                                                struct jc_error *err);

/* The counts of the whole galaxy. */
struct jc_card jc_view_total(const struct jc_view *view);

/* Sets *found, and *system if so. A removed system is not found. */
JC_MUST_USE enum jc_status jc_view_get(const struct jc_view *view, uint64_t id64,
                                       struct jc_system *system, bool *found, struct jc_error *err);

/* The card of the cube whose key is `cube`: a point's key >> jc_card_shift(level). */
JC_MUST_USE enum jc_status jc_view_card(const struct jc_view *view, unsigned level, uint64_t cube,
                                        struct jc_card *card, struct jc_error *err);

/* The cards of the cubes from block << JC_BLOCK_SHIFT on, for about the cost of one. */
JC_MUST_USE enum jc_status jc_view_card_block(const struct jc_view *view, unsigned level,
                                              uint64_t block, struct jc_card cards[JC_BLOCK_CARDS],
                                              struct jc_error *err);

#endif
