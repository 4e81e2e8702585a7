#include "store/changelog.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <lmdb.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "index/root.h"

/* Address space, reserved once: resizing would pull the map from under readers. */
#define MAP_BYTES ((size_t)32 << 30)

#define LOG_NAME "changes.mdb"

/* Deleting needs free pages too, so appending stops well short of the map's end. */
static const double CROWDED = 0.25, FULL = 0.5;

/* Keys are big-endian cursor numbers, from 1. */
enum { HEAD_KEY = 0, READERS_MAX = 1024, TRIM_MAX = 1000000, SEAL_BYTES = 4 };
enum { NO_ROOM_BYTES = 1 << 20 };

_Static_assert(sizeof(struct jc_head) == 80, "the head's layout");

struct entry {
    uint32_t checksum; /* See jc_seal(). */
    uint32_t written_s;
    uint8_t delta[JC_DELTA_PACKED_MAX]; /* Stored only as far as it is used. */
};

/* Notes sort between the head and the first change, so that changes can be appended. */
struct note_key {
    uint64_t head_key, key;
};

struct jc_changelog {
    MDB_env *env;
    MDB_dbi dbi;
    char path[PATH_MAX];
};

/* LMDB reports a write that was cut short as EIO. */
static bool is_out_of_room(const struct jc_changelog *log)
{
    struct statvfs disk;
    struct rlimit limit;
    struct stat file;

    return (statvfs(log->path, &disk) == 0 && disk.f_bavail * disk.f_frsize < NO_ROOM_BYTES) ||
           (getrlimit(RLIMIT_FSIZE, &limit) == 0 && stat(log->path, &file) == 0 &&
            (rlim_t)file.st_size >= limit.rlim_cur);
}

static enum jc_status checked(const struct jc_changelog *log, const char *operation, int code,
                              struct jc_error *err)
{
    if (code == MDB_SUCCESS)
        return JC_OK;
    if (code > 0) {
        errno = code == EIO && is_out_of_room(log) ? ENOSPC : code;
        return jc_fail_errno(err, operation, log->path);
    }
    jc_error_set(err, "%s %s: %s", operation, log->path, mdb_strerror(code));
    switch (code) {
    case MDB_MAP_FULL:
        mdb_reader_check(log->env, NULL); /* A dead reader may be what holds the pages. */
        return JC_E_DISK_FULL;
    case MDB_READERS_FULL:
        mdb_reader_check(log->env, NULL);
        return JC_E_BUSY;
    default:
        return JC_E_CORRUPT;
    }
}

static int get(const struct jc_txn *txn, uint64_t number, MDB_val *value)
{
    uint64_t key = htobe64(number);

    return mdb_get(txn->handle, txn->log->dbi, &(MDB_val){sizeof key, &key}, value);
}

static enum jc_status put_sealed(const struct jc_txn *txn, uint64_t number, void *block,
                                 size_t size, struct jc_error *err)
{
    uint64_t key = htobe64(number);

    jc_seal(block, size);
    return checked(txn->log, "write",
                   mdb_put(txn->handle, txn->log->dbi, &(MDB_val){sizeof key, &key},
                           &(MDB_val){size, block}, number == HEAD_KEY ? 0 : MDB_APPEND),
                   err);
}

/* A log that was created but never written has the head of an empty store, with no history. */
static enum jc_status read_head(struct jc_txn *txn, struct jc_error *err)
{
    struct jc_head *head = &txn->head;
    MDB_stat tree;
    MDB_val value;

    *head = (struct jc_head){.format = JC_FORMAT, .keep_s = JC_KEEP_CHANGES_S};
    const int code = get(txn, HEAD_KEY, &value);
    if (code == MDB_NOTFOUND && mdb_stat(txn->handle, txn->log->dbi, &tree) == MDB_SUCCESS &&
        tree.ms_entries == 0)
        return JC_OK;
    JC_TRY(checked(txn->log, "read", code, err));

