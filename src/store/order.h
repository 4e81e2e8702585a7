/* The order in which an import takes addresses: nearly that of the index, though a report need not
 * have a position. Space is cut into districts, the Morton cubes of 2,000 ly. Boxels that straddle
 * two districts come first, and the rest follow district by district. */
#ifndef JC_STORE_ORDER_H
#define JC_STORE_ORDER_H

#include "galaxy/id64.h"

/* Of a real address. It is below 2^60. */
uint64_t jc_order_of(uint64_t id64);
uint64_t jc_order_id64(uint64_t order);

/* No system from here on has a lower Morton key. It is 0 among the straddlers. */
uint64_t jc_order_floor(uint64_t order);

#endif
