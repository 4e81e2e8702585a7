#include "wire/change.h"

#include <nettle/base64.h>

#include "base/text.h"
#include "index/root.h"
#include "wire/json.h"
#include "wire/status.h"
#include "wire/system.h"

enum { RECORD_TEXT_MAX = BASE64_ENCODE_RAW_LENGTH(JC_SYSTEM_PACKED_MAX) };

static json_t *record_of(const struct jc_system *system)
{
    uint8_t bytes[JC_SYSTEM_PACKED_MAX];
    char text[RECORD_TEXT_MAX];
    const size_t size = jc_system_pack(system, bytes);

    base64_encode_raw(text, size, bytes);
    return json_stringn(text, BASE64_ENCODE_RAW_LENGTH(size));
}

static json_t *change_of(struct jc_cursor cursor, const struct jc_system *system, bool records)
{
    json_t *spelled = jc_wire_cursor(cursor);

    if (records)
        return json_pack("{so so}", "cursor", spelled, "record", record_of(system));
    if ((system->star.flags & JC_REMOVED) != 0)
        return json_pack("{so sI}", "cursor", spelled, "removed", (json_int_t)system->star.id64);
    return json_pack("{so so}", "cursor", spelled, "system", jc_wire_system(system));
}

json_t *jc_wire_changes(const struct jc_batch *deltas, struct jc_cursor since, bool more,
                        bool records)
{
    json_t *changes = json_array();
    struct jc_delta delta;

    for (size_t i = 0; i < deltas->entries.count; i++) {
        jc_deltas_get(deltas, i, &delta);
        since.number++;
        if (json_array_append_new(changes, change_of(since, &delta.after, records)) != 0) {
            json_decref(changes);
            return NULL;
        }
    }
    return json_pack("{so so sb so*}", "changes", changes, "cursor", jc_wire_cursor(since), "more",
                     more, "format", records ? json_integer(JC_FORMAT) : NULL);
}

bool jc_wire_read_record(const json_t *change, struct jc_cursor cursor, struct jc_system *system)
{
    const char *text = jc_string_at(change, "record");
    uint8_t bytes[BASE64_DECODE_LENGTH(RECORD_TEXT_MAX)];
    struct base64_decode_ctx decoder;
    char spelled[JC_CURSOR_BUFFER];
    size_t size = sizeof bytes;

    jc_cursor_spell(cursor, spelled);
    base64_decode_init(&decoder);
    return strcmp(jc_string_at(change, "cursor"), spelled) == 0 &&
           strlen(text) <= RECORD_TEXT_MAX &&
           base64_decode_update(&decoder, &size, bytes, strlen(text), text) && size > 0 &&
           jc_system_unpack(bytes, size, system) == size && system->star.id64 <= INT64_MAX &&
           jc_text_is_utf8(system->name.text, system->name.length);
}