    const bool sealed = jc_is_sealed(value.mv_data, value.mv_size);
    memcpy(head, value.mv_data, JC_MIN(value.mv_size, sizeof *head));
    if (sealed && head->format != JC_FORMAT)
        return jc_fail(err, JC_E_INPUT,
                       "%s has format %u, and this jetcone reads only format %d: upgrade jetcone",
                       txn->log->path, head->format, JC_FORMAT);
    if (!sealed || value.mv_size != sizeof *head)
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged in its head record", txn->log->path);
    return JC_OK;
}

enum jc_status jc_txn_begin(const struct jc_changelog *log, bool writes, struct jc_txn *txn,
                            struct jc_error *err)
{
    *txn = (struct jc_txn){.log = log};
    JC_TRY(checked(log, "use", mdb_txn_begin(log->env, NULL, writes ? 0 : MDB_RDONLY, &txn->handle),
                   err));

    const enum jc_status status = read_head(txn, err);
    if (status != JC_OK)
        jc_txn_end(txn);
    return status;
}

enum jc_status jc_txn_commit(struct jc_txn *txn, struct jc_error *err)
{
    enum jc_status status = put_sealed(txn, HEAD_KEY, &txn->head, sizeof txn->head, err);

    if (status == JC_OK) {
        status = checked(txn->log, "commit", mdb_txn_commit(txn->handle), err);
        txn->handle = NULL; /* Freed even by a commit that fails. */
    }
    jc_txn_end(txn);
    return status;
}

void jc_txn_end(struct jc_txn *txn)
{
    if (txn->handle != NULL)
        mdb_txn_abort(txn->handle);
    txn->handle = NULL;
}

static enum jc_status read_entry(const struct jc_txn *txn, uint64_t number, struct jc_delta *delta,
                                 uint32_t *written_s, struct jc_error *err)
{
    const size_t head_size = offsetof(struct entry, delta);
    MDB_val value;

    const int code = get(txn, number, &value);
    if (code != MDB_NOTFOUND)
        JC_TRY(checked(txn->log, "read", code, err));

    const uint8_t *bytes = value.mv_data;
    if (code == MDB_NOTFOUND || value.mv_size < head_size || !jc_is_sealed(bytes, value.mv_size) ||
        !jc_delta_unpack(bytes + head_size, value.mv_size - head_size, delta))
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged in change %" PRIu64, txn->log->path,
                       number);
    memcpy(written_s, bytes + offsetof(struct entry, written_s), sizeof *written_s);
    return JC_OK;
}

enum jc_status jc_txn_get(const struct jc_txn *txn, uint64_t number, struct jc_delta *delta,
                          struct jc_error *err)
{
    return read_entry(txn, number, delta, &(uint32_t){0}, err);
}

enum jc_status jc_txn_read(const struct jc_txn *txn, uint64_t after, struct jc_batch *deltas,
                           struct jc_error *err)
{
    struct jc_delta delta;

    for (uint64_t number = after + 1; number <= txn->head.latest; number++) {
        JC_TRY(jc_txn_get(txn, number, &delta, err));
        JC_TRY(jc_deltas_add(deltas, &delta, err));
    }
    return JC_OK;
}

/* The share of the map that the records take up. */
static double fullness(const struct jc_txn *txn)
{
    MDB_envinfo map;
    MDB_stat tree;

    if (mdb_env_info(txn->log->env, &map) != MDB_SUCCESS ||
        mdb_stat(txn->handle, txn->log->dbi, &tree) != MDB_SUCCESS)
        return 0;
    return (double)((tree.ms_branch_pages + tree.ms_leaf_pages) * tree.ms_psize) /
           (double)map.me_mapsize;
}

bool jc_txn_is_crowded(const struct jc_txn *txn)
{
    return fullness(txn) > CROWDED;
}

