/* Invented pilots, who fly between the landmarks and find a new system at each jump. */
#ifndef JC_DEMO_PILOTS_H
#define JC_DEMO_PILOTS_H

#include <stdint.h>

#include "demo/relay.h"

/* Publishes the jump of that number, which is the same in every run. */
JC_MUST_USE enum jc_status jc_demo_pilots_jump(const struct jc_demo_relay *relay, uint32_t number,
                                               struct jc_error *err);

#endif
