#include "store/changelog.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/clock.h"
#include "index/root.h"
#include "store/notes.h"

#define LOG_NAME "changes.mdb"

/* Deleting needs free pages too, so appending stops well short of the largest file. */
static const double CROWDED = 0.25, FULL = 0.5;

enum { TRIM_MAX = 1000000 };

/* The other keys are big-endian cursor numbers, from 1, and those of notes. */
static const uint64_t HEAD_KEY = 0;

_Static_assert(sizeof(struct jc_head) == 80, "the head's layout");

struct entry {
    uint32_t checksum; /* See jc_seal(). */
    uint32_t written_s;
    uint8_t delta[JC_DELTA_PACKED_MAX]; /* Stored only as far as it is used. */
};

struct jc_changelog {
    struct jc_database database;
};

static const char *path_of(const struct jc_txn *txn)
{
    return txn->rows.database->path;
}

/* A log that was created but never written has the head of an empty store, with no history. */
static enum jc_status read_head(struct jc_txn *txn, struct jc_error *err)
{
    struct jc_head *head = &txn->head;
    struct jc_datum value;

    *head = (struct jc_head){.format = JC_FORMAT, .keep_s = JC_KEEP_CHANGES_S};
    JC_TRY(jc_rows_get(&txn->rows, JC_DATUM(HEAD_KEY), &value, err));
    if (value.bytes == NULL)
        return jc_rows_fullness(&txn->rows) == 0
                   ? JC_OK
                   : jc_fail(err, JC_E_CORRUPT, "%s is damaged: it has no head record",
                             path_of(txn));

    const bool sealed = jc_is_sealed(value.bytes, value.size);
    memcpy(head, value.bytes, JC_MIN(value.size, sizeof *head));
    if (sealed && head->format > JC_FORMAT)
        return jc_fail(err, JC_E_INPUT,
                       "%s has format %u, and this jetcone reads only up to %d: upgrade jetcone",
                       path_of(txn), head->format, JC_FORMAT);
    if (!sealed || value.size != sizeof *head)
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged in its head record", path_of(txn));
    return JC_OK;
}

enum jc_status jc_txn_begin(const struct jc_changelog *log, bool writes, struct jc_txn *txn,
                            struct jc_error *err)
{
    *txn = (struct jc_txn){0};
    JC_TRY(jc_rows_begin(&txn->rows, &log->database, writes, err));

    const enum jc_status status = read_head(txn, err);
    if (status != JC_OK)
        jc_txn_end(txn);
    return status;
}

enum jc_status jc_txn_commit(struct jc_txn *txn, struct jc_error *err)
{
    txn->head.format = JC_FORMAT;
    jc_seal(&txn->head, sizeof txn->head);

    enum jc_status status = jc_rows_put(&txn->rows, JC_DATUM(HEAD_KEY), JC_DATUM(txn->head), err);
    if (status == JC_OK)
        status = jc_rows_commit(&txn->rows, err);
    jc_txn_end(txn);
    return status;
}

void jc_txn_end(struct jc_txn *txn)
{
    jc_rows_end(&txn->rows);
}

static enum jc_status read_entry(const struct jc_txn *txn, uint64_t number, struct jc_delta *delta,
                                 uint32_t *written_s, struct jc_error *err)
{
    const size_t head_size = offsetof(struct entry, delta);
    const uint64_t key = htobe64(number);
    struct jc_datum value;

    JC_TRY(jc_rows_get(&txn->rows, JC_DATUM(key), &value, err));

    const uint8_t *bytes = value.bytes;
    if (value.size < head_size || !jc_is_sealed(bytes, value.size) ||
        !jc_delta_unpack(bytes + head_size, value.size - head_size, delta))
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged in change %" PRIu64, path_of(txn), number);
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

bool jc_txn_is_crowded(const struct jc_txn *txn)
{
    return jc_rows_fullness(&txn->rows) > CROWDED;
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
            return jc_fail_errno(err, "draw a history for", path_of(txn));
    head->origin = JC_ORIGIN_OWN;
    return JC_OK;
}

enum jc_status jc_txn_append(struct jc_txn *txn, const struct jc_delta *delta, struct jc_error *err)
{
    struct entry entry;

    if (jc_rows_fullness(&txn->rows) > FULL)
        return jc_fail(err, JC_E_DISK_FULL, "%s is full until a compaction trims it", path_of(txn));
    if (txn->head.origin != JC_ORIGIN_OWN && !txn->copies)
        JC_TRY(draw_history(txn, err));

    const uint64_t key = htobe64(++txn->head.latest);
    const size_t size = offsetof(struct entry, delta) + jc_delta_pack(delta, entry.delta);
    entry.written_s = (uint32_t)jc_wall_s();
    jc_seal(&entry, size);
    return jc_rows_append(&txn->rows, JC_DATUM(key), (struct jc_datum){&entry, size}, err);
}

enum jc_status jc_txn_trim(struct jc_txn *txn, struct jc_error *err)
{
    const int64_t horizon_s = jc_wall_s() - txn->head.keep_s;
    const uint64_t last = JC_MIN(txn->head.covered, txn->head.oldest + TRIM_MAX);

    jc_database_bury_readers(txn->rows.database);
    for (; txn->head.oldest < last; txn->head.oldest++) {
        const uint64_t key = htobe64(txn->head.oldest + 1);
        struct jc_delta delta;
        uint32_t written_s;

        /* A damaged change that the generation covers is of no more use to anyone. */
        if (read_entry(txn, txn->head.oldest + 1, &delta, &written_s, err) == JC_OK &&
            written_s >= horizon_s && !jc_txn_is_crowded(txn))
            break;
        JC_TRY(jc_rows_remove(&txn->rows, JC_DATUM(key), err));
    }
    return JC_OK;
}

enum jc_status jc_txn_start_history(struct jc_txn *txn, struct jc_error *err)
{
    struct jc_head *head = &txn->head;

    JC_TRY(draw_history(txn, err));
    head->oldest = head->covered = head->latest;
    return jc_notes_keep_only(&txn->rows, err);
}

enum jc_status jc_txn_adopt_history(struct jc_txn *txn, uint32_t history, uint64_t number,
                                    enum jc_origin origin, struct jc_error *err)
{
    txn->head.history = history;
    txn->head.origin = (uint8_t)origin;
    txn->head.seeding = false;
    txn->head.oldest = txn->head.covered = txn->head.latest = number;
    return jc_rows_clear(&txn->rows, err);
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

    enum jc_status status = jc_database_open(&log->database, dir, LOG_NAME, writable, err);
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
    if (log != NULL)
        jc_database_close(&log->database);
    free(log);
}

bool jc_changelog_exists(const char *dir)
{
    return jc_file_exists(dir, LOG_NAME);
}

void jc_changelog_delete(const char *dir)
{
    jc_database_delete(dir, LOG_NAME);
}
