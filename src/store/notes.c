#include "store/notes.h"

#include <assert.h>
#include <endian.h>
#include <inttypes.h>
#include <string.h>

#include "base/batch.h"
#include "base/digest.h"

/* Notes sort between the log's head and its first change, so that changes can be appended. */
struct name {
    uint64_t zero, key;
};

struct note {
    uint32_t checksum;          /* See jc_seal(). */
    uint8_t bytes[JC_NOTE_MAX]; /* Stored only as far as they are used. */
};

enum { SEAL_BYTES = offsetof(struct note, bytes) };

static struct name name_of(uint64_t key)
{
    return (struct name){0, htobe64(key)};
}

/* A note only spares the operator some trouble, so a damaged one counts as none. */
enum jc_status jc_note_get(const struct jc_rows *rows, uint64_t key, void *bytes, size_t room,
                           size_t *size, struct jc_error *err)
{
    const struct name name = name_of(key);
    struct jc_datum value;

    *size = 0;
    JC_TRY(jc_rows_get(rows, JC_DATUM(name), &value, err));
    if (value.bytes != NULL && value.size <= SEAL_BYTES + room &&
        jc_is_sealed(value.bytes, value.size)) {
        *size = value.size - SEAL_BYTES;
        memcpy(bytes, (const uint8_t *)value.bytes + SEAL_BYTES, *size);
    }
    return JC_OK;
}

enum jc_status jc_note_put(struct jc_rows *rows, uint64_t key, const void *bytes, size_t size,
                           struct jc_error *err)
{
    const struct name name = name_of(key);
    struct note note;

    assert(size <= JC_NOTE_MAX);
    if (size == 0)
        return jc_rows_remove(rows, JC_DATUM(name), err);
    memcpy(note.bytes, bytes, size);
    jc_seal(&note, SEAL_BYTES + size);
    return jc_rows_put(rows, JC_DATUM(name), (struct jc_datum){&note, SEAL_BYTES + size}, err);
}

/* As they are stored, in order. */
static enum jc_status copy_all(const struct jc_rows *rows, struct jc_batch *notes,
                               struct jc_error *err)
{
    for (uint64_t next = 0;;) {
        struct name name = name_of(next);
        struct jc_datum found = JC_DATUM(name), value;

        JC_TRY(jc_rows_seek(rows, &found, &value, err));
        if (found.size != sizeof name)
            return JC_OK;
        memmove(&name, found.bytes, sizeof name);

        const uint64_t key = be64toh(name.key);
        if (!jc_batch_add(notes, key, value.bytes, value.size))
            return jc_fail_nomem(err);
        if (key < next || key == UINT64_MAX) /* Only damage leads backwards. */
            return JC_OK;
        next = key + 1;
    }
}

enum jc_status jc_notes_check(const struct jc_rows *rows, struct jc_error *err)
{
    const char *path = rows->database->path;
    struct jc_batch notes = {0};

    enum jc_status status = copy_all(rows, &notes, err);
    for (size_t i = 0; status == JC_OK && i < notes.entries.count; i++) {
        const struct jc_keyed_record note = jc_batch_record(&notes, i);

        if (jc_is_sealed(note.bytes, note.size))
            continue;
        if (note.key >= JC_NOTE_MERGED_DUMPS)
            status = jc_fail(err, JC_E_CORRUPT, "%s is damaged in its record of gaps", path);
        else if (note.key == JC_NOTE_LAST_IMPORT)
            status =
                jc_fail(err, JC_E_CORRUPT, "%s is damaged in the undo record of an import", path);
        else
            status = jc_fail(err, JC_E_CORRUPT,
                             "%s is damaged in the undo record of system %" PRIu64, path, note.key);
    }
    jc_batch_release(&notes);
    return status;
}

enum jc_status jc_notes_keep_only(struct jc_rows *rows, struct jc_error *err)
{
    struct jc_batch notes = {0};

    enum jc_status status = copy_all(rows, &notes, err);
    if (status == JC_OK)
        status = jc_rows_clear(rows, err);
    for (size_t i = 0; status == JC_OK && i < notes.entries.count; i++) {
        const struct jc_keyed_record note = jc_batch_record(&notes, i);
        const struct name name = name_of(note.key);

        status = jc_rows_put(rows, JC_DATUM(name), (struct jc_datum){note.bytes, note.size}, err);
    }
    jc_batch_release(&notes);
    return status;
}
