#include "replica/fetch.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SILENCE_S = 60, TRIES = 5 };

static enum jc_status ask_manifest(struct jc_fetch *fetch, const char *prefix, bool *is_jetcone,
                                   struct jc_error *err)
{
    const struct jc_call call = {.path = prefix, .tail = JC_MANIFEST_NAME, .proof = "format"};
    json_t *reply;

    fetch->prefix = prefix;
    enum jc_status status = jc_client_ask(fetch->client, &call, &reply, err);
    *is_jetcone = reply != NULL;
    if (status == JC_OK)
        status = jc_manifest_parse(&fetch->manifest, reply, JC_MANIFEST_NAME, err);
    json_decref(reply);
    return status;
}

/* Whoever gives a server's own URL means the snapshot that it offers. */
static enum jc_status open_url(struct jc_fetch *fetch, struct jc_error *err)
{
    const struct jc_fetch_options *options = fetch->options;
    const char *path = strchrnul(strstr(fetch->base, "://") + 3, '/');
    const bool bare = path[strspn(path, "/")] == '\0';
    struct jc_error second_err;
    bool is_jetcone;

    const struct jc_client_options source = {.server = fetch->base,
                                             .silence_s = SILENCE_S,
                                             .cancelled = options->cancelled,
                                             .context = options->context};
    JC_TRY(jc_client_open(&source, &fetch->client, err));
    const enum jc_status status =
        ask_manifest(fetch, bare ? "/v1/snapshot/" : "/", &is_jetcone, err);
    if (status == JC_OK || (is_jetcone && (bare || status != JC_E_NOT_FOUND)))
        return status;

    jc_manifest_release(&fetch->manifest);
    const enum jc_status second =
        ask_manifest(fetch, bare ? "/" : "/v1/snapshot/", &is_jetcone, &second_err);
    if (second == JC_OK || (is_jetcone && strstr(path, "/v1/snapshot") == NULL)) {
        *err = second_err;
        return second;
    }
    return jc_fail(err, status, "found no snapshot: %s", err->text);
}

enum jc_status jc_fetch_open(struct jc_fetch *fetch, const struct jc_fetch_options *options,
                             struct jc_error *err)
{
    *fetch = (struct jc_fetch){.options = options};
    if (snprintf(fetch->base, sizeof fetch->base, "%s", options->source) >= PATH_MAX)
        return jc_fail(err, JC_E_REQUEST, "the snapshot's path or URL is too long");

    char *slash = strrchr(fetch->base, '/');
    if (slash != NULL && slash > fetch->base && slash[-1] != '/' &&
        strcmp(slash + 1, JC_MANIFEST_NAME) == 0)
        *slash = '\0';
    else if (strcmp(fetch->base, JC_MANIFEST_NAME) == 0)
        memcpy(fetch->base, ".", sizeof ".");
    if (jc_is_url(fetch->base))
        return open_url(fetch, err);
    if (strstr(fetch->base, "://") != NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "give a folder, or a URL that begins http:// or https://");

    const enum jc_status status = jc_manifest_load(&fetch->manifest, fetch->base, err);
    if (status == JC_E_NOT_FOUND)
        return jc_fail(err, JC_E_INPUT, "%s is not a snapshot: it has no " JC_MANIFEST_NAME,
                       fetch->base);
    return status;
}

void jc_fetch_close(struct jc_fetch *fetch)
{
    jc_client_close(fetch->client);
    jc_manifest_release(&fetch->manifest);
}

bool jc_fetch_move_on(struct jc_fetch *fetch)
{
    const struct jc_fetch last = *fetch;
    struct jc_error ignored;

    jc_fetch_close(fetch);
    const bool opened = jc_fetch_open(fetch, last.options, &ignored) == JC_OK;
    fetch->files = last.files;
    fetch->bytes = last.bytes;
    return opened && !jc_digest_equal(&fetch->manifest.root, &last.manifest.root);
}

static void tell(const struct jc_fetch *fetch, uint64_t in_hand)
{
    const struct jc_progress *progress = fetch->options->progress;

    if (progress != NULL)
        progress->tell(progress->context, "restoring", fetch->done_bytes + in_hand,
                       jc_manifest_bytes(&fetch->manifest));
}

struct arrival {
    struct jc_fetch *fetch;
    const struct jc_manifest_file *file;
    struct jc_draft draft;
};

static enum jc_status receive(void *context, uint64_t offset, const void *bytes, size_t size,
                              struct jc_error *err)
{
    struct arrival *arrival = context;
    const size_t had = JC_MIN(arrival->draft.size - offset, size);

