/* Visits, in order, the pages of a star table that meet a box.
 *
 * A box is many stretches of the Morton curve. After each page the walk needs the next key that
 * is in the box, and has two ways to find it: probing a sorted list of the box's 62.5 ly cells,
 * or computing it with BIGMIN. */
#ifndef JC_INDEX_WALK_H
#define JC_INDEX_WALK_H

#include "index/run.h"
#include "index/table.h"

enum {
    JC_PROBE_CELLS_MAX = 64,
    /* Boxes of up to this many cells are probed; see docs/performance.md. */
    JC_PROBE_CROSSOVER = 1,
};

struct jc_walk {
    struct jc_box box;
    uint64_t low, high; /* The keys of its corners. */
    struct jc_table_cursor cursor;
    const struct jc_table *table; /* NULL once the walk is over. */
    uint32_t cell_count, next_cell;
    uint64_t cells[JC_PROBE_CELLS_MAX];
};

/* Prepares to probe if the box has at most `crossover` cells, itself at most JC_PROBE_CELLS_MAX. */
void jc_walk_init(struct jc_walk *walk, struct jc_box box, uint32_t crossover);

/* One box may be walked through several tables in turn. */
void jc_walk_enter(struct jc_walk *walk, const struct jc_table *table);

/* False at the end, or on failure, which sets *status. The cursor is left at the run's page. */
bool jc_walk_next(struct jc_walk *walk, struct jc_run *run, enum jc_status *status,
                  struct jc_error *err);

#endif
