/* The systems that a mistyped name may have meant. */
#ifndef JC_WIRE_SUGGESTIONS_H
#define JC_WIRE_SUGGESTIONS_H

#include <jansson.h>

#include "view/view.h"

/* Sets *names to an array of up to five, the likeliest first, which the caller frees. */
JC_MUST_USE enum jc_status jc_wire_suggestions(const struct jc_view *view, const char *typed,
                                               json_t **names, struct jc_error *err);

#endif
