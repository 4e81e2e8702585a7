/* Box queries over a view. They neither allocate nor lock.
 *
 *     jc_scan_start(&scan, view, JC_TABLE_HIGHWAY, box, err);
 *     while (jc_scan_next(&scan))
 *         use(&scan.run);
 *     return scan.status;
 *
 * Each system in the box is shown in exactly one run. Runs also hold systems outside the box, and
 * hidden ones. How systems are grouped and ordered changes with compaction, so no result may
 * depend on that. */
#ifndef JC_VIEW_SCAN_H
#define JC_VIEW_SCAN_H

#include "index/run.h"
#include "index/walk.h"
#include "view/view.h"

struct jc_scan {
    struct jc_run run;
    enum jc_status status;

    /* The rest is private. */
    const struct jc_view *view;
    struct jc_error *err;
    struct jc_walk walk;
    enum jc_table_id table;
    unsigned layer;
};

/* The table is JC_TABLE_SYSTEMS or JC_TABLE_HIGHWAY. The box may reach outside the galaxy. */
void jc_scan_start(struct jc_scan *scan, const struct jc_view *view, enum jc_table_id table,
                   struct jc_box box, struct jc_error *err);

/* False at the end, or on failure, which sets the status and explains it in the scan's err. */
bool jc_scan_next(struct jc_scan *scan);

/* A scan goes through the view's layers in turn, each in order of key and id64. This passes over
 * the rest of the present one, for a caller who wants only the first few of each. */
void jc_scan_skip_layer(struct jc_scan *scan);

#endif
