/* Text that came from outside: checking it, comparing it and showing it safely. */
#ifndef JC_BASE_TEXT_H
#define JC_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Whether the bytes are well-formed UTF-8 with no NUL. */
bool jc_text_is_utf8(const char *text, size_t length);

/* The length of the byte order mark that starts the text, or 0. Windows programs write one. */
static inline size_t jc_text_bom_length(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Overwrites control characters and ill-formed UTF-8 with '?', so that the text can go to a
 * terminal, a log or JSON. */
void jc_text_defuse(char *text);

/* Copies as much as fits, defused, and spells what would show as a space or as nothing in the form
 * <U+00A0>. Such characters come with text that is pasted from a page. */
void jc_text_reveal(const char *text, char *buffer, size_t room);

/* Copies text that may have been pasted from a page, as it would have been typed: with single
 * spaces within and none around, plain quotes and hyphens, and nothing unseen. False if that does
 * not fit, which leaves as much as does. */
bool jc_text_tidy(const char *text, char *buffer, size_t room);

/* The same, and then without a pair of quotes around the whole. */
bool jc_text_unquote(const char *text, char *buffer, size_t room);

/* Copies the text, defused, with ' wherever a spreadsheet could see a formula begin. The buffer,
 * which is returned, needs twice the text's room. */
char *jc_text_for_spreadsheet(const char *text, char *buffer);

static inline char jc_text_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

static inline bool jc_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The ending of a regular noun after that count. */
static inline const char *jc_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* In decimal, with no NUL. Returns the end of what it wrote. */
static inline char *jc_text_put_u64(char *out, uint64_t value)
{
    if (value >= 10)
        out = jc_text_put_u64(out, value / 10);
    *out = (char)('0' + value % 10);
    return out + 1;
}

/* Orders bytewise, ignoring ASCII case. */
int jc_text_compare_folded(const char *a, size_t a_length, const char *b, size_t b_length);

/* It ignores ASCII case. Some are stored, so it never changes. */
uint64_t jc_text_hash(const char *text, size_t length);

/* The single-character edits that turn one into the other, ignoring ASCII case. A swap of
 * neighbours counts as one. Only the first 255 bytes of each are read. */
unsigned jc_text_distance(const char *a, const char *b);

/* Each takes the whole of the text or returns false. A number is finite. */
bool jc_text_to_u64(const char *text, uint64_t *value);
bool jc_text_to_number(const char *text, double *value);

/* The same for just that many numbers, with commas between. */
bool jc_text_to_numbers(const char *text, double *numbers, size_t count);

#endif
