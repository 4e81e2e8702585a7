/* A data folder: the change log and the generation that its head names. Every command opens the
 * folder itself, and a server is only a process that stays. Any thread may use a store, and a
 * process opens a folder only once at a time. */
#ifndef JC_STORE_STORE_H
#define JC_STORE_STORE_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/coverage.h"
#include "base/file.h"
#include "store/changelog.h"
#include "view/view.h"

#define JC_INDEX_DIR "index"

enum { JC_LOGGED_REPORTS = 4096 };

struct jc_store {
    char dir[PATH_MAX], index_dir[PATH_MAX];
    bool created;             /* By this opening. */
    struct jc_changelog *log; /* NULL for a snapshot, which is a store that never changes. */
    struct jc_coverage snapshot_coverage;

    /* The latest that this process has seen. */
    pthread_mutex_t mutex;
    struct jc_view *view;
    struct jc_head head;

    /* For ingest.c: hashes of reports that the log has, while its latest number is one below. */
    _Atomic uint64_t logged_reports[JC_LOGGED_REPORTS], ingested_to;
};

enum jc_store_mode { JC_STORE_READ, JC_STORE_WRITE, JC_STORE_CREATE };

/* Only JC_STORE_CREATE makes a store where there is none; the others fail with JC_E_INPUT. */
JC_MUST_USE enum jc_status jc_store_open(const char *dir, enum jc_store_mode mode,
                                         struct jc_store **out, struct jc_error *err);

bool jc_is_snapshot(const char *dir);

/* Fails with JC_E_READ_ONLY if the folder is a snapshot, as opening it for writing does. */
JC_MUST_USE enum jc_status jc_refuse_snapshot(const char *dir, struct jc_error *err);

/* Accepts NULL. Views outlive the store. */
void jc_store_close(struct jc_store *store);

/* Catches up with what any process has committed, and pins a view of that for the caller. */
JC_MUST_USE enum jc_status jc_store_view(struct jc_store *store, struct jc_view **view,
                                         struct jc_error *err);

/* The same, with the head that the view came from. */
JC_MUST_USE enum jc_status jc_store_current(struct jc_store *store, struct jc_view **view,
                                            struct jc_head *head, struct jc_error *err);

#endif
