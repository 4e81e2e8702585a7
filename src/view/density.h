/* A picture of the galaxy: agg250's cubes, summed along one axis. No system is read. */
#ifndef JC_VIEW_DENSITY_H
#define JC_VIEW_DENSITY_H

#include "view/view.h"

enum jc_axis { JC_AXIS_X, JC_AXIS_Y, JC_AXIS_Z };

struct jc_density_cell {
    uint32_t systems, neutrons;
};

/* Cubes along an edge of the pyramid. */
enum { JC_DENSITY_SIDE = 1 << (JC_CARD_LEVELS - 1) };

struct jc_density {
    /* The columns and rows that hold a system lie from `first` up to `end`. They are counted in
     * cubes from JC_GRID_ORIGIN, and are all 0 if there are none. */
    uint32_t first[2], end[2];
    struct jc_density_cell cells[JC_DENSITY_SIDE][JC_DENSITY_SIDE]; /* By row, then column. */
};

/* Sums the cubes that meet the box into a zeroed picture, whose columns and rows lie along those
 * two axes. */
JC_MUST_USE enum jc_status jc_view_density(const struct jc_view *view, struct jc_box box,
                                           const enum jc_axis axes[2], struct jc_density *density,
                                           struct jc_error *err);

#endif
