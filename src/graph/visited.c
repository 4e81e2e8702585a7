#include "graph/visited.h"

#include <stdlib.h>

struct jc_ticks *jc_checklist_open(struct jc_checklist *list, struct jc_task *task,
                                   struct jc_run *run)
{
    uint32_t *number = jc_hash_map_at(task, &list->numbers, (uintptr_t)run->page);

    if (number == NULL)
        return NULL;
    if (*number == 0) {
        if (!JC_TASK_PUSH(task, &list->pages, (struct jc_ticks){.left = run->count}))
            return NULL;
        *number = (uint32_t)list->pages.count;
    }

    struct jc_ticks *ticks = &list->pages.items[*number - 1];

    for (size_t word = 0; word < JC_COUNT(ticks->slots); word++)
        run->hidden[word] |= ticks->slots[word];
    return ticks->left > 0 ? ticks : NULL;
}

void jc_checklist_release(struct jc_checklist *list)
{
    free(list->numbers.entries);
    free(list->pages.items);
}
