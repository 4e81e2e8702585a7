/* Invented pilots, who fly between the landmarks and find a new system at each jump. */
#ifndef JC_DEMO_PILOTS_H
#define JC_DEMO_PILOTS_H

#include <stdint.h>

#include "demo/relay.h"
#include "demo/twin_shape.h"

/* Tells of a new system there. Each needs a number of its own. */
JC_MUST_USE enum jc_status jc_demo_pilots_discover(const struct jc_demo_relay *relay,
                                                   uint32_t number, struct jc_twin_place place,
                                                   const char *star_class, struct jc_error *err);

/* Publishes the jump of that number, which is the same in every run. */
JC_MUST_USE enum jc_status jc_demo_pilots_jump(const struct jc_demo_relay *relay, uint32_t number,
                                               struct jc_error *err);

#endif