    if (offset + size > arrival->file->size)
        return jc_fail(err, JC_E_CORRUPT,
                       "the snapshot's %s is damaged: it is over %" PRIu64 " bytes",
                       arrival->file->name, arrival->file->size);
    arrival->fetch->bytes += size - had;
    tell(arrival->fetch, offset + size);
    return jc_draft_append(&arrival->draft, (const uint8_t *)bytes + had, size - had, err);
}

/* A backup must not come to share a file with the store, so this copies. */
static enum jc_status copy(struct arrival *arrival, struct jc_error *err)
{
    struct jc_mapping contents;
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, arrival->fetch->base, arrival->file->name, err));
    JC_TRY(jc_map(path, &contents, err));
    const enum jc_status status =
        contents.size > 0 ? receive(arrival, 0, contents.bytes, contents.size, err) : JC_OK;
    jc_unmap(contents);
    return status;
}

static enum jc_status download(struct arrival *arrival, struct jc_error *err)
{
    const struct jc_fetch *fetch = arrival->fetch;
    const struct jc_call call = {.path = fetch->prefix, .tail = arrival->file->name};

    /* A connection that broke after bringing something is worth making again. */
    for (unsigned tries = 1;; tries++) {
        const uint64_t had = arrival->draft.size;
        const enum jc_status status =
            jc_client_download(fetch->client, &call, had, receive, arrival, err);

        if (status == JC_OK || arrival->draft.size == arrival->file->size)
            return JC_OK;
        if (status != JC_E_IO || arrival->draft.size == had || tries == TRIES)
            return jc_fail(err, status, "fetch %s: %s", arrival->file->name, err->text);
    }
}

static enum jc_status complete(struct jc_fetch *fetch, const struct jc_manifest_file *file,
                               const char *dir, struct jc_error *err)
{
    struct arrival arrival = {.fetch = fetch, .file = file};

    JC_TRY(jc_draft_resume(&arrival.draft, dir, file->name, err));
    enum jc_status status = fetch->client != NULL ? download(&arrival, err) : copy(&arrival, err);
    jc_draft_write_back(&arrival.draft);
    jc_draft_close(&arrival.draft);
    if (status == JC_OK && !jc_manifest_file_is_in(file, dir))
        status = jc_fail(err, JC_E_CORRUPT,
                         "the snapshot's %s is damaged: its size or SHA-256 is wrong", file->name);
    return status;
}

static enum jc_status gather(struct jc_fetch *fetch, const struct jc_manifest_file *file,
                             const char *dir, struct jc_error *err)
{
    enum jc_status status = JC_E_CORRUPT;
    char path[PATH_MAX];
    struct stat facts;

    JC_TRY(jc_path_join(path, dir, file->name, err));
    if (stat(path, &facts) == 0 && (uint64_t)facts.st_size < file->size)
        status = complete(fetch, file, dir, err);

    /* The fault may lie in what an earlier try left. */
    if (status == JC_E_CORRUPT) {
        unlink(path);
        status = complete(fetch, file, dir, err);
    }
    if (status == JC_E_CORRUPT)
        unlink(path);
    fetch->files += status == JC_OK;
    return status;
}

enum jc_status jc_fetch_files(struct jc_fetch *fetch, const char *work_dir, const char *index_dir,
                              struct jc_error *err)
{
    const struct jc_fetch_options *options = fetch->options;
    const struct jc_manifest *manifest = &fetch->manifest;
    bool lacked[JC_PACKS_MAX + 1];

    JC_TRY(jc_dir_make(work_dir, err));
    for (size_t i = 0; i < manifest->files.count; i++) {
        const struct jc_manifest_file *file = &manifest->files.items[i];

        if (options->cancelled != NULL && options->cancelled(options->context))
            return jc_fail(err, JC_E_BUSY, "the restore was cancelled");
        tell(fetch, 0);
        lacked[i] = !jc_manifest_file_is_in(file, index_dir);
        if (lacked[i] && !jc_manifest_file_is_in(file, work_dir))
            JC_TRY(gather(fetch, file, work_dir, err));
        fetch->done_bytes += file->size;
    }

    for (size_t i = 0; i < manifest->files.count; i++)
        if (lacked[i])
            JC_TRY(jc_file_settle(work_dir, index_dir, manifest->files.items[i].name, err));
    jc_dir_remove(work_dir);
    return jc_dir_sync(index_dir, err);
}
