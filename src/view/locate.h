/* The name and the address of a system of which there may be no record. What the view's own systems
 * call a sector comes first, and then the game's scheme. */
#ifndef JC_VIEW_LOCATE_H
#define JC_VIEW_LOCATE_H

#include "view/view.h"

struct jc_location {
    bool found;         /* If not, no system can have that name or address. */
    bool stem_is_known; /* The view has a system with the stem of the name that was given. */
    uint64_t id64;
    struct jc_name name;
};

/* From a procedural name, in any case. */
JC_MUST_USE enum jc_status jc_view_locate_name(const struct jc_view *view, const char *text,
                                               struct jc_location *location, struct jc_error *err);

JC_MUST_USE enum jc_status jc_view_locate_id64(const struct jc_view *view, uint64_t id64,
                                               struct jc_location *location, struct jc_error *err);

#endif
