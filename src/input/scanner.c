#include "input/scanner.h"

#include <ctype.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/text.h"

/* The functions named past_ take the position of a thing and return the position after it. A
 * fault parks the scanner here, where nothing matches. */
static const char PARKED[JC_SCAN_PADDING];

__attribute__((cold)) static const char *fail(struct jc_scanner *scanner, const char *at)
{
    if (scanner->fault == NULL)
        scanner->fault = at;
    return PARKED;
}

/* Nearly all runs of text or digits end within 16 bytes, at a place that no branch predictor can
 * guess. One vector comparison finds it without a branch; wider vectors would gain nothing. */
#ifdef __SSE2__

JC_SCAN_INLINE __m128i bytes_up_to(__m128i bytes, char most)
{
    return _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(most)), bytes);
}

JC_SCAN_INLINE const char *past_plain_text(const char *at)
{
    for (;; at += 16) {
        const __m128i bytes = _mm_loadu_si128((const void *)at);
        const __m128i quotes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"'));
        const __m128i escapes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'));
        const int stops =
            _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(quotes, escapes), bytes_up_to(bytes, 31)));

        if (stops != 0)
            return at + __builtin_ctz((unsigned)stops);
    }
}

JC_SCAN_INLINE const char *past_any_digits(const char *at)
{
    for (;; at += 16) {
        const __m128i values = _mm_sub_epi8(_mm_loadu_si128((const void *)at), _mm_set1_epi8('0'));
        const int stops = _mm_movemask_epi8(bytes_up_to(values, 9)) ^ 0xffff;

        if (stops != 0)
            return at + __builtin_ctz((unsigned)stops);
    }
}

#else

JC_SCAN_INLINE const char *past_plain_text(const char *at)
{
    while (*at != '"' && *at != '\\' && (unsigned char)*at >= ' ')
        at++;
    return at;
}

JC_SCAN_INLINE const char *past_any_digits(const char *at)
{
    while (jc_is_digit(*at))
        at++;
    return at;
}

#endif

