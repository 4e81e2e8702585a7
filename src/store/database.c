#include "store/database.h"

#include <errno.h>
#include <lmdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define LOCK_SUFFIX "-lock"

/* Address space, reserved once: resizing would pull the map from under readers. Where that space is
 * limited, most of it is for the index. */
static const size_t MAP_MOST_BYTES = (size_t)32 << 30, MAP_SHARE = 8;

enum { READERS_MAX = 1024, NO_ROOM_BYTES = 1 << 20 };

void jc_database_bury_readers(const struct jc_database *database)
{
    mdb_reader_check(database->env, NULL);
}

/* LMDB reports a write that was cut short as EIO. */
static bool is_out_of_room(const struct jc_database *database)
{
    struct statvfs disk;
    struct rlimit limit;
    struct stat file;

    return (statvfs(database->path, &disk) == 0 && disk.f_bavail * disk.f_frsize < NO_ROOM_BYTES) ||
           (getrlimit(RLIMIT_FSIZE, &limit) == 0 && stat(database->path, &file) == 0 &&
            (rlim_t)file.st_size >= limit.rlim_cur);
}

static enum jc_status checked(const struct jc_database *database, const char *operation, int code,
                              struct jc_error *err)
{
    if (code == MDB_SUCCESS)
        return JC_OK;
    if (code > 0) {
        errno = code == EIO && is_out_of_room(database) ? ENOSPC : code;
        return jc_fail_errno(err, operation, database->path);
    }
    jc_error_set(err, "%s %s: %s", operation, database->path, mdb_strerror(code));
    switch (code) {
    case MDB_MAP_FULL:
        jc_database_bury_readers(database); /* A dead reader may be what holds the pages. */
        return JC_E_DISK_FULL;
    case MDB_READERS_FULL:
        jc_database_bury_readers(database);
        return JC_E_BUSY;
    default:
        return JC_E_CORRUPT;
    }
}

/* LMDB would write a new file's first pages in place, and no one could open half of them. */
static enum jc_status create_file(const struct jc_database *database, const char *dir,
                                  struct jc_error *err)
{
    char path[JC_DRAFT_PATH_BUFFER];
    struct jc_draft draft;
    MDB_env *env = NULL;

    JC_TRY(jc_draft_open_shared(&draft, dir, path, err));
    int code = mdb_env_create(&env);
    if (code == MDB_SUCCESS)
        code = mdb_env_open(env, path, MDB_NOSUBDIR | MDB_NOLOCK, 0);
    mdb_env_close(env);

    enum jc_status status = checked(database, "create", code, err);
    if (status == JC_OK)
        status = jc_draft_publish(&draft, strrchr(database->path, '/') + 1, err);
    jc_draft_close(&draft);
    return status;
}

/* LMDB would take an empty file for a new one, and the index would then be swept away. */
static enum jc_status ensure_file(const struct jc_database *database, const char *dir,
                                  bool writable, struct jc_error *err)
{
    struct stat facts;

    if (stat(database->path, &facts) == 0)
        return facts.st_size > 0
                   ? JC_OK
                   : jc_fail(err, JC_E_CORRUPT, "%s is damaged: it is empty", database->path);
    if (errno != ENOENT)
        return jc_fail_errno(err, "open", database->path);
    return writable ? create_file(database, dir, err)
                    : jc_fail(err, JC_E_NOT_FOUND, "%s is missing", database->path);
}

/* LMDB does not say which of its two files it was refused, and even a reader writes the second. */
static enum jc_status open_files(const struct jc_database *database, bool writable,
                                 struct jc_error *err)
{
    const unsigned flags = MDB_NOSUBDIR | MDB_NOTLS | (writable ? 0 : MDB_RDONLY);
    const int code = mdb_env_open(database->env, database->path, flags, 0666);
    char lock[sizeof database->path + sizeof LOCK_SUFFIX];

    if (code != EACCES || euidaccess(database->path, writable ? R_OK | W_OK : R_OK) != 0)
        return checked(database, "open", code, err);
    snprintf(lock, sizeof lock, "%s" LOCK_SUFFIX, database->path);
    errno = code;
    return jc_fail_errno(err, "write", lock);
}

/* A file that grew under a looser limit still gets room to be written. */
static size_t map_bytes(const struct jc_database *database)
{
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    struct stat file = {0};

    getrlimit(RLIMIT_AS, &limit);
    stat(database->path, &file);

    const size_t bytes = JC_MAX(limit.rlim_cur / MAP_SHARE, (size_t)file.st_size / 2 * 3);
    return JC_MIN(bytes, MAP_MOST_BYTES) >> 20 << 20;
}

static enum jc_status open_env(struct jc_database *database, bool writable, struct jc_error *err)
{
    MDB_txn *txn;

    JC_TRY(checked(database, "open", mdb_env_create(&database->env), err));
    JC_TRY(checked(database, "open", mdb_env_set_mapsize(database->env, map_bytes(database)), err));
    JC_TRY(checked(database, "open", mdb_env_set_maxreaders(database->env, READERS_MAX), err));
    JC_TRY(open_files(database, writable, err));
    jc_database_bury_readers(database);

    JC_TRY(checked(database, "open", mdb_txn_begin(database->env, NULL, MDB_RDONLY, &txn), err));
    const int code = mdb_dbi_open(txn, NULL, 0, &database->table);
    mdb_txn_abort(txn);
    return checked(database, "open", code, err);
}

enum jc_status jc_database_open(struct jc_database *database, const char *dir, const char *name,
                                bool writable, struct jc_error *err)
{
    database->env = NULL;
    JC_TRY(jc_path_join(database->path, dir, name, err));
    JC_TRY(ensure_file(database, dir, writable, err));
    return open_env(database, writable, err);
}

