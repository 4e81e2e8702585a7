#include "http/service.h"

#include "store/gaps.h"

enum jc_status jc_service_health(const struct jc_service *service, struct jc_health *health,
                                 struct jc_error *err)
{
    health->serving = true;
    health->replica = service->replica;
    health->feed = service->feed_counts(service->context);
    health->compaction = jc_compactor_fault(service->compactor);
    JC_TRY(jc_store_outages(service->store, &health->outages, err));
    jc_outages_hear(&health->outages, &health->feed.hearing);
    return JC_OK;
}