JC_SCAN_INLINE const char *past_blanks(struct jc_scanner *scanner, const char *at)
{
    if (__builtin_expect((unsigned char)*at > ' ', true))
        return at;
    for (; *at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'; at++)
        scanner->newlines += *at == '\n';
    return at;
}

static const char *past_escape(struct jc_scanner *scanner, const char *at)
{
    if (at[1] != 'u')
        return at[1] != '\0' && strchr("\"\\/bfnrt", at[1]) ? at + 2 : fail(scanner, at + 1);
    for (int i = 2; i < 6; i++)
        if (!isxdigit((unsigned char)at[i]))
            return fail(scanner, at + i);
    return at + 6;
}

JC_SCAN_INLINE const char *past_string(struct jc_scanner *scanner, const char *at,
                                       enum jc_token_kind *kind)
{
    *kind = JC_TOKEN_STRING;
    for (at = past_plain_text(at + 1); __builtin_expect(*at != '"', false);) {
        if (*at != '\\')
            return fail(scanner, at);
        *kind = JC_TOKEN_ESCAPED_STRING;
        at = past_plain_text(past_escape(scanner, at));
    }
    return at + 1;
}

JC_SCAN_INLINE const char *past_word(struct jc_scanner *scanner, const char *at, const char *word)
{
    if (memcmp(at, word, strlen(word)) == 0)
        return at + strlen(word);
    while (*at == *word++)
        at++;
    return fail(scanner, at);
}

/* The game writes -nan(ind) and inf into journals. */
__attribute__((cold)) static const char *past_not_finite(struct jc_scanner *scanner, const char *at)
{
    static const char *const WORDS[] = {"nan(ind)", "nan", "NaN", "inf", "Infinity"};

    for (size_t i = 0; i < JC_COUNT(WORDS); i++)
        if (strncmp(at, WORDS[i], strlen(WORDS[i])) == 0)
            return at + strlen(WORDS[i]);
    return fail(scanner, at);
}

JC_SCAN_INLINE const char *past_digits(struct jc_scanner *scanner, const char *at)
{
    return jc_is_digit(*at) ? past_any_digits(at) : fail(scanner, at);
}

JC_SCAN_INLINE const char *past_number(struct jc_scanner *scanner, const char *at,
                                       enum jc_token_kind *kind)
{
    const char *first = at + (*at == '-');

    at = past_any_digits(first);
    if (at == first) {
        *kind = JC_TOKEN_NOT_FINITE;
        return past_not_finite(scanner, at);
    }
    *kind = JC_TOKEN_NUMBER;
    if ((*first == '0') & (at > first + 1))
        return fail(scanner, first + 1);
    if (*at == '.')
        at = past_digits(scanner, at + 1);
    if ((*at | 0x20) == 'e')
        at = past_digits(scanner, at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static const char *past_nested(struct jc_scanner *scanner, const char *at);

JC_SCAN_INLINE const char *past_value(struct jc_scanner *scanner, const char *at,
                                      enum jc_token_kind *kind)
{
    if (*at == '"')
        return past_string(scanner, at, kind);
    if (*at <= '9')
        return past_number(scanner, at, kind);
    if (*at == '{' || *at == '[') {
        *kind = JC_TOKEN_NESTED;
        return past_nested(scanner, at);
    }
    if (*at == 't') {
        *kind = JC_TOKEN_TRUE;
        return past_word(scanner, at, "true");
    }
    if (*at == 'f') {
        *kind = JC_TOKEN_FALSE;
        return past_word(scanner, at, "false");
    }
    if (*at == 'n' && at[1] != 'a') {
        *kind = JC_TOKEN_NULL;
        return past_word(scanner, at, "null");
    }
    return past_number(scanner, at, kind);
}

/* With its colon, and the blanks on both sides. */
JC_SCAN_INLINE const char *past_key(struct jc_scanner *scanner, const char *at,
                                    struct jc_token *key)
{
    key->text = at;
    at = *at == '"' ? past_string(scanner, at, &key->kind) : fail(scanner, at);
    key->length = (uint32_t)((uintptr_t)at - (uintptr_t)key->text);
    at = past_blanks(scanner, at);
    return *at == ':' ? past_blanks(scanner, at + 1) : fail(scanner, at);
}

/* Takes the comma or the closing bracket after a value. */
JC_SCAN_INLINE const char *past_separator(struct jc_scanner *scanner, const char *at, char closer,
                                          bool *more)
{
    at = past_blanks(scanner, at);
    *more = *at == ',';
    if (*more)
        return past_blanks(scanner, at + 1);
    scanner->depth--;
    return *at == closer ? at + 1 : fail(scanner, at);
}

static char closer_of(char opener)
{
    return opener == '{' ? '}' : ']';
}

/* Takes the closing bracket too, if nothing comes before it. */
JC_SCAN_INLINE const char *past_opener(struct jc_scanner *scanner, const char *at, bool *more)
{
    const char closer = closer_of(*at);

    if (scanner->depth == JC_SCAN_DEPTH_MAX) {
        scanner->too_deep = true;
        *more = false;
        return fail(scanner, at);
    }
    at = past_blanks(scanner, at + 1);
    *more = *at != closer;
    scanner->depth += *more;
    return at + !*more;
}

static const char *past_nested(struct jc_scanner *scanner, const char *at)
{
    const char closer = closer_of(*at);
    struct jc_token unwanted;
    bool more;

    for (at = past_opener(scanner, at, &more); more;) {
        if (closer == '}')
            at = past_key(scanner, at, &unwanted);
        at = past_separator(scanner, past_value(scanner, at, &unwanted.kind), closer, &more);
    }
    return at;
}

bool jc_scan_enter_any(struct jc_scanner *scanner, char opener)
{
    bool more = false;

    if (*scanner->at == opener)
        scanner->at = past_opener(scanner, scanner->at, &more);
    else
        jc_scan_value(scanner);
    return more;
}

bool jc_scan_next_any(struct jc_scanner *scanner, char closer)
{
    bool more;

    scanner->at = past_separator(scanner, scanner->at, closer, &more);
    return more;
}

struct jc_token jc_scan_key(struct jc_scanner *scanner)
{
    struct jc_token key = {0};

    scanner->at = past_key(scanner, scanner->at, &key);
    return scanner->fault == NULL ? key : (struct jc_token){0};
}

struct jc_token jc_scan_value_at(struct jc_scanner *scanner, const char *at)
{
    enum jc_token_kind kind;
    const char *end = past_value(scanner, at, &kind);

    if (end == PARKED)
        return (struct jc_token){PARKED, 0, JC_TOKEN_ABSENT};
    return (struct jc_token){at, (uint32_t)(end - at), kind};
}

void jc_scan_skip_member(struct jc_scanner *scanner)
{
    struct jc_token unwanted;

    scanner->at = past_value(scanner, past_key(scanner, scanner->at, &unwanted), &unwanted.kind);
}