void jc_database_close(struct jc_database *database)
{
    mdb_env_close(database->env);
    database->env = NULL;
}

void jc_database_delete(const char *dir, const char *name)
{
    char path[PATH_MAX];

    if (snprintf(path, sizeof path, "%s/%s", dir, name) < PATH_MAX)
        unlink(path);
    if (snprintf(path, sizeof path, "%s/%s" LOCK_SUFFIX, dir, name) < PATH_MAX)
        unlink(path);
}

enum jc_status jc_rows_begin(struct jc_rows *rows, const struct jc_database *database, bool writes,
                             struct jc_error *err)
{
    *rows = (struct jc_rows){database, NULL};
    return checked(database, "use",
                   mdb_txn_begin(database->env, NULL, writes ? 0 : MDB_RDONLY, &rows->handle), err);
}

enum jc_status jc_rows_commit(struct jc_rows *rows, struct jc_error *err)
{
    const int code = mdb_txn_commit(rows->handle);

    rows->handle = NULL; /* Freed even by a commit that fails. */
    return checked(rows->database, "commit", code, err);
}

void jc_rows_end(struct jc_rows *rows)
{
    if (rows->handle != NULL)
        mdb_txn_abort(rows->handle);
    rows->handle = NULL;
}

#define VAL(datum) (&(MDB_val){(datum).size, (void *)(datum).bytes})

/* A key that is not there is an answer, and no failure. */
static enum jc_status checked_search(const struct jc_rows *rows, const char *operation, int code,
                                     struct jc_error *err)
{
    return code == MDB_NOTFOUND ? JC_OK : checked(rows->database, operation, code, err);
}

static struct jc_datum datum_found(int code, MDB_val found)
{
    return code == MDB_SUCCESS ? (struct jc_datum){found.mv_data, found.mv_size}
                               : (struct jc_datum){NULL, 0};
}

enum jc_status jc_rows_get(const struct jc_rows *rows, struct jc_datum key, struct jc_datum *value,
                           struct jc_error *err)
{
    MDB_val found = {0};
    const int code = mdb_get(rows->handle, rows->database->table, VAL(key), &found);

    *value = datum_found(code, found);
    return checked_search(rows, "read", code, err);
}

static enum jc_status find(const struct jc_rows *rows, MDB_cursor_op how, struct jc_datum *key,
                           struct jc_datum *value, struct jc_error *err)
{
    MDB_val *at = VAL(*key), found = {0};
    MDB_cursor *cursor;

    int code = mdb_cursor_open(rows->handle, rows->database->table, &cursor);
    if (code == MDB_SUCCESS) {
        code = mdb_cursor_get(cursor, at, &found, how);
        mdb_cursor_close(cursor);
    }
    *key = datum_found(code, *at);
    *value = datum_found(code, found);
    return checked_search(rows, "read", code, err);
}

enum jc_status jc_rows_seek(const struct jc_rows *rows, struct jc_datum *key,
                            struct jc_datum *value, struct jc_error *err)
{
    return find(rows, MDB_SET_RANGE, key, value, err);
}

enum jc_status jc_rows_last_key(const struct jc_rows *rows, struct jc_datum *key,
                                struct jc_error *err)
{
    *key = (struct jc_datum){0};
    return find(rows, MDB_LAST, key, &(struct jc_datum){0}, err);
}

enum jc_status jc_rows_each(const struct jc_rows *rows, struct jc_datum from, jc_row_visitor *visit,
                            void *context, struct jc_error *err)
{
    MDB_val *key = VAL(from), value;
    enum jc_status status = JC_OK;
    MDB_cursor *cursor;

    JC_TRY(checked(rows->database, "read",
                   mdb_cursor_open(rows->handle, rows->database->table, &cursor), err));
    int code = mdb_cursor_get(cursor, key, &value, MDB_SET_RANGE);
    while (code == MDB_SUCCESS && status == JC_OK) {
        status = visit(context, datum_found(code, *key), datum_found(code, value), err);
        code = mdb_cursor_get(cursor, key, &value, MDB_NEXT);
    }
    mdb_cursor_close(cursor);
    return status != JC_OK ? status : checked_search(rows, "read", code, err);
}

static enum jc_status put(struct jc_rows *rows, struct jc_datum key, struct jc_datum value,
                          unsigned flags, struct jc_error *err)
{
    return checked(rows->database, "write",
                   mdb_put(rows->handle, rows->database->table, VAL(key), VAL(value), flags), err);
}

enum jc_status jc_rows_put(struct jc_rows *rows, struct jc_datum key, struct jc_datum value,
                           struct jc_error *err)
{
    return put(rows, key, value, 0, err);
}

enum jc_status jc_rows_append(struct jc_rows *rows, struct jc_datum key, struct jc_datum value,
                              struct jc_error *err)
{
    return put(rows, key, value, MDB_APPEND, err);
}

enum jc_status jc_rows_remove(struct jc_rows *rows, struct jc_datum key, struct jc_error *err)
{
    return checked_search(rows, "delete from",
                          mdb_del(rows->handle, rows->database->table, VAL(key), NULL), err);
}

enum jc_status jc_rows_clear(struct jc_rows *rows, struct jc_error *err)
{
    return checked(rows->database, "empty", mdb_drop(rows->handle, rows->database->table, 0), err);
}

double jc_rows_fullness(const struct jc_rows *rows)
{
    MDB_envinfo map;
    MDB_stat tree;

    if (mdb_env_info(rows->database->env, &map) != MDB_SUCCESS ||
        mdb_stat(rows->handle, rows->database->table, &tree) != MDB_SUCCESS)
        return 1;
    return (double)((tree.ms_branch_pages + tree.ms_leaf_pages) * tree.ms_psize) /
           (double)map.me_mapsize;
}
