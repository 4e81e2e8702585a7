/* A route as the JSON that Spansh's site saves, which is what SpanshTools imports. */
#ifndef JC_SPANSH_SAVED_H
#define JC_SPANSH_SAVED_H

#include <jansson.h>

/* Takes a reply of jc_wire_route(), and gives the galaxy plotter's finished job, or for a fleet
 * carrier that plotter's. NULL when memory is short, or if the route has no hops. */
json_t *jc_spansh_saved(const json_t *route);

#endif
