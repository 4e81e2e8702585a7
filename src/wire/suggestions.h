/* The systems that a mistyped name may have meant. */
#ifndef JC_WIRE_SUGGESTIONS_H
#define JC_WIRE_SUGGESTIONS_H

#include <jansson.h>

#include "view/view.h"

/* Sets *names to an array of up to five, the likeliest first, which the caller frees. */
JC_MUST_USE enum jc_status jc_wire_suggestions(const struct jc_view *view, const char *typed,
                                               json_t **names, struct jc_error *err);

/* A known system whose procedural name has the same suffix, and a stem that is one slip away.
 * `meant` is left empty if there is none. */
JC_MUST_USE enum jc_status jc_wire_mend_stem(const struct jc_view *view, const char *typed,
                                             char meant[JC_NAME_BUFFER], struct jc_error *err);

/* The same, or failing that, one with a slip in the suffix. */
JC_MUST_USE enum jc_status jc_wire_mend(const struct jc_view *view, const char *typed,
                                        char meant[JC_NAME_BUFFER], struct jc_error *err);

#endif
