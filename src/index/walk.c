#include "index/walk.h"

#include "index/star_page.h"

static void list_cells(struct jc_walk *walk, uint32_t crossover)
{
    uint32_t first[3], last[3];
    uint64_t cells = 1;

    for (unsigned axis = 0; axis < 3; axis++) {
        first[axis] = jc_morton_gather(walk->low >> JC_CELL_SHIFT >> axis);
        last[axis] = jc_morton_gather(walk->high >> JC_CELL_SHIFT >> axis);
        cells *= last[axis] - first[axis] + 1;
    }
    if (cells > crossover)
        return;

    for (uint32_t z = first[2]; z <= last[2]; z++) {
        for (uint32_t y = first[1]; y <= last[1]; y++) {
            for (uint32_t x = first[0]; x <= last[0]; x++) {
                const uint64_t cell = jc_morton(x, y, z);
                uint32_t at = walk->cell_count++;

                for (; at > 0 && walk->cells[at - 1] > cell; at--)
                    walk->cells[at] = walk->cells[at - 1];
                walk->cells[at] = cell;
            }
        }
    }
}

void jc_walk_init(struct jc_walk *walk, struct jc_box box, uint32_t crossover)
{
    walk->box = jc_box_overlap(box, JC_GALAXY);
    walk->table = NULL;
    walk->cell_count = 0;
    if (jc_box_is_empty(walk->box))
        return;
    walk->low = jc_key(walk->box.low);
    walk->high = jc_key(walk->box.high);
    list_cells(walk, crossover);
}

void jc_walk_enter(struct jc_walk *walk, const struct jc_table *table)
{
    walk->table = table->top.count > 0 && !jc_box_is_empty(walk->box) ? table : NULL;
    walk->cursor.table = NULL;
    walk->next_cell = 0;
}

/* The first key worth looking at, from one that is at most walk->high. */
static uint64_t next_wanted(struct jc_walk *walk, uint64_t key)
{
    if (walk->cell_count == 0)
        return jc_key_next_in_box(key, walk->low, walk->high);
    while (walk->cells[walk->next_cell] < key >> JC_CELL_SHIFT)
        walk->next_cell++;
    return JC_MAX(key, walk->cells[walk->next_cell] << JC_CELL_SHIFT);
}

static enum jc_status advance(struct jc_walk *walk, struct jc_error *err)
{
    struct jc_table_cursor *cursor = &walk->cursor;

    if (cursor->table == NULL)
        return jc_table_seek(cursor, walk->table, walk->low, NULL, err);

    const uint64_t fence = jc_table_fence(cursor);
    if (fence > walk->high) {
        walk->table = NULL;
        return JC_OK;
    }

    /* Stepping first ends the walk even if a forged directory is out of order. */
    const uint64_t wanted = next_wanted(walk, fence);
    JC_TRY(jc_table_step(cursor, err));
    if (jc_table_fence(cursor) >= wanted)
        return JC_OK;

    const struct jc_table_cursor stepped = *cursor;
    JC_TRY(jc_table_seek(cursor, walk->table, wanted, NULL, err));
    if (jc_table_precedes(cursor, &stepped))
        return jc_fail(err, JC_E_CORRUPT, "the index is damaged: a directory is out of order");
    return JC_OK;
}

bool jc_walk_next(struct jc_walk *walk, struct jc_run *run, enum jc_status *status,
                  struct jc_error *err)
{
    while (walk->table != NULL) {
        *status = advance(walk, err);
        if (*status != JC_OK || walk->table == NULL)
            break;

        const struct jc_page *page = jc_table_page(&walk->cursor, err);
        if (page == NULL) {
            *status = JC_E_CORRUPT;
            break;
        }
        jc_run_init(run, page);
        if (jc_box_meets(run->bounds, walk->box))
            return true;
    }
    walk->table = NULL;
    return false;
}
