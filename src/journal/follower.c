#include "journal/follower.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "base/worker.h"
#include "dump/dump.h"
#include "events/journal.h"
#include "journal/folder.h"
#include "store/ingest.h"

enum {
    /* More than one, because names are in local time, and two accounts can share a folder. */
    LIVE_FILES = 3,
    WAITING_MAX = 64,
};

static const double POLL_S = 0.2, LISTING_S = 0.6;

typedef JC_ARRAY(struct jc_report) report_array;

struct file {
    struct jc_journal_name name; /* First, for jc_journal_name_compare(). */
    struct jc_journal journal;
    uint64_t offset; /* Of the first line that has not been read. */
    bool caught_up;
};

struct jc_follower {
    struct jc_store *store;
    struct jc_private_stars *private_stars;
    const char *dir;
    struct jc_worker worker;

    JC_ARRAY(struct file) files; /* The newest first. */
    jc_journal_names listing;
    double listed_s;
    struct jc_digest route; /* Of the latest NavRoute.json that was read. */

    /* The game tells a star's class before the jump, and its position only after. So a report
     * that places nothing goes last, and waits for later ones if its system is still unknown. */
    report_array placing, waiting;
    JC_ARRAY(enum jc_merged) outcomes;
    bool has_news;

    const char *reading; /* The file's name, until a line of it has been complained of. */
    struct jc_journal_text text;
};

static enum jc_status accept_report(void *context, const struct jc_report *report,
                                    struct jc_error *err)
{
    struct jc_follower *follower = context;
    report_array *reports =
        (report->flags & JC_REPORT_HAS_POSITION) != 0 ? &follower->placing : &follower->waiting;

    if (jc_report_has_made_up_address(report)) /* From before 2018. */
        return JC_OK;
    if (!JC_ARRAY_PUSH(reports, *report))
        return jc_fail_nomem(err);
    reports->items[reports->count - 1].source = &JC_JOURNAL_SOURCE;
    follower->has_news = true;
    return JC_OK;
}

static void reject_line(void *context, enum jc_reject reason, uint64_t line)
{
    struct jc_follower *follower = context;

    (void)line;
    if (follower->reading != NULL)
        jc_log(JC_LOG_WARNING, "%s: skipped an event: %s", follower->reading,
               jc_reject_name(reason));
    follower->reading = NULL;
}

/* A failure leaves the reports for the next try. */
static enum jc_status commit(struct jc_follower *follower, struct jc_error *err)
{
    report_array *all = &follower->placing, *waiting = &follower->waiting;
    const size_t count = all->count + waiting->count;

    if (!follower->has_news)
        return JC_OK;
    if (!JC_ARRAY_RESERVE(all, waiting->count) || !JC_ARRAY_RESERVE(&follower->outcomes, count))
        return jc_fail_nomem(err);
    for (size_t i = 0; i < waiting->count; i++)
        all->items[all->count + i] = waiting->items[i];
    JC_TRY(
        follower->private_stars != NULL
            ? jc_private_stars_add(follower->private_stars, all->items, count,
                                   follower->outcomes.items, err)
            : jc_store_ingest(follower->store, all->items, count, follower->outcomes.items, err));

    size_t unplaced = 0;
    for (size_t i = all->count; i < count; i++)
        unplaced += follower->outcomes.items[i] == JC_MERGED_NO_POSITION;
    waiting->count = 0;
    for (size_t i = all->count; i < count; i++)
        if (follower->outcomes.items[i] == JC_MERGED_NO_POSITION && unplaced-- <= WAITING_MAX)
            waiting->items[waiting->count++] = all->items[i];
    all->count = 0;
    follower->has_news = false;
    return JC_OK;
}

static enum jc_status list_files(struct jc_follower *follower, struct jc_error *err)
{
    const size_t known = follower->files.count;

    JC_TRY(jc_journal_list(follower->dir, &follower->listing, err));
    if (!JC_ARRAY_RESERVE(&follower->files, follower->listing.count + 1))
        return jc_fail_nomem(err);

    struct file *files = follower->files.items;
    for (size_t i = 0; i < follower->listing.count; i++) {
        const struct jc_journal_name *name = &follower->listing.items[i];

        if (bsearch(name, files, known, sizeof *files, jc_journal_name_compare) == NULL)
            files[follower->files.count++] = (struct file){.name = *name};
    }
    qsort(files, follower->files.count, sizeof *files, jc_journal_name_compare);
    follower->listed_s = jc_monotonic_s();
    return JC_OK;
}

/* A line counts once it has its end: the game may be writing the last one now. */
static enum jc_status read_new_lines(struct jc_follower *follower, struct file *file,
                                     const struct jc_sink *sink, struct jc_error *err)
{
    struct jc_journal_text *text = &follower->text;

    JC_TRY(jc_journal_text_read(text, follower->dir, file->name.text, &file->offset, err));
    file->caught_up = text->size < JC_JOURNAL_READ_MAX;

    const char *last = memrchr(text->bytes, '\n', text->size);
    if (last != NULL || file->caught_up)
        jc_journal_text_cut(text, last != NULL ? (size_t)(last + 1 - text->bytes) : 0);

    const char *end = text->bytes + text->size;
    for (const char *event = jc_journal_event_at(text->bytes, end); event != NULL;
         event = jc_journal_event_after(event, end))
        JC_TRY(jc_journal_read(&file->journal, event, sink, 0, err));
    file->offset += text->size;
    return JC_OK;
}