enum jc_status jc_head_check_writable(const struct jc_head *head, struct jc_error *err)
{
    if (head->origin != JC_ORIGIN_REPLICA)
        return JC_OK;
    return jc_fail(err, JC_E_READ_ONLY,
                   "the store is a replica: make the change on its primary, or first serve it "
                   "without --replica-of");
}

static enum jc_status draw_history(struct jc_txn *txn, struct jc_error *err)
{
    struct jc_head *head = &txn->head;

    JC_TRY(jc_head_check_writable(head, err));
    for (const uint32_t old = head->history; head->history == old || head->history == 0;)
        if (getrandom(&head->history, sizeof head->history, 0) != sizeof head->history)
            return jc_fail_errno(err, "draw a history for", txn->log->path);
    head->origin = JC_ORIGIN_OWN;
    return JC_OK;
}

enum jc_status jc_txn_append(struct jc_txn *txn, const struct jc_delta *delta, struct jc_error *err)
{
    struct entry entry;

    if (fullness(txn) > FULL)
        return jc_fail(err, JC_E_DISK_FULL, "%s is full until a compaction trims it",
                       txn->log->path);
    if (txn->head.origin != JC_ORIGIN_OWN && !txn->copies)
        JC_TRY(draw_history(txn, err));
    entry.written_s = (uint32_t)jc_wall_s();
    return put_sealed(txn, ++txn->head.latest, &entry,
                      offsetof(struct entry, delta) + jc_delta_pack(delta, entry.delta), err);
}

/* A note only spares the operator some trouble, so a damaged one counts as none. */
enum jc_status jc_txn_get_note(const struct jc_txn *txn, uint64_t key, void *bytes, size_t room,
                               size_t *size, struct jc_error *err)
{
    struct note_key name = {HEAD_KEY, htobe64(key)};
    MDB_val value;

    *size = 0;
    const int code = mdb_get(txn->handle, txn->log->dbi, &(MDB_val){sizeof name, &name}, &value);
    if (code != MDB_SUCCESS)
        return code == MDB_NOTFOUND ? JC_OK : checked(txn->log, "read", code, err);
    if (value.mv_size <= SEAL_BYTES + room && jc_is_sealed(value.mv_data, value.mv_size)) {
        *size = value.mv_size - SEAL_BYTES;
        memcpy(bytes, (const uint8_t *)value.mv_data + SEAL_BYTES, *size);
    }
    return JC_OK;
}

enum jc_status jc_txn_put_note(struct jc_txn *txn, uint64_t key, const void *bytes, size_t size,
                               struct jc_error *err)
{
    struct note_key name = {HEAD_KEY, htobe64(key)};
    MDB_val at = {sizeof name, &name}, value = {SEAL_BYTES + size, NULL};

    if (size == 0) {
        const int code = mdb_del(txn->handle, txn->log->dbi, &at, NULL);

        return code == MDB_NOTFOUND ? JC_OK : checked(txn->log, "write", code, err);
    }
    JC_TRY(checked(txn->log, "write", mdb_put(txn->handle, txn->log->dbi, &at, &value, MDB_RESERVE),
                   err));
    memcpy((uint8_t *)value.mv_data + SEAL_BYTES, bytes, size);
    jc_seal(value.mv_data, value.mv_size);
    return JC_OK;
}

static int copy_notes(const struct jc_txn *txn, struct jc_batch *notes)
{
    struct note_key name = {HEAD_KEY, 0};
    MDB_val at = {sizeof name, &name}, value;
    MDB_cursor *cursor;

    int code = mdb_cursor_open(txn->handle, txn->log->dbi, &cursor);
    if (code != MDB_SUCCESS)
        return code;
    code = mdb_cursor_get(cursor, &at, &value, MDB_SET_RANGE);
    while (code == MDB_SUCCESS && at.mv_size == sizeof name) {
        memcpy(&name, at.mv_data, sizeof name);
        code = jc_batch_add(notes, name.key, value.mv_data, value.mv_size)
                   ? mdb_cursor_get(cursor, &at, &value, MDB_NEXT)
                   : ENOMEM;
    }
    mdb_cursor_close(cursor);
    return code == MDB_NOTFOUND ? MDB_SUCCESS : code;
}

