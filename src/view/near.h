/* Questions about the space around a point. agg250 steers them past cubes with nothing to offer. */
#ifndef JC_VIEW_NEAR_H
#define JC_VIEW_NEAR_H

#include "view/view.h"

/* A radius that reaches the galaxy from any point. */
enum { JC_ANYWHERE_LY = 2 * JC_COORDINATE_MAX_LY };

struct jc_near_query {
    struct jc_point centre;
    double radius_ly;
    uint64_t classes; /* A bit for each arrival class that is wanted. */
    size_t limit;
};

/* Stores up to `limit` systems, nearest first, and the lower id64 first among equals. */
JC_MUST_USE enum jc_status jc_view_near(const struct jc_view *view,
                                        const struct jc_near_query *query,
                                        struct jc_system *systems, size_t *count,
                                        struct jc_error *err);

/* Whether jc_star_has_fuel() holds for any system within the radius. */
JC_MUST_USE enum jc_status jc_view_any_fuel(const struct jc_view *view, struct jc_point centre,
                                            double radius_ly, uint32_t max_companion_ls, bool *any,
                                            struct jc_error *err);

#endif
