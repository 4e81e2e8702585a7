/* Writing a sorted record as what it does not share with the one before: the step from that one's
 * key, how many bytes at each end are the same, and the bytes between. Neighbouring systems share
 * their name's stem and most of their address, so this is as small as LZ4 makes it, in a third of
 * the time.
 */
#ifndef JC_BASE_ABRIDGE_H
#define JC_BASE_ABRIDGE_H

#include <string.h>

#include "base/batch.h"

enum { JC_ABRIDGED_RECORD_MAX = 512, JC_ABRIDGED_MAX = 16 + JC_ABRIDGED_RECORD_MAX };

/* Seven bits a byte, lowest first. */
static inline uint8_t *jc_varint_put(uint8_t *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out = (uint8_t)value;
    return out + 1;
}

static inline uint64_t jc_varint_take(const uint8_t **in)
{
    uint64_t value = **in & 0x7f;

    for (unsigned shift = 7; *(*in)++ >= 0x80 && shift < 64; shift += 7)
        value |= (uint64_t)(**in & 0x7f) << shift;
    return value;
}

static inline uint64_t jc_differing_bits(const uint8_t *a, const uint8_t *b)
{
    uint64_t words[2];

    memcpy(&words[0], a, sizeof *words);
    memcpy(&words[1], b, sizeof *words);
    return words[0] ^ words[1];
}

/* Returns the end of what it wrote. A zeroed `last` comes before the first record. */
static inline uint8_t *jc_abridge(struct jc_record last, struct jc_record record, uint8_t *out)
{
    const size_t most = JC_MIN(last.size, record.size);
    size_t head = 0, tail = 0;

    for (uint64_t bits = 0; bits == 0 && head + 8 <= most;) {
        bits = jc_differing_bits(last.bytes + head, record.bytes + head);
        head += bits != 0 ? (size_t)__builtin_ctzll(bits) / 8 : 8;
    }
    for (uint64_t bits = 0; bits == 0 && head + tail + 8 <= most;) {
        bits = jc_differing_bits(last.bytes + last.size - tail - 8,
                                 record.bytes + record.size - tail - 8);
        tail += bits != 0 ? (size_t)__builtin_clzll(bits) / 8 : 8;
    }
    out = jc_varint_put(jc_varint_put(out, record.key - last.key), record.size);
    out = jc_varint_put(jc_varint_put(out, head), tail);
    return mempcpy(out, record.bytes + head, record.size - head - tail);
}

/* Turns *record, whose bytes are in `room`, into the next. Returns the end of what it read, at most
 * JC_ABRIDGED_MAX + 40 bytes on, or NULL if that is no record. */
static inline const uint8_t *jc_unabridge(const uint8_t *in, struct jc_record *record,
                                          uint8_t room[JC_ABRIDGED_RECORD_MAX])
{
    const uint64_t step = jc_varint_take(&in), size = jc_varint_take(&in);
    const uint64_t head = jc_varint_take(&in), tail = jc_varint_take(&in);

    if (size > JC_ABRIDGED_RECORD_MAX || head > size || tail > JC_MIN(size - head, record->size))
        return NULL;
    if (size != record->size)
        memmove(room + size - tail, room + record->size - tail, tail);
    memmove(room + head, in, size - head - tail);
    *record = (struct jc_record){record->key + step, room, size};
    return in + size - head - tail;
}

#endif
