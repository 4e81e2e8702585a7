/* The table of places. An id64 narrows a system down to its boxel, which is small enough to scan
 * unless the mass code is high. Those few systems have their positions listed here. */
#ifndef JC_INDEX_PLACE_PAGE_H
#define JC_INDEX_PLACE_PAGE_H

#include "galaxy/id64.h"
#include "index/page.h"

struct jc_place {
    uint64_t id64;
    struct jc_point at;
    uint32_t zero;
};

extern const struct jc_format JC_FORMAT_PLACES;

/* Mass codes f to h: boxels of 320 ly and more. */
static inline bool jc_has_place(uint64_t id64)
{
    return jc_id64_mass_code(id64) >= 5;
}

#endif
