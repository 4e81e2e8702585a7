/* The way from one stop to the next, as a beam is asked to find it. */
#ifndef JC_BEAM_LEG_H
#define JC_BEAM_LEG_H

#include <stdlib.h>

#include "beam/tuning.h"

/* One way of getting to a stop, from the very start. */
struct jc_arrival {
    struct jc_path path;
    struct jc_state state;
    uint32_t layer; /* In which the beam found it: its jumps, unless it had to turn back. */
};

struct jc_arrivals {
    struct jc_arrival *items;
    size_t count, capacity;
};

static inline void jc_arrivals_release(struct jc_arrivals *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++)
        jc_path_release(&arrivals->items[i].path);
    free(arrivals->items);
}

struct jc_leg {
    const struct jc_arrivals *starts;
    struct jc_node from, goal;
    bool is_last;
    float later_jumps; /* Expected of the legs after this one. */

    /* Unless 0, jumps are kept short to save fuel, and the field's figures are trusted only when
     * multiplied by this. */
    float caution;

    /* May be NULL. If it is empty and the first beam dies, it gets the way as far as that came. */
    struct jc_path *partial;
};

#endif
