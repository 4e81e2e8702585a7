/* An entry of the log, as a damaged file or another server may give it: read, shown and replayed.
 */
#include "support/fuzz.h"
#include "view/entry.h"
#include "view/stack.h"
#include "wire/change.h"

static void replay_and_index(const struct jc_entry *entry)
{
    struct jc_delta delta = entry->delta;
    struct jc_batch deltas = {0};
    struct jc_view *empty, *view = NULL;
    struct jc_error err;
    bool known = entry->has_delta && delta.replaces;

    if (known)
        delta.after = delta.before;
    jc_entry_replay(entry, &delta.after, &known);
    delta.replaces = false;

    const bool indexed =
        jc_view_empty(&empty, &err) == JC_OK &&
        (!known || jc_deltas_add(&deltas, &delta, &err) == JC_OK) &&
        jc_view_extend(empty, &deltas, (struct jc_cursor){1, 1}, &view, &err) == JC_OK;
    assert(indexed);
    jc_view_unpin(view);
    jc_view_unpin(empty);
    jc_batch_release(&deltas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t packed[JC_ENTRY_PACKED_MAX], again[JC_ENTRY_PACKED_MAX];
    struct jc_entry entry = {0};
    struct jc_batch entries = {0};
    struct jc_error err;

    if (!jc_entry_unpack(data, size, &entry))
        return 0;
    size = jc_entry_pack(&entry, packed);
    const bool is_stable = jc_entry_unpack(packed, size, &entry) &&
                           jc_entry_pack(&entry, again) == size && memcmp(packed, again, size) == 0;
    assert(is_stable);
    if (!entry.has_report || !entry.has_delta ||
        entry.report.system.star.id64 == jc_entry_id64(&entry))
        replay_and_index(&entry);
    if (entry.has_delta && jc_entries_add(&entries, &entry, &err) == JC_OK)
        json_decref(jc_wire_history(&entries, 1));
    jc_batch_release(&entries);
    return 0;
}
