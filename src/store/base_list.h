/* A seed is merged into the few systems that the feed has brought. Listing those costs far less
 * than searching for each record of the seed. */
#ifndef JC_STORE_BASE_LIST_H
#define JC_STORE_BASE_LIST_H

#include "base/batch.h"
#include "view/view.h"

/* A zeroed one lists nothing, and so rules out nothing. Release its batch. */
struct jc_base_list {
    bool is_made, has_stand_ins;
    struct jc_batch orders; /* Of the real addresses, removed ones too; sorted. */
    size_t next;
};

/* Makes it only if the base is far smaller than the import. */
JC_MUST_USE enum jc_status jc_base_list_make(struct jc_base_list *list, const struct jc_view *base,
                                             uint64_t report_count, struct jc_error *err);

static inline bool jc_base_may_have_stand_ins(const struct jc_base_list *list)
{
    return !list->is_made || list->has_stand_ins;
}

/* By jc_order_of(), which must not fall from one call to the next. */
static inline bool jc_base_may_have(struct jc_base_list *list, uint64_t order)
{
    const struct jc_batch_entry *entries = list->orders.entries.items;
    const size_t count = list->orders.entries.count;

    while (list->next < count && entries[list->next].key < order)
        list->next++;
    return !list->is_made || (list->next < count && entries[list->next].key == order);
}

#endif
