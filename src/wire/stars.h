/* The `stars` of a route request: systems that the pilot knows, for that route alone. */
#ifndef JC_WIRE_STARS_H
#define JC_WIRE_STARS_H

#include <jansson.h>

#include "view/view.h"

enum { JC_OWN_STARS_MAX = 1000 };

/* Reads a list of systems as replies give them, and lays them over the view. The caller unpins
 * *out. Fails with JC_E_REQUEST, or as a view does. */
JC_MUST_USE enum jc_status jc_wire_overlay_stars(const struct jc_view *view, const char *path,
                                                 const json_t *stars, struct jc_view **out,
                                                 struct jc_error *err);

#endif