enum jc_status jc_txn_check_notes(const struct jc_txn *txn, struct jc_error *err)
{
    struct jc_batch notes = {0};

    enum jc_status status = checked(txn->log, "read", copy_notes(txn, &notes), err);
    for (size_t i = 0; status == JC_OK && i < notes.entries.count; i++) {
        const struct jc_record note = jc_batch_record(&notes, i);

        if (jc_is_sealed(note.bytes, note.size))
            continue;
        if (note.key == JC_NOTE_OUTAGES)
            status =
                jc_fail(err, JC_E_CORRUPT, "%s is damaged in its list of gaps", txn->log->path);
        else
            status =
                jc_fail(err, JC_E_CORRUPT, "%s is damaged in the undo record of system %" PRIu64,
                        txn->log->path, be64toh(note.key));
    }
    jc_batch_release(&notes);
    return status;
}

static int drop_all_but_notes(const struct jc_txn *txn)
{
    struct jc_batch notes = {0};

    int code = copy_notes(txn, &notes);
    if (code == MDB_SUCCESS)
        code = mdb_drop(txn->handle, txn->log->dbi, 0);
    for (size_t i = 0; code == MDB_SUCCESS && i < notes.entries.count; i++) {
        const struct jc_record note = jc_batch_record(&notes, i);
        struct note_key name = {HEAD_KEY, note.key};

        code = mdb_put(txn->handle, txn->log->dbi, &(MDB_val){sizeof name, &name},
                       &(MDB_val){note.size, (void *)note.bytes}, MDB_APPEND);
    }
    jc_batch_release(&notes);
    return code;
}

enum jc_status jc_txn_trim(struct jc_txn *txn, struct jc_error *err)
{
    const int64_t horizon_s = jc_wall_s() - txn->head.keep_s;
    const uint64_t last = JC_MIN(txn->head.covered, txn->head.oldest + TRIM_MAX);

    /* A killed process leaves its reader behind, which would keep these pages from reuse. */
    mdb_reader_check(txn->log->env, NULL);

    for (; txn->head.oldest < last; txn->head.oldest++) {
        uint64_t key = htobe64(txn->head.oldest + 1);
        struct jc_delta delta;
        uint32_t written_s;

        /* A damaged change that the generation covers is of no more use to anyone. */
        if (read_entry(txn, txn->head.oldest + 1, &delta, &written_s, err) == JC_OK &&
            written_s >= horizon_s && !jc_txn_is_crowded(txn))
            break;
        JC_TRY(checked(txn->log, "trim",
                       mdb_del(txn->handle, txn->log->dbi, &(MDB_val){sizeof key, &key}, NULL),
                       err));
    }
    return JC_OK;
}

enum jc_status jc_txn_start_history(struct jc_txn *txn, struct jc_error *err)
{
    struct jc_head *head = &txn->head;

    JC_TRY(draw_history(txn, err));
    head->oldest = head->covered = head->latest;
    return checked(txn->log, "empty", drop_all_but_notes(txn), err);
}

enum jc_status jc_txn_adopt_history(struct jc_txn *txn, uint32_t history, uint64_t number,
                                    enum jc_origin origin, struct jc_error *err)
{
    txn->head.history = history;
    txn->head.origin = (uint16_t)origin;
    txn->head.oldest = txn->head.covered = txn->head.latest = number;
    return checked(txn->log, "empty", mdb_drop(txn->handle, txn->log->dbi, 0), err);
}

