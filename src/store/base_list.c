#include "store/base_list.h"

#include "store/order.h"
#include "view/scan.h"

enum { LISTED_MAX = 2000000, LISTED_SHARE = 16 };

enum jc_status jc_base_list_make(struct jc_base_list *list, const struct jc_view *base,
                                 uint64_t report_count, struct jc_error *err)
{
    struct jc_scan scan;

    if (jc_view_total(base).counts[JC_TALLY_SYSTEMS] >
        JC_MIN(report_count / LISTED_SHARE, LISTED_MAX))
        return JC_OK;
    jc_scan_start(&scan, base, JC_TABLE_SYSTEMS, JC_GALAXY, err);
    while (jc_scan_next(&scan)) {
        for (uint32_t slot = 0; slot < scan.run.count; slot++) {
            const uint64_t id64 = jc_run_id64(&scan.run, slot);

            if (jc_id64_is_stand_in(id64))
                list->has_stand_ins = true;
            else if (!jc_batch_add(&list->orders, jc_order_of(id64), "", 1))
                return jc_fail_nomem(err);
        }
    }
    JC_TRY(scan.status);
    list->is_made = jc_batch_sort(&list->orders, NULL);
    return list->is_made ? JC_OK : jc_fail_nomem(err);
}
