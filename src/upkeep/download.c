#include "upkeep/download.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/phrase.h"

enum {
    REPLAY_BYTES = 1 << 20,
    CUTS_MAX = 100,
    FRUITLESS_MAX = 8, /* Of tries in a row, when giving up would lose all that has come. */
    PAUSE_POLL_US = 50000,
};

/* A spool and a new index take about as much as a systems dump, and no more for a galaxy dump. */
static const uint64_t MERGING_MOST_BYTES = UINT64_C(6) << 30;

struct transfer {
    const struct jc_download *download;
    int pipe;
    struct jc_draft kept; /* Closed if there is no room for it. */
    uint64_t sent, replayed;
    bool is_hopeless; /* Asking again would not help. */
};

struct edition_name {
    const char *file;
    char text[128]; /* Empty to match no edition. */
};

static bool is_no_other_edition(const void *context, const char *name)
{
    const struct edition_name *edition = context;

    return strncmp(name, edition->file, strlen(edition->file)) != 0 ||
           strcmp(name, edition->text) == 0;
}

void jc_download_discard(const char *dir, const char *name)
{
    jc_dir_sweep(dir, is_no_other_edition, &(struct edition_name){name, ""});
}

static void stop_keeping(struct transfer *transfer)
{
    jc_draft_close(&transfer->kept);
    jc_download_discard(transfer->download->dir, transfer->download->name);
}

static enum jc_status open_kept(struct transfer *transfer, struct jc_error *err)
{
    const struct jc_download *download = transfer->download;
    struct edition_name name = {.file = download->name};

    snprintf(name.text, sizeof name.text, "%s-%" PRId64 "-%" PRIu64, download->name,
             download->edition.made_ms / 1000, download->edition.size);
    JC_TRY(jc_dir_make(download->dir, err));
    jc_dir_sweep(download->dir, is_no_other_edition, &name);
    return jc_draft_resume(&transfer->kept, download->dir, name.text, err);
}

/* A download must never be what fills the disk under the feed. */
static enum jc_status check_room(struct transfer *transfer, struct jc_error *err)
{
    const struct jc_download *download = transfer->download;
    const uint64_t size = download->edition.size, kept = transfer->kept.size;
    const uint64_t merging = JC_MIN(size, MERGING_MOST_BYTES);
    struct statvfs disk;

    if (statvfs(download->dir, &disk) != 0)
        return jc_fail_errno(err, "examine", download->dir);

    const uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize + kept;
    if (room < merging)
        return jc_fail(err, JC_E_DISK_FULL, "merging it needs about %s, and only %s is free",
                       jc_sized(merging).text, jc_sized(room).text);
    if (room < merging + size) {
        jc_log(JC_LOG_WARNING, "there is no room to keep %s, so a restart would begin it again",
               download->name);
        stop_keeping(transfer);
    }
    return JC_OK;
}

static enum jc_status send(struct transfer *transfer, const char *bytes, size_t size,
                           struct jc_error *err)
{
    const struct jc_download *download = transfer->download;

    for (size_t done = 0; done < size;) {
        const ssize_t written = write(transfer->pipe, bytes + done, size - done);

        if (written < 0 && errno != EINTR)
            return jc_fail_errno(err, "pass on", download->name);
        done += (size_t)JC_MAX(written, 0);
    }
    transfer->sent += size;
    download->advanced(download->context, transfer->sent,
                       transfer->sent - JC_MIN(transfer->sent, transfer->replayed));
    return JC_OK;
}

static enum jc_status replay(struct transfer *transfer, struct jc_error *err)
{
    char *buffer = malloc(REPLAY_BYTES);
    enum jc_status status = buffer != NULL ? JC_OK : jc_fail_nomem(err);

    transfer->replayed = transfer->kept.size;
    while (status == JC_OK && transfer->sent < transfer->replayed) {
        const size_t size = JC_MIN(transfer->replayed - transfer->sent, REPLAY_BYTES);

        status = jc_client_is_cancelled(transfer->download->client)
                     ? jc_fail(err, JC_E_BUSY, "the download was cancelled")
                     : jc_draft_read(&transfer->kept, transfer->sent, buffer, size, err);
        if (status == JC_OK)
            status = send(transfer, buffer, size, err);
    }
    free(buffer);
    return status;
}