/* LMDB would write a new file's first pages in place, and no one could open half of them. */
static enum jc_status create_file(const struct jc_changelog *log, const char *dir,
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

    enum jc_status status = checked(log, "create", code, err);
    if (status == JC_OK)
        status = jc_draft_publish(&draft, strrchr(log->path, '/') + 1, err);
    jc_draft_close(&draft);
    return status;
}

/* LMDB would take an empty file for a new one, and the index would then be swept away. */
static enum jc_status ensure_file(const struct jc_changelog *log, const char *dir, bool writable,
                                  struct jc_error *err)
{
    struct stat facts;

    if (stat(log->path, &facts) == 0)
        return facts.st_size > 0
                   ? JC_OK
                   : jc_fail(err, JC_E_CORRUPT, "%s is damaged: it is empty", log->path);
    if (errno != ENOENT)
        return jc_fail_errno(err, "open", log->path);
    return writable ? create_file(log, dir, err)
                    : jc_fail(err, JC_E_NOT_FOUND, "%s is missing", log->path);
}

static enum jc_status open_env(struct jc_changelog *log, bool writable, struct jc_error *err)
{
    const unsigned flags = MDB_NOSUBDIR | MDB_NOTLS | (writable ? 0 : MDB_RDONLY);
    MDB_txn *txn;

    JC_TRY(checked(log, "open", mdb_env_create(&log->env), err));
    JC_TRY(checked(log, "open", mdb_env_set_mapsize(log->env, MAP_BYTES), err));
    JC_TRY(checked(log, "open", mdb_env_set_maxreaders(log->env, READERS_MAX), err));
    JC_TRY(checked(log, "open", mdb_env_open(log->env, log->path, flags, 0666), err));
    mdb_reader_check(log->env, NULL);

    JC_TRY(checked(log, "open", mdb_txn_begin(log->env, NULL, MDB_RDONLY, &txn), err));
    const int code = mdb_dbi_open(txn, NULL, 0, &log->dbi);
    mdb_txn_abort(txn);
    return checked(log, "open", code, err);
}

static enum jc_status ensure_history(const struct jc_changelog *log, const char *dir, bool *created,
                                     struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(log, true, &txn, err));
    *created = txn.head.history == 0;

    enum jc_status status = *created ? jc_dir_sync(dir, err) : JC_OK;
    if (status == JC_OK && *created)
        status = jc_txn_start_history(&txn, err);
    if (status == JC_OK && *created)
        status = jc_txn_commit(&txn, err);
    jc_txn_end(&txn);
    return status;
}

enum jc_status jc_changelog_open(const char *dir, bool writable, struct jc_changelog **out,
                                 bool *created, struct jc_error *err)
{
    struct jc_changelog *log = calloc(1, sizeof *log);

    *out = NULL;
    *created = false;
    if (log == NULL)
        return jc_fail_nomem(err);

    enum jc_status status = jc_path_join(log->path, dir, LOG_NAME, err);
    if (status == JC_OK)
        status = ensure_file(log, dir, writable, err);
    if (status == JC_OK)
        status = open_env(log, writable, err);
    if (status == JC_OK && writable)
        status = ensure_history(log, dir, created, err);
    if (status == JC_OK)
        *out = log;
    else
        jc_changelog_close(log);
    return status;
}

void jc_changelog_close(struct jc_changelog *log)
{
    if (log != NULL && log->env != NULL)
        mdb_env_close(log->env);
    free(log);
}

bool jc_changelog_exists(const char *dir)
{
    struct jc_error ignored;
    char path[PATH_MAX];

    return jc_path_join(path, dir, LOG_NAME, &ignored) == JC_OK && access(path, F_OK) == 0;
}

void jc_changelog_delete(const char *dir)
{
    struct jc_error ignored;
    char path[PATH_MAX];

    if (jc_path_join(path, dir, LOG_NAME, &ignored) == JC_OK)
        unlink(path);
    if (jc_path_join(path, dir, LOG_NAME "-lock", &ignored) == JC_OK)
        unlink(path);
}
