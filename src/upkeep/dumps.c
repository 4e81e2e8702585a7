#include "upkeep/dumps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/phrase.h"
#include "base/worker.h"
#include "store/coverage.h"
#include "upkeep/intake.h"

#define DOWNLOAD_DIR "downloads"

enum { SILENCE_S = 30, SLOWEST_BYTES_PER_S = 1000 };

/* For the feed to connect, which ends the gap of a restart. */
static const double FIRST_LOOK_S = 0.25;

/* After a failure the pause doubles from the first, up to the usual time between looks. Work that
 * was wasted earns a pause in proportion, so a damaged dump is not fetched all day long. */
static const double PAUSE_FIRST_S = 10, PAUSE_PER_WASTED = 4, PAUSE_MOST_S = 12 * 3600;

struct file {
    struct jc_edition edition; /* The latest that the host has told of. */
    double pause_s, retry_s;
    enum { UNASKED, ON_OFFER, FAILING } in_this_look;
    struct jc_fault fault; /* Guarded by the mutex. */
};

struct jc_dumps {
    struct jc_store *store;
    struct jc_dumps_options options;
    char download_dir[PATH_MAX];
    struct jc_worker worker;
    atomic_bool hurried;
    struct jc_gauge gauge;

    pthread_mutex_t mutex;
    struct file files[JC_DUMP_COUNT];
    enum jc_dump_id in_hand;
    bool host_is_away; /* So this look asks for no other file. */
};

struct address {
    char url[JC_DUMPS_URL_BUFFER + 32];
};

static bool is_stopping(void *dumps)
{
    return ((struct jc_dumps *)dumps)->worker.stopping;
}

static struct jc_client_options source_of(struct jc_dumps *dumps, enum jc_dump_id id,
                                          struct address *address)
{
    const char *folder = dumps->options.url;

    snprintf(address->url, sizeof address->url, "%s%s%s", folder,
             folder[strlen(folder) - 1] == '/' ? "" : "/", jc_dump_name(id));
    return (struct jc_client_options){.server = address->url,
                                      .silence_s = SILENCE_S,
                                      .slowest_bytes_per_s = SLOWEST_BYTES_PER_S,
                                      .cancelled = is_stopping,
                                      .context = dumps};
}

/* Every fault names its file's URL. */
static void set_fault(struct jc_dumps *dumps, enum jc_dump_id id, struct jc_fault fault)
{
    struct address address;
    const struct jc_phrase url = jc_url_shown(source_of(dumps, id, &address).server);

    if (fault.status != JC_OK && strstr(fault.error.text, url.text) == NULL)
        jc_error_set(&fault.error, "%s: %s", url.text, fault.error.text);
    pthread_mutex_lock(&dumps->mutex);
    dumps->files[id].fault = fault;
    pthread_mutex_unlock(&dumps->mutex);
}

static void note_trouble(void *context, const struct jc_fault *fault)
{
    struct jc_dumps *dumps = context;

    set_fault(dumps, dumps->in_hand, *fault);
    if (fault->status != JC_OK)
        jc_log(JC_LOG_WARNING, "resuming a download: %s",
               dumps->files[dumps->in_hand].fault.error.text);
}

static void back_off(struct jc_dumps *dumps, enum jc_dump_id id, const struct jc_fault *fault,
                     double least_s)
{
    struct file *file = &dumps->files[id];
    const double doubled_s = fmax(2 * file->pause_s, PAUSE_FIRST_S);
    const double most_s = fmin(fmax(dumps->options.every_s, 16 * least_s), PAUSE_MOST_S);

    file->in_this_look = FAILING;
    if (is_stopping(dumps))
        return;
    file->pause_s = fmin(fmax(doubled_s, least_s), most_s);
    file->retry_s = jc_monotonic_s() + file->pause_s;
    set_fault(dumps, id, *fault);
    jc_log(JC_LOG_WARNING, "%s; the next try is in %s or more", file->fault.error.text,
           jc_lasting(file->pause_s).text);
}

