#include "http/service.h"

#include "store/coverage.h"

void jc_service_init(struct jc_service *service)
{
    *service = (struct jc_service){.idle_s = JC_CONNECTION_IDLE_S};
    jc_plot_queue_init(&service->plots);
    pthread_mutex_init(&service->settings_mutex, NULL);
}

void jc_service_release(struct jc_service *service)
{
    pthread_mutex_destroy(&service->settings_mutex);
    jc_plot_queue_release(&service->plots);
}

struct jc_plot_limits jc_service_limits(struct jc_service *service)
{
    pthread_mutex_lock(&service->settings_mutex);
    const struct jc_plot_limits limits = service->limits;
    pthread_mutex_unlock(&service->settings_mutex);
    return limits;
}

void jc_service_set_limits(struct jc_service *service, const struct jc_plot_limits *limits)
{
    pthread_mutex_lock(&service->settings_mutex);
    service->limits = *limits;
    pthread_mutex_unlock(&service->settings_mutex);
}

struct jc_web_origin jc_service_allowed_origin(struct jc_service *service, const char *origin)
{
    pthread_mutex_lock(&service->settings_mutex);
    const struct jc_web_origin allowed = jc_origins_match(&service->origins, origin);
    pthread_mutex_unlock(&service->settings_mutex);
    return allowed;
}

void jc_service_set_origins(struct jc_service *service, const struct jc_origins *origins)
{
    pthread_mutex_lock(&service->settings_mutex);
    service->origins = *origins;
    service->allows_origins = origins->count > 0;
    pthread_mutex_unlock(&service->settings_mutex);
}

enum jc_status jc_service_view(const struct jc_service *service, bool for_pilot,
                               struct jc_view **view, struct jc_error *err)
{
    if (for_pilot && service->private_stars != NULL)
        return jc_private_stars_view(service->private_stars, view, err);
    return jc_store_view(service->store, view, err);
}

enum jc_status jc_service_health(const struct jc_service *service, struct jc_health *health,
                                 struct jc_view **view, struct jc_head *head, struct jc_error *err)
{
    *health = (struct jc_health){.serving = true, .replica = service->replica};
    service->report(service->context, health);
    JC_TRY(jc_store_covered_view(service->store, JC_OF_STORE, view, head, &health->coverage, err));
    jc_coverage_hear(&health->coverage, &health->feed.heard);
    return JC_OK;
}
