/* Visits, in order, the pages of a star table that meet a box.
 *
 * A box is many stretches of the Morton curve. After each page, BIGMIN computes the next key that
 * is in the box. Probing a list of the box's cells is no faster: the time goes into the pages. */
#ifndef JC_INDEX_WALK_H
#define JC_INDEX_WALK_H

#include "index/run.h"
#include "index/table.h"

struct jc_walk {
    struct jc_box box;
    uint64_t low, high; /* The keys of its corners. */
    struct jc_table_cursor cursor;
    const struct jc_table *table; /* NULL once the walk is over. */
};

void jc_walk_init(struct jc_walk *walk, struct jc_box box);

/* One box may be walked through several tables in turn. */
void jc_walk_enter(struct jc_walk *walk, const struct jc_table *table);

/* False at the end, or on failure, which sets *status. The cursor is left at the run's page. */
bool jc_walk_next(struct jc_walk *walk, struct jc_run *run, enum jc_status *status,
                  struct jc_error *err);

#endif