static void examine(struct jc_dumps *dumps, enum jc_dump_id id)
{
    struct file *file = &dumps->files[id];
    struct address address;
    const struct jc_client_options source = source_of(dumps, id, &address);
    struct jc_answer_head answer = {0};
    struct jc_client *client;
    struct jc_fault fault;

    /* A time that the host's clock got wrong would hide every edition before it. */
    if (file->edition.made_ms > jc_wall_ms())
        file->edition = (struct jc_edition){0};
    fault.status = jc_client_open(&source, &client, &fault.error);
    if (fault.status == JC_OK) {
        fault.status = jc_client_examine(client, &file->edition, &fault.error);
        answer = jc_client_answer(client);
    }
    jc_client_close(client);

    file->in_this_look = ON_OFFER;
    if (fault.status != JC_OK) {
        dumps->host_is_away = answer.http_status == 0 || answer.retry_after_s > 0;
        back_off(dumps, id, &fault, answer.retry_after_s);
    }
}

static int64_t made_ms(void *context, enum jc_dump_id id)
{
    struct jc_dumps *dumps = context;
    struct file *file = &dumps->files[id];

    if (file->in_this_look == UNASKED && (dumps->host_is_away || jc_monotonic_s() < file->retry_s))
        file->in_this_look = FAILING;
    if (file->in_this_look == UNASKED)
        examine(dumps, id);
    return file->in_this_look == ON_OFFER ? file->edition.made_ms : 0;
}

static bool take_in(struct jc_dumps *dumps, enum jc_dump_id id)
{
    const double started_s = jc_monotonic_s();
    struct address address;
    const struct jc_intake intake = {.store = dumps->store,
                                     .source = source_of(dumps, id, &address),
                                     .download_dir = dumps->download_dir,
                                     .id = id,
                                     .edition = dumps->files[id].edition,
                                     .gauge = &dumps->gauge,
                                     .troubled = note_trouble,
                                     .context = dumps};
    struct jc_import_counts counts;
    struct jc_fault fault;
    bool is_wasted;

    jc_log(JC_LOG_INFO, "fetching %s, of %s: %s", jc_url_shown(address.url).text,
           jc_utc(intake.edition.made_ms).text,
           intake.edition.size > 0 ? jc_sized(intake.edition.size).text : "its size is not given");
    dumps->in_hand = id;
    fault.status = jc_intake_run(&intake, &counts, &is_wasted, &fault.error);

    const double took_s = jc_monotonic_s() - started_s;
    if (fault.status != JC_OK) {
        dumps->files[id].edition = (struct jc_edition){0};
        back_off(dumps, id, &fault, is_wasted ? PAUSE_PER_WASTED * took_s : 0);
        return false;
    }
    set_fault(dumps, id, fault);
    jc_log(JC_LOG_INFO, "merged %s in %s: %s added, %s changed", jc_dump_name(id),
           jc_lasting(took_s).text, jc_counted(counts.added, "system").text,
           jc_grouped(counts.changed).text);
    return true;
}

static enum jc_status take_what_is_needed(struct jc_dumps *dumps, struct jc_error *err)
{
    struct jc_dump_needs needs = {.has_feed = dumps->options.has_feed,
                                  .wants_galaxy = dumps->options.wants_galaxy,
                                  .made_ms = made_ms,
                                  .context = dumps};
    struct jc_head head;

    JC_TRY(jc_store_merged_dumps(dumps->store, needs.merged_ms, JC_DUMP_COUNT, err));
    for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++)
        if (dumps->files[id].edition.made_ms == 0)
            dumps->files[id].edition.made_ms = needs.merged_ms[id];

    for (unsigned taken = 0; taken < JC_DUMP_COUNT && !is_stopping(dumps); taken++) {
        JC_TRY(jc_store_coverage(dumps->store, JC_OF_STORE, &needs.coverage, &head, err));
        needs.now_ms = jc_wall_ms();

        const enum jc_dump_id id = jc_dump_next(&needs);
        if (id == JC_NO_DUMP)
            break;
        if (take_in(dumps, id)) {
            needs.merged_ms[id] = dumps->files[id].edition.made_ms;
            JC_TRY(jc_store_note_merged_dumps(dumps->store, needs.merged_ms, JC_DUMP_COUNT, err));
        }
    }
    return JC_OK;
}

