/* Growable arrays. A zeroed one is empty, and free(array.items) releases it. */
#ifndef JC_BASE_ARRAY_H
#define JC_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/macros.h"

#define JC_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `extra` more items, which may move them all. False when memory is short. */
#define JC_ARRAY_RESERVE(array, extra)                                            \
    ((array)->count + (extra) <= (array)->capacity ||                             \
     jc_array_grow(&(array)->items, &(array)->capacity, (array)->count + (extra), \
                   sizeof(__typeof__(*(array)->items))))

#define JC_ARRAY_PUSH(array, item) \
    (JC_ARRAY_RESERVE(array, 1) && ((array)->items[(array)->count++] = (item), true))

/* items is the address of the array's pointer. */
JC_MUST_USE bool jc_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
