/* A JSON scanner for dumps. It checks the grammar of every byte, but builds nothing: the caller
 * walks into what it wants, and everything else is stepped over.
 *
 *     for (bool more = jc_scan_enter(s, '{'); more; more = jc_scan_more(s, '}')) {
 *         if (jc_scan_key_is(s, "name"))
 *             name = jc_scan_value(s);
 *         else
 *             jc_scan_skip_member(s);
 *     }
 *
 * After a fault every loop ends and every token is JC_TOKEN_ABSENT, so one check at the end will
 * do. Two things are let through that JSON forbids: text that is not Unicode, until it is decoded,
 * and the words that C and Python print for a number that is not finite. */
#ifndef JC_INPUT_SCANNER_H
#define JC_INPUT_SCANNER_H

#include "input/token.h"

enum {
    JC_SCAN_DEPTH_MAX = 64, /* Real records nest under ten deep. */
    JC_SCAN_PADDING = 32,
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
static inline void jc_scanner_init(struct jc_scanner *scanner, const char *text)
{
    *scanner = (struct jc_scanner){.at = text};
}

/* The general cases of the inline functions below, which handle JSON that has no blanks. */
bool jc_scan_enter_any(struct jc_scanner *scanner, char opener);
bool jc_scan_next_any(struct jc_scanner *scanner, char closer);
struct jc_token jc_scan_value_at(struct jc_scanner *scanner, const char *at);

/* Steps into an object or an array, by its opening bracket. Returns false, having stepped over
 * the whole value, if it is empty or of another kind. */
JC_SCAN_INLINE bool jc_scan_enter(struct jc_scanner *scanner, char opener)
{
    const char *at = scanner->at;

    if (at[0] != opener || (at[1] != '"' && at[1] != '{') || scanner->depth == JC_SCAN_DEPTH_MAX)
        return jc_scan_enter_any(scanner, opener);
    scanner->depth++;
    scanner->at = at + 1;
    return true;
}

/* After a member or an element: whether another follows. If not, steps out. */
JC_SCAN_INLINE bool jc_scan_more(struct jc_scanner *scanner, char closer)
{
    const char *at = scanner->at;

    if (at[0] == ',' && at[1] > ' ') {
        scanner->at = at + 1;
        return true;
    }
    if (at[0] != closer)
        return jc_scan_next_any(scanner, closer);
    scanner->depth--;
    scanner->at = at + 1;
    return false;
}

struct jc_token jc_scan_key(struct jc_scanner *scanner);

/* Takes the key only if it is this one, written without escapes. Trying the wanted keys in turn
 * beats finding the key's end first: the processor guesses the answer and runs ahead. */
JC_SCAN_INLINE bool jc_scan_key_is(struct jc_scanner *scanner, const char *key)
{
    const char *at = scanner->at, *end = at + 1 + strlen(key);

    if (memcmp(at + 1, key, strlen(key)) != 0 || at[0] != '"' || end[0] != '"')
        return false;
    if (end[1] == ':' && end[2] > ' ')
        scanner->at = end + 2;
    else
        jc_scan_key(scanner);
    return true;
}

JC_SCAN_INLINE struct jc_token jc_scan_value(struct jc_scanner *scanner)
{
    const struct jc_token token = jc_scan_value_at(scanner, scanner->at);

    scanner->at = token.text + token.length;
    return token;
}

/* Steps over a value, and returns its jc_token_number(). */
JC_SCAN_INLINE double jc_scan_number(struct jc_scanner *scanner)
{
    double value;
    const char *end = jc_take_short_number(scanner->at, &value);

    if (end == NULL)
        return jc_token_number(jc_scan_value(scanner));
    scanner->at = end;
    return value;
}

/* Steps over a key and its value. */
void jc_scan_skip_member(struct jc_scanner *scanner);

#endif
