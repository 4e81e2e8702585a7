#include "view/delta.h"

#include "galaxy/merge.h"

size_t jc_delta_pack(const struct jc_delta *delta, uint8_t *bytes)
{
    const size_t size = jc_system_pack(&delta->after, bytes);
    struct jc_system before;

    if (!delta->replaces)
        return size;
    if (!jc_name_equal(&delta->before.name, &delta->after.name))
        return size + jc_system_pack(&delta->before, bytes + size);
    if (delta->before.star.doubts == 0)
        return size + jc_star_pack(&delta->before.star, bytes + size);
    before = delta->before;
    memset(&before.name, 0, JC_NAME_HEAD);
    return size + jc_system_pack(&before, bytes + size);
}

bool jc_delta_unpack(const uint8_t *bytes, size_t size, struct jc_delta *delta)
{
    struct jc_system *before = &delta->before;
    size_t used = jc_system_unpack(bytes, size, &delta->after);

    delta->replaces = used < size;
    if (used == 0 || !delta->replaces)
        return used != 0;

    const size_t star_size = jc_star_unpack(bytes + used, size - used, &before->star);
    if (star_size == 0 || before->star.id64 != delta->after.star.id64)
        return false;
    used += star_size;
    before->name.length = 0;
    if (used < size ? jc_system_unpack_tail(bytes + used, size - used, before) != size - used
                    : before->star.doubts != 0)
        return false;
    if (before->name.length == 0)
        jc_name_copy(&before->name, &delta->after.name);
    return true;
}

enum jc_status jc_deltas_add(struct jc_batch *deltas, const struct jc_delta *delta,
                             struct jc_error *err)
{
    uint8_t bytes[JC_DELTA_PACKED_MAX];

    if (!jc_batch_add(deltas, delta->after.star.id64, bytes, jc_delta_pack(delta, bytes)))
        return jc_fail_nomem(err);
    return JC_OK;
}

void jc_deltas_get(const struct jc_batch *deltas, size_t index, struct jc_delta *delta)
{
    const struct jc_keyed_record record = jc_batch_record(deltas, index);

    jc_delta_unpack(record.bytes, record.size, delta);
}

enum jc_status jc_deltas_fold(struct jc_batch *deltas, struct jc_error *err)
{
    enum jc_status status = jc_batch_sort(deltas, NULL) ? JC_OK : jc_fail_nomem(err);
    const struct jc_batch_entry *entries = deltas->entries.items;
    struct jc_batch folded = {0};
    struct jc_delta sum, latest;

    for (size_t first = 0, end = 0; status == JC_OK && first < deltas->entries.count; first = end) {
        while (end < deltas->entries.count && entries[end].key == entries[first].key)
            end++;
        jc_deltas_get(deltas, first, &sum);
        if (end - first > 1) {
            jc_deltas_get(deltas, end - 1, &latest);
            sum.after = latest.after;
        }
        status = jc_deltas_add(&folded, &sum, err);
    }
    jc_batch_release(deltas);
    *deltas = folded;
    return status;
}

bool jc_deltas_find(const struct jc_batch *deltas, uint64_t id64, struct jc_delta *delta)
{
    const size_t index = jc_batch_search(deltas, id64);

    if (index == deltas->entries.count || deltas->entries.items[index].key != id64)
        return false;
    jc_deltas_get(deltas, index, delta);
    return true;
}

enum jc_status jc_deltas_apply(const struct jc_batch *deltas, struct jc_builder *builder,
                               struct jc_error *err)
{
    struct jc_delta delta;

    for (size_t i = 0; i < deltas->entries.count; i++) {
        jc_deltas_get(deltas, i, &delta);
        JC_TRY(jc_builder_change(builder, jc_delta_before(&delta), &delta.after, err));
    }
    return JC_OK;
}

bool jc_delta_displace(struct jc_delta *stand_in, struct jc_system *real)
{
    if (!stand_in->replaces || (stand_in->after.star.flags & JC_REMOVED) != 0)
        return false;
    stand_in->before = stand_in->after;
    jc_merge_stand_in(real, &stand_in->after);
    return true;
}
