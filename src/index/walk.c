#include "index/walk.h"

#include "index/star_page.h"

void jc_walk_init(struct jc_walk *walk, struct jc_box box)
{
    walk->box = jc_box_overlap(box, JC_GALAXY);
    walk->table = NULL;
    if (jc_box_is_empty(walk->box))
        return;
    walk->low = jc_key(walk->box.low);
    walk->high = jc_key(walk->box.high);
}

void jc_walk_enter(struct jc_walk *walk, const struct jc_table *table)
{
    walk->table = table->top.count > 0 && !jc_box_is_empty(walk->box) ? table : NULL;
    walk->cursor.table = NULL;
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
    const uint64_t wanted = jc_key_next_in_box(fence, walk->low, walk->high);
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
