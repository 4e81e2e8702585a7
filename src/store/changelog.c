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

enum { TRIM_MAX = 1000000, SPARES_MAX = 1000000 /* Between two changes. */ };

/* The other keys are big-endian: those of entries, and those of notes. */
static const uint64_t HEAD_KEY = 0;

_Static_assert(sizeof(struct jc_head) == 80, "the head's layout");

/* A change's key is only its number. */
struct __attribute__((packed)) key {
    uint64_t number, past_notes;
    uint32_t spare;
};

struct value {
    uint32_t checksum;                  /* See jc_seal(). */
    uint8_t entry[JC_ENTRY_PACKED_MAX]; /* Stored only as far as it is used. */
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

/* A spare report sorts after the change before it, and before the first change after the notes. */
static struct jc_datum key_of(uint64_t number, uint32_t spare, struct key *key)
{
    *key = (struct key){htobe64(number - (spare != 0)), UINT64_MAX, htobe32(spare)};
    return (struct jc_datum){key, spare != 0 ? sizeof *key : sizeof key->number};
}

/* False for the head and for notes. */
static bool read_key(struct jc_datum datum, struct jc_entry *entry)
{
    struct key key = {0};

    if (datum.size != sizeof key && datum.size != sizeof key.number)
        return false;
    memcpy(&key, datum.bytes, datum.size);
    entry->spare = be32toh(key.spare);
    entry->number = be64toh(key.number) + (entry->spare != 0);
    return entry->number != 0;
}

static enum jc_status read_value(const struct jc_txn *txn, struct jc_datum value,
                                 struct jc_entry *entry, struct jc_error *err)
{
    const size_t seal_size = offsetof(struct value, entry);

    if (value.size < seal_size || !jc_is_sealed(value.bytes, value.size) ||
        !jc_entry_unpack((const uint8_t *)value.bytes + seal_size, value.size - seal_size, entry) ||
        entry->has_delta != (entry->spare == 0))
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged %s change %" PRIu64, path_of(txn),
                       entry->spare == 0 ? "in" : "just before", entry->number);
    return JC_OK;
}

static struct jc_datum value_of(const struct jc_entry *entry, struct value *value)
{
    const size_t size = offsetof(struct value, entry) + jc_entry_pack(entry, value->entry);

    jc_seal(value, size);
    return (struct jc_datum){value, size};
}

enum jc_status jc_txn_get(const struct jc_txn *txn, uint64_t number, struct jc_entry *entry,
                          struct jc_error *err)
{
    struct jc_datum value;
    struct key key;

    entry->number = number;
    entry->spare = 0;
    JC_TRY(jc_rows_get(&txn->rows, key_of(number, 0, &key), &value, err));
    return read_value(txn, value, entry, err);
}

enum jc_status jc_txn_read(const struct jc_txn *txn, uint64_t after, struct jc_batch *deltas,
                           struct jc_error *err)
{
    struct jc_entry entry;

    for (uint64_t number = after + 1; number <= txn->head.latest; number++) {
        JC_TRY(jc_txn_get(txn, number, &entry, err));
        JC_TRY(jc_deltas_add(deltas, &entry.delta, err));
    }
    return JC_OK;
}

struct visit {
    const struct jc_txn *txn;
    jc_entry_visitor *visit;
    void *context;
};

static enum jc_status visit_row(void *context, struct jc_datum key, struct jc_datum value,
                                struct jc_error *err)
{
    const struct visit *visit = context;
    struct jc_entry entry;

    if (!read_key(key, &entry))
        return JC_OK;
    JC_TRY(read_value(visit->txn, value, &entry, err));
    return visit->visit(visit->context, &entry, err);
}

enum jc_status jc_txn_each(const struct jc_txn *txn, uint64_t after, jc_entry_visitor *visit,
                           void *context, struct jc_error *err)
{
    struct key key;

    return jc_rows_each(&txn->rows, key_of(after + 1, 1, &key), visit_row,
                        &(struct visit){txn, visit, context}, err);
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

static enum jc_status place_spare(const struct jc_txn *txn, struct jc_entry *entry,
                                  struct jc_error *err)
{
    struct jc_datum last;

    JC_TRY(jc_rows_last_key(&txn->rows, &last, err));
    entry->spare = read_key(last, entry) ? entry->spare + 1 : 1;
    entry->number = txn->head.latest + 1;
    return JC_OK;
}

enum jc_status jc_txn_append(struct jc_txn *txn, struct jc_entry *entry, struct jc_error *err)
{
    const double fullness = jc_rows_fullness(&txn->rows);
    struct value value;
    struct key key;

    if (!entry->has_delta) {
        JC_TRY(place_spare(txn, entry, err));
        if (entry->spare > SPARES_MAX || fullness > CROWDED)
            return JC_OK;
    } else {
        if (fullness > FULL)
            return jc_fail(err, JC_E_DISK_FULL, "%s is full until a compaction trims it",
                           path_of(txn));
        if (txn->head.origin != JC_ORIGIN_OWN && !txn->copies)
            JC_TRY(draw_history(txn, err));
        entry->number = ++txn->head.latest;
        entry->spare = 0;
    }
    return jc_rows_append(&txn->rows, key_of(entry->number, entry->spare, &key),
                          value_of(entry, &value), err);
}

enum jc_status jc_txn_rewrite(struct jc_txn *txn, const struct jc_entry *entry,
                              struct jc_error *err)
{
    struct value value;
    struct key key;

    return jc_rows_put(&txn->rows, key_of(entry->number, entry->spare, &key),
                       value_of(entry, &value), err);
}

/* Sets *trimmed if the oldest entry was due. */
static enum jc_status trim_one(struct jc_txn *txn, int64_t horizon_s, bool *trimmed,
                               struct jc_error *err)
{
    struct jc_head *head = &txn->head;
    struct jc_datum value;
    struct jc_entry entry;
    struct key key;
    struct jc_datum found = key_of(head->oldest + 1, 1, &key);

    *trimmed = false;
    JC_TRY(jc_rows_seek(&txn->rows, &found, &value, err));
    if (!read_key(found, &entry) || entry.number - (entry.spare != 0) > head->covered)
        return JC_OK;

    /* A damaged change that the generation covers is of no more use to anyone. */
    if (read_value(txn, value, &entry, err) == JC_OK && entry.time_s >= horizon_s &&
        !jc_txn_is_crowded(txn))
        return JC_OK;
    *trimmed = true;
    if (entry.spare == 0)
        head->oldest = entry.number;
    return jc_rows_remove(&txn->rows, key_of(entry.number, entry.spare, &key), err);
}

enum jc_status jc_txn_trim(struct jc_txn *txn, bool *changed, struct jc_error *err)
{
    const int64_t horizon_s = jc_wall_s() - txn->head.keep_s;
    bool trimmed = true;

    jc_database_bury_readers(txn->rows.database);
    for (unsigned count = 0; trimmed && count < TRIM_MAX; count++) {
        JC_TRY(trim_one(txn, horizon_s, &trimmed, err));
        *changed |= trimmed;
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
