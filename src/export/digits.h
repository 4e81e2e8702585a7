/* Numbers as text, for hundreds of millions of lines. Each function returns the end of what it
 * wrote, and may scribble on up to 8 bytes beyond. None branches on a length that a
 * processor could not guess. */
#ifndef JC_EXPORT_DIGITS_H
#define JC_EXPORT_DIGITS_H

#include <stdlib.h>
#include <string.h>

#include "galaxy/point.h"

enum { JC_EIGHT_DIGITS = 100000000 };

#define JC_PUT_LITERAL(out, text) jc_put_bytes(out, text, sizeof(text) - 1)
#define JC_ZEROS UINT64_C(0x3030303030303030)

/* Strict C11 knows no mempcpy(), so that would be a call where this is a few moves. */
static inline char *jc_put_bytes(char *out, const char *bytes, size_t size)
{
    return (char *)memcpy(out, bytes, size) + size;
}

/* A digit's value in each byte, the first lowest. It halves all the parts at once, three times;
 * the multiplications and shifts are divisions by 100 and by 10. */
static inline uint64_t jc_eight_digits(uint32_t value)
{
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fu;
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fu;

    return tens | (twos - tens * 10) << 8;
}

static inline char *jc_put_word(char *out, uint64_t word, unsigned length)
{
    memcpy(out, &word, sizeof word);
    return out + length;
}

/* Below JC_EIGHT_DIGITS. */
static inline char *jc_put_small(char *out, uint32_t value)
{
    const uint64_t digits = jc_eight_digits(value);
    const unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;

    return jc_put_word(out, (digits | JC_ZEROS) >> 8 * zeros, 8 - zeros);
}

static inline char *jc_put_number(char *out, uint64_t value)
{
    const uint64_t high = value / JC_EIGHT_DIGITS;

    if (high == 0)
        return jc_put_small(out, (uint32_t)value);
    out = high < JC_EIGHT_DIGITS ? jc_put_small(out, (uint32_t)high) : jc_put_number(out, high);
    return jc_put_word(out, jc_eight_digits((uint32_t)(value % JC_EIGHT_DIGITS)) | JC_ZEROS, 8);
}

/* In ly, exactly, with at least one decimal, as replies have it. A unit is 0.03125 ly. */
static inline char *jc_put_coordinate(char *out, int32_t units)
{
    const uint32_t size = (uint32_t)abs(units), rest = size % JC_UNITS_PER_LY;
    const unsigned decimals = 5 - (unsigned)__builtin_ctz(rest | JC_UNITS_PER_LY / 2);

    *out = '-';
    out = jc_put_small(out + (units < 0), size / JC_UNITS_PER_LY);
    *out = '.';
    return jc_put_word(out + 1, (jc_eight_digits(rest * 3125) | JC_ZEROS) >> 24, decimals);
}

#endif
