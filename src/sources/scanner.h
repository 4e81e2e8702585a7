/* A JSON scanner for dumps. It checks the grammar of every byte, but builds nothing: the caller
 * walks into what it wants, and everything else is stepped over.
 *
 *     for (bool more = jc_scan_enter(s, '{'); more; more = jc_scan_next(s, '}')) {
 *         const struct jc_token key = jc_scan_key(s), value = jc_scan_value(s);
 *     }
 *
 * After a fault every loop ends and every token is JC_TOKEN_ABSENT, so one check at the end will
 * do. Two things are let through that JSON forbids: text that is not Unicode, until it is decoded,
 * and the words that C and Python print for a number that is not finite. */
#ifndef JC_SOURCES_SCANNER_H
#define JC_SOURCES_SCANNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/macros.h"

enum {
    JC_SCAN_DEPTH_MAX = 64, /* Real records nest under ten deep. */
    JC_SCAN_PADDING = 16,
};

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

struct jc_scanner {
    const char *at;
    const char *fault; /* The first byte that is wrong, or NULL. */
    bool too_deep;     /* The fault is one of nesting. */
    unsigned depth;
    uint64_t newlines;
};

/* The text is under 4 GB, and ends in a NUL from which JC_SCAN_PADDING bytes may be read. A fault
 * at that NUL means that more text might have mended it. */
static inline struct jc_scanner jc_scanner_at(const char *text)
{
    return (struct jc_scanner){.at = text};
}

/* Steps into an object or an array, by its opening bracket. Returns false, having stepped over
 * the whole value, if it is empty or of another kind. */
bool jc_scan_enter(struct jc_scanner *scanner, char opener);

/* After a member or an element: whether another follows. If not, steps out. */
bool jc_scan_next(struct jc_scanner *scanner, char closer);

struct jc_token jc_scan_key(struct jc_scanner *scanner);
struct jc_token jc_scan_value(struct jc_scanner *scanner);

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

/* False if it is no string, or has escapes and is ill-formed or too long. */
JC_MUST_USE bool jc_token_string(struct jc_token token, struct jc_string *string);

#endif
