#include "view/scan.h"

#include "index/star_page.h"
#include "view/stack.h"

static void enter_layer(struct jc_scan *scan, unsigned layer)
{
    scan->layer = layer;
    jc_walk_enter(&scan->walk, &scan->view->layers[layer]->tables->tables[scan->table]);
}

void jc_scan_start(struct jc_scan *scan, const struct jc_view *view, enum jc_table_id table,
                   struct jc_box box, struct jc_error *err)
{
    scan->status = JC_OK;
    scan->view = view;
    scan->err = err;
    scan->table = table;
    jc_walk_init(&scan->walk, box);
    enter_layer(scan, 0);
}

bool jc_scan_next(struct jc_scan *scan)
{
    const struct jc_table_cursor *cursor = &scan->walk.cursor;
    const struct jc_view *view = scan->view;

    while (!jc_walk_next(&scan->walk, &scan->run, &scan->status, scan->err)) {
        if (scan->status != JC_OK || scan->layer + 1 == view->layer_count)
            return false;
        enter_layer(scan, scan->layer + 1);
    }
    jc_run_hide_removed(&scan->run);
    for (unsigned above = scan->layer + 1; above < view->layer_count; above++)
        jc_layer_hide(view->layers[above], scan->table, cursor->directory.ranks[cursor->leaf],
                      jc_table_fence(cursor), &scan->run);
    return true;
}

void jc_scan_skip_layer(struct jc_scan *scan)
{
    scan->walk.table = NULL;
}
