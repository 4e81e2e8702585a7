/* Getting a snapshot's manifest and files, from a folder or over HTTP. */
#ifndef JC_REPLICA_FETCH_H
#define JC_REPLICA_FETCH_H

#include "base/progress.h"
#include "replica/client.h"
#include "store/manifest.h"

struct jc_fetch_options {
    /* A snapshot's folder or URL, with or without "/manifest.json"; or a server's URL. */
    const char *source;
    const struct jc_progress *progress; /* In bytes. May be NULL. */
    bool (*cancelled)(void *context);   /* May be NULL. */
    void *context;
};

struct jc_fetch {
    struct jc_manifest manifest;
    uint64_t files, bytes; /* Fetched so far. */

    /* The rest is private. */
    const struct jc_fetch_options *options;
    char base[PATH_MAX];
    const char *prefix;       /* Between the base and a file's name. */
    struct jc_client *client; /* NULL for a folder. */
    uint64_t done_bytes;
};

/* Reads the manifest. The fetch must not move. Close it whether or not this succeeds. */
JC_MUST_USE enum jc_status
jc_fetch_open(struct jc_fetch *fetch, const struct jc_fetch_options *options, struct jc_error *err);
void jc_fetch_close(struct jc_fetch *fetch);

/* Reads the manifest again. Returns whether another snapshot has taken the last one's place. */
bool jc_fetch_move_on(struct jc_fetch *fetch);

/* Sees that `index_dir` holds every file, whole and durable. What it lacks gathers in `work_dir`,
 * from which a later call resumes, and moves over only when all is there. */
JC_MUST_USE enum jc_status jc_fetch_files(struct jc_fetch *fetch, const char *work_dir,
                                          const char *index_dir, struct jc_error *err);

#endif
