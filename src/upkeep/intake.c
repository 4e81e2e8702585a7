#include "upkeep/intake.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/phrase.h"
#include "base/thread.h"
#include "dump/dump.h"

struct work {
    const struct jc_intake *intake;
    struct jc_client *client;
    struct jc_spool *spool;
    uint64_t reports, rejected;
    atomic_bool reader_has_ended;

    /* These belong to the downloading thread while there is one. */
    int pipe;
    bool was_cut, is_kept;
    struct jc_fault failure; /* Its own, and not one that came of the reader's leaving. */
};

static bool is_download_unwanted(void *context)
{
    const struct work *work = context;
    const struct jc_client_options *source = &work->intake->source;

    return work->reader_has_ended || source->cancelled(source->context);
}

static void note_advance(void *context, uint64_t bytes, uint64_t fetched)
{
    struct work *work = context;

    jc_gauge_download(work->intake->gauge, bytes, fetched);
    if (work->was_cut) {
        work->was_cut = false;
        work->intake->troubled(work->intake->context, &(struct jc_fault){.status = JC_OK});
    }
}

static void note_cut(void *context, const struct jc_fault *fault)
{
    struct work *work = context;

    work->was_cut = true;
    work->intake->troubled(work->intake->context, fault);
}

static void *download(void *context)
{
    struct work *work = context;
    const struct jc_intake *intake = work->intake;
    const struct jc_download download = {.client = work->client,
                                         .dir = intake->download_dir,
                                         .name = jc_dump_name(intake->id),
                                         .edition = intake->edition,
                                         .advanced = note_advance,
                                         .cut = note_cut,
                                         .context = work};
    const enum jc_status status =
        jc_download_run(&download, work->pipe, &work->is_kept, &work->failure.error);

    work->failure.status = work->reader_has_ended ? JC_OK : status;
    close(work->pipe);
    return NULL;
}

static enum jc_status accept_report(void *context, const struct jc_report *report,
                                    struct jc_error *err)
{
    struct work *work = context;

    work->reports++;
    return jc_spool_add(work->spool, report, err);
}

static void reject_record(void *context, enum jc_reject reason, uint64_t line)
{
    (void)reason, (void)line;
    ((struct work *)context)->rejected++;
}

static void tell_of_reading(void *context, const char *stage, uint64_t done, uint64_t total)
{
    const struct work *work = context;

    (void)stage, (void)done, (void)total;
    jc_gauge_records(work->intake->gauge, work->reports);
}

static enum jc_status read_pipe(struct work *work, int pipe, struct jc_error *err)
{
    const struct jc_sink sink = {accept_report, reject_record, .context = work};
    struct jc_dump_summary summary;
    char path[32];

    snprintf(path, sizeof path, "/proc/self/fd/%d", pipe);
    JC_TRY(jc_dump_read(path, jc_dump_name(work->intake->id), &sink,
                        &(struct jc_progress){tell_of_reading, work}, &summary, err));

    /* A file whose layout has changed must not pass for one that fills a gap. */
    if (work->rejected >= work->reports)
        return jc_fail(err, JC_E_INPUT, "%s of its %s cannot be used",
                       jc_grouped(work->rejected).text, jc_counted(summary.records, "record").text);
    return JC_OK;
}

static enum jc_status spool_download(struct work *work, bool *is_wasted, struct jc_error *err)
{
    struct jc_thread thread = {0};
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return jc_fail_errno(err, "make", "a pipe");
    work->pipe = ends[1];

    enum jc_status status = jc_thread_start(&thread, download, work, err);
    if (status == JC_OK)
        status = read_pipe(work, ends[0], err);
    else
        close(ends[1]);
    work->reader_has_ended = true;
    close(ends[0]);
    jc_thread_join(&thread);

    if (work->failure.status != JC_OK) {
        *is_wasted = !work->is_kept;
        *err = work->failure.error;
        return work->failure.status;
    }
    if (status == JC_E_INPUT)
        jc_download_discard(work->intake->download_dir, jc_dump_name(work->intake->id));
    return status;
}

static void tell_of_merging(void *context, const char *stage, uint64_t done, uint64_t total)
{
    if (strcmp(stage, "merging") == 0)
        jc_gauge_merge(context, done, total);
}

static enum jc_status run(struct work *work, struct jc_import_counts *counts, bool *is_wasted,
                          struct jc_error *err)
{
    const struct jc_intake *intake = work->intake;
    struct jc_client_options source = intake->source;

    source.cancelled = is_download_unwanted;
    source.context = work;
    JC_TRY(jc_client_open(&source, &work->client, err));
    JC_TRY(jc_spool_open(intake->store->dir, &work->spool, err));
    jc_gauge_begin(intake->gauge, jc_url_shown(source.server).text, intake->edition.size);
    JC_TRY(spool_download(work, is_wasted, err));

    const struct jc_cover cover = jc_dump_cover(intake->id, intake->edition.made_ms, jc_wall_ms());
    const struct jc_progress progress = {tell_of_merging, intake->gauge};
    const struct jc_import_options options = {.logged_max = JC_IMPORT_LOGGED_MAX,
                                              .progress = &progress,
                                              .cover = &cover,
                                              .is_fetched = true,
                                              .cancelled = intake->source.cancelled,
                                              .context = intake->source.context};
    JC_TRY(jc_store_import(intake->store, work->spool, &options, counts, err));
    jc_download_discard(intake->download_dir, jc_dump_name(intake->id));
    return JC_OK;
}

enum jc_status jc_intake_run(const struct jc_intake *intake, struct jc_import_counts *counts,
                             bool *is_wasted, struct jc_error *err)
{
    struct work work = {.intake = intake};

    *is_wasted = true;
    const enum jc_status status = run(&work, counts, is_wasted, err);
    jc_gauge_end(intake->gauge);
    jc_spool_close(work.spool);
    jc_client_close(work.client);
    return status;
}
