/* File system calls, with errors that name the file. */
#ifndef JC_BASE_FILE_H
#define JC_BASE_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

JC_MUST_USE enum jc_status jc_path_join(char path[PATH_MAX], const char *dir, const char *name,
                                        struct jc_error *err);

/* The folder that holds the path. It lasts as long as the buffer. */
const char *jc_path_folder(const char *path, char buffer[PATH_MAX]);

bool jc_file_exists(const char *dir, const char *name);

/* Makes the folder and any missing parents, durably. */
JC_MUST_USE enum jc_status jc_dir_make(const char *dir, struct jc_error *err);
JC_MUST_USE enum jc_status jc_dir_sync(const char *dir, struct jc_error *err);

/* Deletes each file of the folder that `keep` turns down. What cannot be deleted stays. */
void jc_dir_sweep(const char *dir, bool (*keep)(const void *context, const char *name),
                  const void *context);

/* Deletes every file of the folder, or the folder with all that is under it, as far as that can be
 * done. */
void jc_dir_empty(const char *dir);
void jc_dir_remove(const char *dir);

JC_MUST_USE enum jc_status jc_rename(const char *from, const char *to, struct jc_error *err);

/* Gives a file the same name in another folder. One that is there is left. Fails with
 * JC_E_NOT_FOUND if the file has gone. */
JC_MUST_USE enum jc_status jc_file_link(const char *from_dir, const char *to_dir, const char *name,
                                        struct jc_error *err);

/* Syncs a finished file, makes it read-only, and moves it over any of that name in the other. */
JC_MUST_USE enum jc_status jc_file_settle(const char *from_dir, const char *to_dir,
                                          const char *name, struct jc_error *err);

/* A file with no name, which vanishes with the process unless it is published. A zeroed one is
 * not open yet. */
struct jc_draft {
    const char *dir; /* Borrowed. */
    int fd;
    uint64_t size;
};

JC_MUST_USE enum jc_status jc_draft_open(struct jc_draft *draft, const char *dir,
                                         struct jc_error *err);

/* Instead, a draft that has a name, and so outlasts the process. It goes on from where it ends. */
JC_MUST_USE enum jc_status jc_draft_resume(struct jc_draft *draft, const char *dir,
                                           const char *name, struct jc_error *err);

JC_MUST_USE enum jc_status jc_draft_append(struct jc_draft *draft, const void *bytes, size_t size,
                                           struct jc_error *err);

JC_MUST_USE enum jc_status jc_draft_read(const struct jc_draft *draft, uint64_t offset, void *bytes,
                                         size_t size, struct jc_error *err);

/* Advice that the bytes from `start` up to `end` will be read soon, or never again. */
void jc_draft_expect(const struct jc_draft *draft, uint64_t start, uint64_t end);
void jc_draft_discard(const struct jc_draft *draft, uint64_t start, uint64_t end);

/* Starts the disk on the contents, so that publishing waits less. */
void jc_draft_write_back(const struct jc_draft *draft);

/* Syncs the contents and names the file. Names stand for contents, so one that exists is left.
 * The name is durable after jc_dir_sync(). */
JC_MUST_USE enum jc_status jc_draft_publish(const struct jc_draft *draft, const char *name,
                                            struct jc_error *err);

/* The same, but in one step it replaces any file of that name. */
JC_MUST_USE enum jc_status jc_draft_replace(const struct jc_draft *draft, const char *name,
                                            struct jc_error *err);
void jc_draft_close(struct jc_draft *draft);

/* Drafts and publishes a whole file. */
JC_MUST_USE enum jc_status jc_file_publish(const char *dir, const char *name, const void *bytes,
                                           size_t size, struct jc_error *err);

/* Opens a draft that a library can open in turn, by that path. It stays writable when published. */
enum { JC_DRAFT_PATH_BUFFER = 32 };
JC_MUST_USE enum jc_status jc_draft_open_shared(struct jc_draft *draft, const char *dir,
                                                char path[JC_DRAFT_PATH_BUFFER],
                                                struct jc_error *err);

struct jc_mapping {
    const uint8_t *bytes;
    size_t size;
};

/* Maps a whole file, read-only. Fails with JC_E_NOT_FOUND if there is none. */
JC_MUST_USE enum jc_status jc_map(const char *path, struct jc_mapping *mapping,
                                  struct jc_error *err);
void jc_unmap(struct jc_mapping mapping);

/* Its pages stay readable and in the page cache, but no longer count as resident. */
void jc_mapping_shed(struct jc_mapping mapping);

/* Takes the lock that a file stands for, against threads and processes alike, and fails with
 * JC_E_BUSY after `wait_s`. Closing *fd releases it. */
JC_MUST_USE enum jc_status jc_lock(const char *dir, const char *name, double wait_s, int *fd,
                                   struct jc_error *err);

#endif
