/* What a pilot does at a hop, in words. */
#ifndef JC_WIRE_INSTRUCTIONS_H
#define JC_WIRE_INSTRUCTIONS_H

#include <jansson.h>

/* An array of phrases such as "scoop", in the order of doing, or NULL when memory is short. The hop
 * may be another server's, so they are not yet safe to print. */
json_t *jc_wire_instructions(const json_t *hop);

#endif