/* A file that is no longer needed has no fault, and nothing of it is kept. Returns when the first
 * of the others may be tried again. */
static double end_look(struct jc_dumps *dumps)
{
    double retry_s = INFINITY;

    for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++) {
        struct file *file = &dumps->files[id];

        if (file->in_this_look != FAILING) {
            file->pause_s = file->retry_s = 0;
            set_fault(dumps, id, (struct jc_fault){.status = JC_OK});
            jc_download_discard(dumps->download_dir, jc_dump_name(id));
        } else if (file->retry_s > 0) {
            retry_s = fmin(retry_s, file->retry_s);
        }
    }
    return retry_s;
}

/* Returns how long to rest. */
static double look(struct jc_dumps *dumps)
{
    const bool hurried = atomic_exchange(&dumps->hurried, false);
    struct jc_error err;

    dumps->host_is_away = false;
    for (struct file *file = dumps->files; file < dumps->files + JC_DUMP_COUNT; file++) {
        file->in_this_look = UNASKED;
        file->retry_s = hurried ? 0 : file->retry_s;
    }
    if (take_what_is_needed(dumps, &err) != JC_OK) {
        jc_log(JC_LOG_ERROR, "cannot look for dumps: %s", err.text);
        return fmin(dumps->options.every_s, PAUSE_FIRST_S);
    }
    if (is_stopping(dumps))
        return 0;

    const double retry_in_s = end_look(dumps) - jc_monotonic_s();
    return fmin(dumps->options.every_s, fmax(retry_in_s, FIRST_LOOK_S));
}

static void *run(void *context)
{
    struct jc_dumps *dumps = context;

    for (double rest_s = FIRST_LOOK_S; jc_worker_rest(&dumps->worker, rest_s);)
        rest_s = look(dumps);
    return NULL;
}

enum jc_status jc_dumps_start(struct jc_store *store, const struct jc_dumps_options *options,
                              struct jc_dumps **out, struct jc_error *err)
{
    struct jc_dumps *dumps = calloc(1, sizeof *dumps);

    *out = NULL;
    if (dumps == NULL)
        return jc_fail_nomem(err);
    dumps->store = store;
    dumps->options = *options;
    jc_gauge_init(&dumps->gauge);
    pthread_mutex_init(&dumps->mutex, NULL);

    enum jc_status status = jc_path_join(dumps->download_dir, store->dir, DOWNLOAD_DIR, err);
    if (status == JC_OK)
        status = jc_worker_start(&dumps->worker, run, dumps, err);
    if (status == JC_OK)
        *out = dumps;
    else
        jc_dumps_stop(dumps);
    return status;
}

void jc_dumps_stop(struct jc_dumps *dumps)
{
    if (dumps == NULL)
        return;
    jc_worker_stop(&dumps->worker);
    jc_gauge_release(&dumps->gauge);
    pthread_mutex_destroy(&dumps->mutex);
    free(dumps);
}

void jc_dumps_hurry(struct jc_dumps *dumps)
{
    if (dumps != NULL && !atomic_exchange(&dumps->hurried, true))
        jc_worker_wake(&dumps->worker);
}

void jc_dumps_report(struct jc_dumps *dumps, struct jc_health *health)
{
    if (dumps == NULL)
        return;
    health->dump = jc_gauge_read(&dumps->gauge);
    pthread_mutex_lock(&dumps->mutex);
    for (enum jc_dump_id id = 0; id < JC_DUMP_COUNT; id++)
        jc_health_add_fault(health, JC_COMPONENT_DUMPS, &dumps->files[id].fault);
    pthread_mutex_unlock(&dumps->mutex);
}
