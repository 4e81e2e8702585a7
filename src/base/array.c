#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool jc_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    const size_t grown = JC_MAX(needed, *capacity + *capacity / 2 + 16);
    void *memory;

    memcpy(&memory, items, sizeof memory);
    memory = reallocarray(memory, grown, item_size);
    if (memory == NULL)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
