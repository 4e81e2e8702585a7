/* One system of the twin galaxy. */
#ifndef JC_DEMO_TWIN_SYSTEM_H
#define JC_DEMO_TWIN_SYSTEM_H

#include <stdint.h>

enum jc_twin_class {
    JC_TWIN_UNKNOWN,
    JC_TWIN_O,
    JC_TWIN_B,
    JC_TWIN_A,
    JC_TWIN_F,
    JC_TWIN_G,
    JC_TWIN_K,
    JC_TWIN_M,
    JC_TWIN_L,
    JC_TWIN_T,
    JC_TWIN_Y,
    JC_TWIN_T_TAURI,
    JC_TWIN_DWARF,
    JC_TWIN_NEUTRON,
    JC_TWIN_HOLE,
};

struct jc_twin_system {
    uint64_t id64;
    int32_t grid[3];       /* 1/32 ly from Sol. */
    uint16_t companion_ls; /* To a scoopable companion; 0 where there is none. */
    uint8_t star_class;
    uint8_t unused;
};

_Static_assert(sizeof(struct jc_twin_system) == 24, "the raw layout");

#endif
