#include "support/saboteur.h"

#include <errno.h>
#include <fcntl.h>
#include <lmdb.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "support/power.h"

size_t saboteur_map_bytes;

static struct sabotage plan;
static atomic_uint calls;

void saboteur_arm(struct sabotage next)
{
    calls = 0;
    plan = next;
}

bool saboteur_disarm(void)
{
    plan.kinds = 0;
    return calls >= plan.nth;
}

static bool strikes(enum call_kind kind, int cause)
{
    if ((plan.kinds & kind) == 0)
        return false;
    const unsigned call = ++calls;
    if (call < plan.nth || (call > plan.nth && !plan.lasting))
        return false;
    if (plan.instead != NULL) {
        plan.kinds = 0;
        plan.instead();
        return false;
    }
    errno = cause;
    return true;
}

/* The linker chooses these names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-parentheses) */

#define DECLARE(type, name, parameters) \
    type __real_##name parameters;      \
    type __wrap_##name parameters;      \
    type __wrap_##name parameters

#define WRAP(type, name, parameters, arguments, kind, cause, failure)    \
    DECLARE(type, name, parameters)                                      \
    {                                                                    \
        return strikes(kind, cause) ? failure : __real_##name arguments; \
    }

#define ALLOCATES(name, ...) WRAP(void *, name, __VA_ARGS__, CALLS_ALLOCATING, ENOMEM, NULL)
#define WRITES(type, name, ...) WRAP(type, name, __VA_ARGS__, CALLS_WRITING, ENOSPC, -1)
#define LMDB(name, ...) WRAP(int, name, __VA_ARGS__, CALLS_TO_LMDB, EIO, EIO)

/* clang-format off */
ALLOCATES(malloc, (size_t size), (size))
ALLOCATES(calloc, (size_t count, size_t size), (count, size))
ALLOCATES(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
ALLOCATES(realloc, (void *old, size_t size), (old, size))
ALLOCATES(reallocarray, (void *old, size_t count, size_t size), (old, count, size))
ALLOCATES(strdup, (const char *text), (text))

WRITES(ssize_t, write, (int fd, const void *bytes, size_t size), (fd, bytes, size))
WRITES(ssize_t, writev, (int fd, const struct iovec *parts, int count), (fd, parts, count))
WRITES(int, ftruncate, (int fd, off_t size), (fd, size))
WRITES(int, mkdir, (const char *path, mode_t mode), (path, mode))
WRITES(int, rename, (const char *from, const char *to), (from, to))
WRITES(int, unlinkat, (int dir, const char *name, int flags), (dir, name, flags))
WRITES(int, linkat, (int from_dir, const char *from, int to_dir, const char *to, int flags),
       (from_dir, from, to_dir, to, flags))

LMDB(mdb_env_create, (MDB_env **env), (env))
LMDB(mdb_env_open, (MDB_env *env, const char *path, unsigned flags, mdb_mode_t mode),
     (env, path, flags, mode))
LMDB(mdb_txn_begin, (MDB_env *env, MDB_txn *parent, unsigned flags, MDB_txn **txn),
     (env, parent, flags, txn))
LMDB(mdb_dbi_open, (MDB_txn *txn, const char *name, unsigned flags, MDB_dbi *dbi),
     (txn, name, flags, dbi))
LMDB(mdb_get, (MDB_txn *txn, MDB_dbi dbi, MDB_val *key, MDB_val *value), (txn, dbi, key, value))
LMDB(mdb_put, (MDB_txn *txn, MDB_dbi dbi, MDB_val *key, MDB_val *value, unsigned flags),
     (txn, dbi, key, value, flags))
LMDB(mdb_del, (MDB_txn *txn, MDB_dbi dbi, MDB_val *key, MDB_val *value), (txn, dbi, key, value))
LMDB(mdb_drop, (MDB_txn *txn, MDB_dbi dbi, int wholly), (txn, dbi, wholly))
LMDB(mdb_cursor_open, (MDB_txn *txn, MDB_dbi dbi, MDB_cursor **cursor), (txn, dbi, cursor))
LMDB(mdb_cursor_get, (MDB_cursor *cursor, MDB_val *key, MDB_val *value, MDB_cursor_op op),
     (cursor, key, value, op))

WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int fd, off_t offset),
     (at, size, access, flags, fd, offset), CALLS_OPENING, ENOMEM, MAP_FAILED)

DECLARE(int, open, (const char *path, int flags, ...))
{
    va_list rest;

    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (strikes(creates ? CALLS_WRITING : CALLS_OPENING, creates ? ENOSPC : EMFILE))
        return -1;
    return __real_open(path, flags, mode);
}

/* A commit takes effect in this call, so the moment after it is a place to die too. */
DECLARE(ssize_t, pwrite, (int fd, const void *bytes, size_t size, off_t offset))
{
    if (strikes(CALLS_WRITING, ENOSPC))
        return -1;
    const ssize_t written = __real_pwrite(fd, bytes, size, offset);
    if (fcntl(fd, F_GETFL) & O_DSYNC) {
        power_synced_part(fd, (size_t)offset, size);
        if (plan.instead != NULL)
            strikes(CALLS_WRITING, 0);
    }
    return written;
}

DECLARE(int, fsync, (int fd))
{
    if (strikes(CALLS_WRITING, EIO))
        return -1;
    power_synced(fd);
    return 0;
}

DECLARE(int, fdatasync, (int fd))
{
    return __wrap_fsync(fd);
}

/* Even a commit that fails ends its transaction. */
DECLARE(int, mdb_txn_commit, (MDB_txn *txn))
{
    if (!strikes(CALLS_TO_LMDB, EIO))
        return __real_mdb_txn_commit(txn);
    mdb_txn_abort(txn);
    return EIO;
}

DECLARE(int, mdb_env_set_mapsize, (MDB_env *env, size_t size))
{
    return __real_mdb_env_set_mapsize(env, saboteur_map_bytes != 0 ? saboteur_map_bytes : size);
}

/* Thousands of faults would bury the tests' own output. */
DECLARE(void, jc_log, (int level, const char *format, ...))
{
    (void)level, (void)format;
}
/* clang-format on */

/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-parentheses) */