/* One that someone has compressed grows no more, and is read once. */
static enum jc_status read_packed(const char *dir, const struct file *file,
                                  const struct jc_sink *sink, struct jc_error *err)
{
    struct jc_dump_summary summary;
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, dir, file->name.text, err));
    return jc_dump_read(path, NULL, sink, NULL, &summary, err);
}

/* A file that cannot be read is complained of once, and does not hold up the others. */
static void read_file(struct jc_follower *follower, struct file *file)
{
    const struct jc_sink sink = {accept_report, reject_line, .context = follower};
    const bool is_packed = strstr(file->name.text, ".gz") != NULL, is_new = !file->caught_up;
    enum jc_status status = JC_OK;
    struct jc_error err;

    follower->reading = file->name.text;
    file->caught_up = true;
    if (!is_packed)
        status = read_new_lines(follower, file, &sink, &err);
    else if (is_new)
        status = read_packed(follower->dir, file, &sink, &err);
    if (status != JC_OK && is_new)
        jc_log(JC_LOG_WARNING, "%s", err.text);
}

/* The game writes it whole for each route. Caught half-written, it is read at its next change. */
static enum jc_status read_route(struct jc_follower *follower, struct jc_error *err)
{
    const struct jc_sink sink = {accept_report, reject_line, .context = follower};
    struct jc_journal journal = {0};
    struct jc_journal_text *text = &follower->text;

    JC_TRY(jc_journal_text_read(text, follower->dir, JC_ROUTE_FILE, &(uint64_t){0}, err));

    const struct jc_digest digest = jc_digest_of(text->bytes, text->size);
    const char *event = jc_journal_event_at(text->bytes, text->bytes + text->size);
    if (event == NULL || jc_digest_equal(&digest, &follower->route))
        return JC_OK;
    follower->route = digest;
    follower->reading = NULL;
    if (follower->files.count > 0) /* Only the journal says which galaxy it is. */
        journal = follower->files.items[0].journal;
    return jc_journal_read(&journal, event, &sink, 0, err);
}

/* Older journals are read one to a poll, so that they never keep the present waiting. */
static enum jc_status poll_folder(struct jc_follower *follower, bool *is_behind,
                                  struct jc_error *err)
{
    JC_TRY(commit(follower, err));
    if (jc_monotonic_s() - follower->listed_s >= LISTING_S)
        JC_TRY(list_files(follower, err));

    struct file *files = follower->files.items;
    size_t old = JC_MIN(follower->files.count, LIVE_FILES);
    const size_t live = old;

    while (old < follower->files.count && files[old].caught_up)
        old++;
    *is_behind = old < follower->files.count;
    if (*is_behind)
        read_file(follower, &files[old]);
    for (size_t i = live; i-- > 0;)
        read_file(follower, &files[i]);

    const enum jc_status route_status = read_route(follower, err);
    JC_TRY(commit(follower, err));
    return route_status;
}

static void *run(void *context)
{
    struct jc_follower *follower = context;
    struct jc_error err;

    for (bool stalled = false;;) {
        bool is_behind = false;
        const bool failed = poll_folder(follower, &is_behind, &err) != JC_OK;

        if (failed && !stalled)
            jc_log(JC_LOG_ERROR, "the journal will be tried again: %s", err.text);
        if (stalled && !failed)
            jc_log(JC_LOG_INFO, "the journal is being followed again");
        stalled = failed;

        if (!jc_worker_rest(&follower->worker, is_behind && !failed ? 0 : POLL_S))
            return NULL;
    }
}

enum jc_status jc_follower_start(struct jc_store *store, struct jc_private_stars *private_stars,
                                 const char *dir, struct jc_follower **out, struct jc_error *err)
{
    struct jc_follower *follower = calloc(1, sizeof *follower);

    *out = NULL;
    if (follower == NULL)
        return jc_fail_nomem(err);
    follower->store = store;
    follower->private_stars = private_stars;
    follower->dir = dir;

    enum jc_status status = list_files(follower, err);
    if (status == JC_OK) {
        jc_log(JC_LOG_INFO, "following %s, which has %zu journal%s; %s will see their stars", dir,
               follower->files.count, jc_plural(follower->files.count),
               private_stars != NULL ? "only programs on this machine"
                                     : "whoever uses this server");
        status = jc_worker_start(&follower->worker, run, follower, err);
    }
    if (status == JC_OK)
        *out = follower;
    else
        jc_follower_stop(follower);
    return status;
}

void jc_follower_stop(struct jc_follower *follower)
{
    if (follower == NULL)
        return;
    jc_worker_stop(&follower->worker);
    free(follower->files.items);
    free(follower->listing.items);
    free(follower->placing.items);
    free(follower->waiting.items);
    free(follower->outcomes.items);
    free(follower);
}