static enum jc_status take(struct transfer *transfer, uint64_t offset, const char *bytes,
                           size_t size, struct jc_error *err)
{
    const struct jc_edition edition = transfer->download->edition;
    const size_t had = JC_MIN(transfer->sent - offset, size); /* If the host knows no ranges. */

    if (jc_client_answer(transfer->download->client).edition.made_ms != edition.made_ms ||
        (edition.size != 0 && offset + size > edition.size))
        return jc_fail(err, JC_E_IO,
                       "the host sent something other than the file of %s: a newer one, or the "
                       "page of an error",
                       jc_utc(edition.made_ms).text);
    if (had == size)
        return JC_OK;
    if (transfer->kept.dir != NULL &&
        jc_draft_append(&transfer->kept, bytes + had, size - had, err) != JC_OK) {
        jc_log(JC_LOG_WARNING, "going on without keeping the download: %s", err->text);
        stop_keeping(transfer);
    }
    return send(transfer, bytes + had, size - had, err);
}

static enum jc_status receive(void *context, uint64_t offset, const void *bytes, size_t size,
                              struct jc_error *err)
{
    struct transfer *transfer = context;
    const enum jc_status status = take(transfer, offset, bytes, size, err);

    transfer->is_hopeless = status != JC_OK;
    return status;
}

static enum jc_status fetch_once(struct transfer *transfer, struct jc_error *err)
{
    const struct jc_download *download = transfer->download;
    const struct jc_call call = {.path = "", .edition_ms = download->edition.made_ms};

    JC_TRY(jc_client_download(download->client, &call, transfer->sent, receive, transfer, err));
    if (transfer->sent < download->edition.size)
        return jc_fail(err, JC_E_IO, "the download ended after %s of %s bytes",
                       jc_grouped(transfer->sent).text, jc_grouped(download->edition.size).text);
    return JC_OK;
}

/* False if it is cancelled. */
static bool pause_for(const struct jc_client *client, double seconds)
{
    for (const double end_s = jc_monotonic_s() + seconds; !jc_client_is_cancelled(client);) {
        if (jc_monotonic_s() >= end_s)
            return true;
        usleep(PAUSE_POLL_US);
    }
    return false;
}

/* Going on at once spares the reader from starting again. */
static enum jc_status fetch(struct transfer *transfer, struct jc_error *err)
{
    const struct jc_download *download = transfer->download;

    for (unsigned cuts = 0, fruitless = 0;; cuts++) {
        const uint64_t had = transfer->sent;
        const enum jc_status status = fetch_once(transfer, err);
        const bool is_precious = transfer->kept.dir == NULL && transfer->sent > 0;

        fruitless = transfer->sent == had ? fruitless + 1 : 0;
        if (status == JC_OK || transfer->is_hopeless || cuts == CUTS_MAX ||
            fruitless > (is_precious ? FRUITLESS_MAX : 0) ||
            jc_client_is_cancelled(download->client))
            return status;
        download->cut(download->context, &(struct jc_fault){status, *err});
        if (!pause_for(download->client, 1 << fruitless))
            return status;
    }
}

static enum jc_status run(struct transfer *transfer, struct jc_error *err)
{
    JC_TRY(open_kept(transfer, err));
    JC_TRY(check_room(transfer, err));
    JC_TRY(replay(transfer, err));
    if (transfer->sent > 0 && transfer->sent == transfer->download->edition.size)
        return JC_OK;
    return fetch(transfer, err);
}

enum jc_status jc_download_run(const struct jc_download *download, int pipe, bool *is_kept,
                               struct jc_error *err)
{
    struct transfer transfer = {.download = download, .pipe = pipe};
    const enum jc_status status = run(&transfer, err);

    *is_kept = transfer.kept.dir != NULL;
    jc_draft_close(&transfer.kept);
    return status;
}
