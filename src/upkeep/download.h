/* Downloading one edition of a dump into a pipe. What has come is also kept in a file, where there
 * is room, so that a later try goes on from there. */
#ifndef JC_UPKEEP_DOWNLOAD_H
#define JC_UPKEEP_DOWNLOAD_H

#include "replica/client.h"

struct jc_download {
    struct jc_client *client; /* Whose server is the file's own URL. */
    const char *dir, *name;   /* Where it is kept. */
    struct jc_edition edition;

    /* Called on the downloading thread. `fetched` is how many of the bytes came just now. */
    void (*advanced)(void *context, uint64_t bytes, uint64_t fetched);
    void (*cut)(void *context, const struct jc_fault *fault); /* It goes on all the same. */
    void *context;
};

/* Writes the whole file to the pipe. Fails with JC_E_DISK_FULL, before asking for anything, if
 * there is too little room to merge it. *is_kept says whether a later try would be spared any of
 * it. */
JC_MUST_USE enum jc_status jc_download_run(const struct jc_download *download, int pipe,
                                           bool *is_kept, struct jc_error *err);

/* Deletes what is kept of any edition of that file. */
void jc_download_discard(const char *dir, const char *name);

#endif
