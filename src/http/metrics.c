#include "http/metrics.h"

#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include "view/stack.h"

/* The metric being written. */
struct page {
    FILE *out;
    const char *name;
};

static void start(struct page *page, const char *type, const char *name, const char *help)
{
    page->name = name;
    fprintf(page->out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void sample(const struct page *page, const char *label, const char *text, uint64_t value)
{
    fprintf(page->out, "%s{%s=\"%s\"} %llu\n", page->name, label, text, (unsigned long long)value);
}

/* The name tells a counter from a gauge, as Prometheus asks. */
static void single(struct page *page, const char *name, double value, const char *help)
{
    start(page, strstr(name, "_total") != NULL ? "counter" : "gauge", name, help);
    fprintf(page->out, isnan(value) ? "%s NaN\n" : "%s %.15g\n", name, value);
}

static void write_store(struct page *page, const struct jc_view *view, const struct jc_head *head,
                        const char *dir)
{
    struct statvfs disk;

    start(page, "gauge", "jetcone_build_info", "The version that is running.");
    sample(page, "version", JC_VERSION, 1);
    single(page, "jetcone_systems", jc_view_total(view).counts[JC_TALLY_SYSTEMS], "Systems known.");
    single(page, "jetcone_pending_systems", (double)jc_view_pending(view),
           "Systems with changes that no compaction has reached.");
    single(page, "jetcone_generation", (double)head->generation, "The live generation's number.");
    single(page, "jetcone_cursor", (double)head->latest, "The latest change's number.");
    single(page, "jetcone_kept_changes", (double)(head->latest - head->oldest),
           "Changes in the log.");
    if (statvfs(dir, &disk) == 0)
        single(page, "jetcone_disk_free_bytes", (double)disk.f_bavail * (double)disk.f_frsize,
               "Room on the store's file system.");
}

static void write_feed(struct page *page, const struct jc_feed_counts *feed)
{
    single(page, "jetcone_feed_received_total", (double)feed->received, "Messages dealt with.");
    single(page, "jetcone_feed_accepted_total", (double)feed->accepted,
           "Messages that told of a system.");
    single(page, "jetcone_feed_ignored_total", (double)feed->ignored,
           "Sound messages that told of none.");
    single(page, "jetcone_feed_dropped_total", (double)feed->dropped,
           "Messages that found the queue full.");
    start(page, "counter", "jetcone_feed_rejected_total", "Messages that could not be used.");
    for (enum jc_reject reason = JC_REJECT_NONE + 1; reason < JC_REJECT_COUNT; reason++)
        sample(page, "reason", jc_reject_name(reason), feed->rejected[reason]);
    single(page, "jetcone_feed_reconnects_total", (double)feed->reconnects,
           "Connections lost, or given up as silent.");
    single(page, "jetcone_feed_relays", feed->relays, "Relays configured.");
    single(page, "jetcone_feed_connected_relays", feed->connected, "Relays connected.");
    single(page, "jetcone_feed_queued_bytes", (double)feed->queued_bytes,
           "Messages waiting for their turn.");
    if (feed->last_message_age_s >= 0)
        single(page, "jetcone_feed_last_message_age_seconds", feed->last_message_age_s,
               "Time since the last message.");
}

/* These alone hold text from outside. It has no control characters. */
static void write_label(FILE *out, const char *before, const char *text)
{
    fputs(before, out);
    for (; *text != '\0'; text++)
        fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
}

static void write_by_sender(struct page *page, const struct jc_senders *senders, size_t offset,
                            const char *name, const char *help)
{
    const struct jc_sender others = {.counts = senders->others};

    start(page, "counter", name, help);
    for (size_t i = 0; i <= senders->count; i++) {
        const struct jc_sender *sender = i < senders->count ? &senders->items[i] : &others;
        uint64_t count;

        memcpy(&count, (const char *)&sender->counts + offset, sizeof count);
        fputs(name, page->out);
        write_label(page->out, "{sender=\"", sender->source.sender);
        write_label(page->out, "\",version=\"", sender->source.version);
        fprintf(page->out, "\"} %llu\n", (unsigned long long)count);
    }
}

static void write_senders(struct page *page, const struct jc_senders *senders)
{
    write_by_sender(page, senders, offsetof(struct jc_sender_counts, messages),
                    "jetcone_sender_messages_total",
                    "Messages by sending program. The one with no name stands for the rest.");
    write_by_sender(page, senders, offsetof(struct jc_sender_counts, changes),
                    "jetcone_sender_changes_total", "Changes that its messages made.");
    write_by_sender(page, senders, offsetof(struct jc_sender_counts, disputes),
                    "jetcone_sender_disputes_total",
                    "Of those, the ones that contradict a firm fact.");
    write_by_sender(page, senders, offsetof(struct jc_sender_counts, rejected),
                    "jetcone_sender_rejected_total", "Its messages that could not be used.");
}

static void write_coverage(struct page *page, const struct jc_health *health)
{
    const struct jc_spans gaps = jc_health_gaps(health, &health->coverage.systems);
    int64_t missed_ms = 0;

    for (size_t i = 0; i < gaps.count; i++)
        missed_ms += gaps.items[i].to_ms - gaps.items[i].from_ms;
    single(page, "jetcone_feed_gaps", (double)gaps.count, "Times that nothing is known to cover.");
    single(page, "jetcone_feed_gap_seconds", (double)missed_ms / 1000, "Their length in all.");
    if (gaps.count > 0)
        single(page, "jetcone_feed_oldest_gap_timestamp_seconds",
               (double)gaps.items[0].from_ms / 1000, "When the oldest of them began.");
    single(page, "jetcone_feed_companion_gaps",
           (double)jc_health_gaps(health, &health->coverage.companions).count,
           "Outages whose companion stars no galaxy dump has brought.");
    single(page, "jetcone_complete_until_timestamp_seconds",
           (double)jc_health_complete_ms(health) / 1000,
           "Up to when no system is known to be missing; 0 before a whole dump.");
}

static void write_upkeep(struct page *page, const struct jc_health *health, bool seeding)
{
    const struct jc_dump_progress *dump = &health->dump;

    single(page, "jetcone_seeding", seeding, "1 while the store waits for its first whole dump.");
    if (seeding || dump->stage != JC_DUMP_WAITING) {
        single(page, "jetcone_dump_progress_ratio", dump->share,
               "How much of the seed, or of a later dump, has been taken in.");
        single(page, "jetcone_dump_left_seconds", dump->left_s > 0 ? dump->left_s : NAN,
               "How long the rest should take.");
    }
    if (health->backup_ms != 0)
        single(page, "jetcone_backup_timestamp_seconds", (double)health->backup_ms / 1000,
               "When the newest nightly backup was taken.");
}

static void write_faults(struct page *page, const struct jc_health *health)
{
    bool failing[JC_COMPONENTS] = {false}, disk_full = false;

    for (size_t i = 0; i < health->fault_count; i++) {
        failing[health->faults[i].part] = true;
        disk_full |= health->faults[i].fault.status == JC_E_DISK_FULL;
    }
    start(page, "gauge", "jetcone_failing", "1 while that part's last attempt has failed.");
    for (enum jc_component part = 0; part < JC_COMPONENTS; part++)
        sample(page, "part", JC_PART_NAMES[part], failing[part]);
    single(page, "jetcone_disk_full", disk_full,
           "1 while a part is failing for want of room on the disk or in the log.");
    if (health->replica != JC_REPLICA_NONE)
        single(page, "jetcone_replica_following", health->replica == JC_REPLICA_FOLLOWING,
               "1 while this replica is level with its primary, and hears from it.");
}

static void write_traffic(struct page *page, const struct jc_traffic *traffic)
{
    uint64_t plots = 0;
    char text[16];

    start(page, "counter", "jetcone_http_responses_total", "Responses, by status.");
    for (unsigned code = 0; code < JC_HTTP_STATUS_END; code++) {
        /* Alerts need to see these rise from 0. */
        if (traffic->responses[code] != 0 || code == 200 || code == 500 || code == 503) {
            snprintf(text, sizeof text, "%u", code);
            sample(page, "code", text, traffic->responses[code]);
        }
    }
    start(page, "histogram", "jetcone_route_seconds",
          "Route requests, with their wait for a turn.");
    page->name = "jetcone_route_seconds_bucket";
    for (size_t i = 0; i < JC_PLOT_BUCKETS; i++) {
        snprintf(text, sizeof text, "%g", JC_PLOT_BOUNDS_S[i]);
        plots += traffic->plots[i];
        sample(page, "le", i + 1 < JC_PLOT_BUCKETS ? text : "+Inf", plots);
    }
    fprintf(page->out, "jetcone_route_seconds_sum %.6f\njetcone_route_seconds_count %llu\n",
            (double)traffic->plots_us / 1e6, (unsigned long long)plots);
}

static void write_process(struct page *page)
{
    DIR *descriptors = opendir("/proc/self/fd");
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    single(page, "process_cpu_seconds_total",
           (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
           "Processor time used.");
    if (descriptors != NULL) {
        int count = -3; /* For ".", ".." and the listing itself. */

        while (readdir(descriptors) != NULL)
            count++;
        closedir(descriptors);
        single(page, "process_open_fds", count, "Open file descriptors.");
    }

    /* The resident size would mostly count the mapped index, which is only cache. */
    const struct mallinfo2 heap = mallinfo2();
    single(page, "jetcone_heap_bytes", (double)(heap.uordblks + heap.hblkhd), "Memory allocated.");
}

enum jc_status jc_api_metrics(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    const struct jc_service *service = exchange->service;
    struct jc_health health;
    struct jc_view *view;
    struct jc_head head;
    char *text = NULL;
    size_t size = 0;

    (void)reply;
    JC_TRY(jc_service_health(service, &health, &view, &head, err));

    struct page page = {open_memstream(&text, &size), NULL};
    bool written = page.out != NULL;
    if (written) {
        write_store(&page, view, &head, service->store->dir);
        write_feed(&page, &health.feed);
        write_senders(&page, &health.feed.senders);
        write_coverage(&page, &health);
        write_upkeep(&page, &health, jc_view_is_seeding(view));
        write_faults(&page, &health);
        write_traffic(&page, &service->traffic);
        single(&page, "jetcone_plots_running", service->plots.running, "Plots with a place.");
        single(&page, "jetcone_plots_waiting", service->plots.waiting, "Plots without one.");
        write_process(&page);
        written = fclose(page.out) == 0;
    }
    if (written)
        jc_respond(exchange, 200, "text/plain; version=0.0.4; charset=utf-8", text, size);
    free(text);
    jc_view_unpin(view);
    return written ? JC_OK : jc_fail_nomem(err);
}
