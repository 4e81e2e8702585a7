/* The JSON values that the scanner finds, and what they mean. Their text is borrowed, and padded as
 * the scanner's is. */
#ifndef JC_INPUT_TOKEN_H
#define JC_INPUT_TOKEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/macros.h"

/* For the few functions that every byte of a terabyte passes through. */
#define JC_SCAN_INLINE static inline __attribute__((always_inline))

enum jc_token_kind {
    JC_TOKEN_ABSENT,
    JC_TOKEN_NULL,
    JC_TOKEN_FALSE,
    JC_TOKEN_TRUE,
    JC_TOKEN_NUMBER,
    JC_TOKEN_NOT_FINITE,
    JC_TOKEN_STRING,
    JC_TOKEN_ESCAPED_STRING,
    JC_TOKEN_NESTED, /* An array or an object. */
};

/* A value as it is written, quotes and all. A zeroed one is absent. */
struct jc_token {
    const char *text;
    uint32_t length;
    enum jc_token_kind kind;
};

/* Whether it is that string, written without escapes. */
JC_SCAN_INLINE bool jc_token_is(struct jc_token token, const char *text)
{
    return token.kind == JC_TOKEN_STRING && token.length == strlen(text) + 2 &&
           memcmp(token.text + 1, text, strlen(text)) == 0;
}

static inline bool jc_token_is_given(struct jc_token token)
{
    return token.kind != JC_TOKEN_ABSENT && token.kind != JC_TOKEN_NULL;
}

/* The nearest double, or NaN if it is no number. */
double jc_token_number(struct jc_token token);

/* Takes up to 19 digits, bare or in quotes. */
JC_MUST_USE bool jc_token_u64(struct jc_token token, uint64_t *value);

/* A string's text, with no NUL after it. It points into the input, or into `decoded`. */
struct jc_string {
    const char *text;
    size_t length;
    char decoded[256];
};

JC_MUST_USE bool jc_token_unescape(struct jc_token token, struct jc_string *string);

/* False if it is no string, or has escapes and is ill-formed or too long. */
JC_MUST_USE JC_SCAN_INLINE bool jc_token_string(struct jc_token token, struct jc_string *string)
{
    if (token.kind != JC_TOKEN_STRING)
        return token.kind == JC_TOKEN_ESCAPED_STRING && jc_token_unescape(token, string);
    string->text = token.text + 1;
    string->length = token.length - 2;
    return true;
}

static const uint32_t JC_TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

/* Appends up to eight digits to *value, and returns how many there were. It works on them all at
 * once, in one word, so that their number costs no branch. */
JC_SCAN_INLINE unsigned jc_take_digits(const char *at, uint64_t *value)
{
    const uint64_t every_byte = 0x0101010101010101u;
    uint64_t word;

    memcpy(&word, at, sizeof word);
    word ^= every_byte * '0';

    const uint64_t others = (word | (word + every_byte * 6)) & every_byte * 0xf0;
    const unsigned count = others != 0 ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    word = word << (32 - 4 * count) << (32 - 4 * count);
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffu;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffu;
    *value = *value * JC_TENS[count] + (uint32_t)(word * 10000 + (word >> 32));
    return count;
}

/* Reads a JSON number with no exponent and under eight digits on each side of its point, as every
 * coordinate is. Returns its end, or NULL if something else is there. */
JC_SCAN_INLINE const char *jc_take_short_number(const char *at, double *value)
{
    const unsigned negative = *at == '-';
    uint64_t digits = 0;
    const unsigned whole = jc_take_digits(at + negative, &digits);
    const char *point = at + negative + whole;
    const unsigned has_point = *point == '.';
    const unsigned places = jc_take_digits(point + has_point, &digits);
    const char *end = point + has_point + places;

    if (((whole - 1 > 6) | (places > 7) | (places < has_point) | ((*end | 0x20) == 'e') |
         ((at[negative] == '0') & (whole > 1))) != 0)
        return NULL;
    /* Both are exact as doubles, so the quotient rounds once, as in strtod(). */
    *value = (double)(int64_t)digits / (JC_TENS[places] * (1 - 2.0 * negative));
    return end;
}

#endif
