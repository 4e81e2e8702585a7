/* What a pilot could change to get a route, with the same ship. */
#ifndef JC_WIRE_REMEDIES_H
#define JC_WIRE_REMEDIES_H

#include "model/route.h"
#include "plan/trials.h"
#include "wire/trip.h"

/* Plots a trip as a user's own is plotted, and fails as jc_plot() does. */
typedef enum jc_status jc_trip_plotter(const struct jc_view *view, struct jc_trip *trip,
                                       const struct jc_plot_limits *limits, struct jc_route *route,
                                       struct jc_error *err);

/* A request that has no route. */
struct jc_refused {
    const struct jc_view *view;
    const json_t *request;
    const struct jc_trip *trip;
    jc_trip_plotter *plot;
    struct jc_trials *trials;
};

/* Sets *remedies to a list of objects, mildest first, which the caller frees even after a failure.
 * Each gave a route when its fields replaced the request's. Fails only as a view does. */
JC_MUST_USE enum jc_status jc_wire_remedies(const struct jc_refused *refused, json_t **remedies,
                                            struct jc_error *err);

#endif
