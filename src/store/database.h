/* One sorted table in an LMDB file. All of LMDB is behind this file.
 *
 * A process opens a file only once; any of its threads may then use it. */
#ifndef JC_STORE_DATABASE_H
#define JC_STORE_DATABASE_H

#include "base/file.h"

struct jc_database {
    char path[PATH_MAX];

    /* The rest is private. */
    struct MDB_env *env;
    unsigned table;
};

/* Opening for writing creates the file if need be. Fails with JC_E_NOT_FOUND if there is none to
 * read. Close the database whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_database_open(struct jc_database *database, const char *dir,
                                            const char *name, bool writable, struct jc_error *err);
void jc_database_close(struct jc_database *database);

void jc_database_delete(const char *dir, const char *name);

/* A killed process leaves its reader behind, which keeps freed pages from being used again. */
void jc_database_bury_readers(const struct jc_database *database);

/* The table within one transaction. One writes at a time, across all processes, and stays on its
 * thread. One that reads must be brief: while it lasts, freed pages cannot be used again. */
struct jc_rows {
    const struct jc_database *database;
    struct MDB_txn *handle;
};

JC_MUST_USE enum jc_status jc_rows_begin(struct jc_rows *rows, const struct jc_database *database,
                                         bool writes, struct jc_error *err);

/* Durable on success. Either way the transaction is over. */
JC_MUST_USE enum jc_status jc_rows_commit(struct jc_rows *rows, struct jc_error *err);

/* Discards what was not committed. Accepts a transaction that is over, or failed to begin. */
void jc_rows_end(struct jc_rows *rows);

/* A key or a value. What is read has no alignment, and lasts until the next write or the end. */
struct jc_datum {
    const void *bytes;
    size_t size;
};

#define JC_DATUM(object) ((struct jc_datum){&(object), sizeof(object)})

/* The value's bytes are NULL if there is no such key. */
JC_MUST_USE enum jc_status jc_rows_get(const struct jc_rows *rows, struct jc_datum key,
                                       struct jc_datum *value, struct jc_error *err);

/* Moves *key on to the first that is no smaller, bytewise. If there is none, its size becomes 0. */
JC_MUST_USE enum jc_status jc_rows_seek(const struct jc_rows *rows, struct jc_datum *key,
                                        struct jc_datum *value, struct jc_error *err);

/* Shows `visit` each row from that key on, in order, until it fails. It must write nothing. */
typedef enum jc_status jc_row_visitor(void *context, struct jc_datum key, struct jc_datum value,
                                      struct jc_error *err);
JC_MUST_USE enum jc_status jc_rows_each(const struct jc_rows *rows, struct jc_datum from,
                                        jc_row_visitor *visit, void *context, struct jc_error *err);

/* Its size is 0 if there are no rows. */
JC_MUST_USE enum jc_status jc_rows_last_key(const struct jc_rows *rows, struct jc_datum *key,
                                            struct jc_error *err);

JC_MUST_USE enum jc_status jc_rows_put(struct jc_rows *rows, struct jc_datum key,
                                       struct jc_datum value, struct jc_error *err);

/* For a key that is larger than all others. It leaves pages full. */
JC_MUST_USE enum jc_status jc_rows_append(struct jc_rows *rows, struct jc_datum key,
                                          struct jc_datum value, struct jc_error *err);

/* Accepts a key that is not there. */
JC_MUST_USE enum jc_status jc_rows_remove(struct jc_rows *rows, struct jc_datum key,
                                          struct jc_error *err);
JC_MUST_USE enum jc_status jc_rows_clear(struct jc_rows *rows, struct jc_error *err);

/* The share of the largest possible file that the rows take up; 0 only if there are none. */
double jc_rows_fullness(const struct jc_rows *rows);

#endif
