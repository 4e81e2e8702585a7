#include "upkeep/gauge.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/phrase.h"

/* Until merging has begun and can be timed, these stand in. They are from bench/seed.py. */
static const double DOWNLOAD_SHARE = 0.7, MERGED_PER_S = 3e6;

/* The pause between lines of the log doubles from the first to the second. */
static const double LOG_FIRST_S = 1, LOG_LAST_S = 60;

void jc_gauge_init(struct jc_gauge *gauge)
{
    *gauge = (struct jc_gauge){0};
    pthread_mutex_init(&gauge->mutex, NULL);
}

void jc_gauge_release(struct jc_gauge *gauge)
{
    pthread_mutex_destroy(&gauge->mutex);
}

void jc_gauge_begin(struct jc_gauge *gauge, const char *url, uint64_t total_bytes)
{
    pthread_mutex_lock(&gauge->mutex);
    gauge->progress = (struct jc_dump_progress){JC_DUMP_DOWNLOADING, .total_bytes = total_bytes};
    snprintf(gauge->progress.url, sizeof gauge->progress.url, "%s", url);
    gauge->records = 0;
    gauge->timed_s = jc_monotonic_s();
    gauge->log_every_s = LOG_FIRST_S;
    gauge->log_due_s = gauge->timed_s + LOG_FIRST_S;
    pthread_mutex_unlock(&gauge->mutex);
}

void jc_gauge_end(struct jc_gauge *gauge)
{
    pthread_mutex_lock(&gauge->mutex);
    gauge->progress = (struct jc_dump_progress){0};
    pthread_mutex_unlock(&gauge->mutex);
}

static void log_if_due(struct jc_gauge *gauge, double now_s)
{
    const struct jc_dump_progress *progress = &gauge->progress;
    const char *doing = progress->stage == JC_DUMP_MERGING ? "merging" : "downloading";

    if (now_s < gauge->log_due_s)
        return;
    gauge->log_every_s = JC_MIN(2 * gauge->log_every_s, LOG_LAST_S);
    gauge->log_due_s = now_s + gauge->log_every_s;
    if (progress->left_s > 0)
        jc_log(JC_LOG_INFO, "%s %s: %.0f%% done, about %s left", doing, progress->url,
               100 * progress->share, jc_lasting(progress->left_s).text);
    else
        jc_log(JC_LOG_INFO, "%s %s: %s so far", doing, progress->url,
               jc_sized(progress->bytes).text);
}

/* What an earlier try left comes far faster than the rest will, so it is not timed. */
void jc_gauge_download(struct jc_gauge *gauge, uint64_t bytes, uint64_t fetched)
{
    struct jc_dump_progress *progress = &gauge->progress;
    const double now_s = jc_monotonic_s();

    pthread_mutex_lock(&gauge->mutex);
    progress->bytes = bytes;
    if (fetched == 0)
        gauge->timed_s = now_s;
    if (bytes > 0 && bytes <= progress->total_bytes) {
        const double share = (double)bytes / (double)progress->total_bytes;
        const double rest = (double)(progress->total_bytes - bytes);

        progress->share = DOWNLOAD_SHARE * share;
        if (fetched > 0)
            progress->left_s = rest / (double)fetched * (now_s - gauge->timed_s) +
                               (double)gauge->records / share / MERGED_PER_S;
    }
    log_if_due(gauge, now_s);
    pthread_mutex_unlock(&gauge->mutex);
}

void jc_gauge_records(struct jc_gauge *gauge, uint64_t records)
{
    pthread_mutex_lock(&gauge->mutex);
    gauge->records = records;
    pthread_mutex_unlock(&gauge->mutex);
}

void jc_gauge_merge(struct jc_gauge *gauge, uint64_t records_done, uint64_t records)
{
    struct jc_dump_progress *progress = &gauge->progress;
    const double now_s = jc_monotonic_s(), done = (double)records_done, all = (double)records;

    pthread_mutex_lock(&gauge->mutex);
    if (records_done == 0)
        gauge->timed_s = now_s;
    progress->stage = JC_DUMP_MERGING;
    progress->share = DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * done / JC_MAX(all, 1);
    progress->left_s = done > 0.05 * all ? (all - done) / done * (now_s - gauge->timed_s)
                                         : (all - done) / MERGED_PER_S;
    log_if_due(gauge, now_s);
    pthread_mutex_unlock(&gauge->mutex);
}

struct jc_dump_progress jc_gauge_read(struct jc_gauge *gauge)
{
    pthread_mutex_lock(&gauge->mutex);
    const struct jc_dump_progress progress = gauge->progress;
    pthread_mutex_unlock(&gauge->mutex);
    return progress;
}
