#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/random.h"

/* The length of the well-formed character at the start of the bytes, or 0. */
static size_t character_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};

    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > available)
        return 0;

    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= LEAST[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

bool jc_text_is_utf8(const char *text, size_t length)
{
    for (size_t at = 0, step; at < length; at += step) {
        step = character_length((const unsigned char *)text + at, length - at);
        if (step == 0)
            return false;
    }
    return true;
}

void jc_text_defuse(char *text)
{
    unsigned char *at = (unsigned char *)text;
    const unsigned char *end = at + strlen(text);

    while (at < end) {
        const size_t length = character_length(at, (size_t)(end - at));

        if (length == 0 || at[0] < 0x20 || at[0] == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0))
            *at++ = '?';
        else
            at += length;
    }
}

/* The code of the character that starts the text if that is well-formed and not ASCII, else 0. */
static unsigned wide_character(const char *text, size_t *length)
{
    const unsigned char *at = (const unsigned char *)text;

    *length = at[0] < 0x80 ? 0 : character_length(at, strnlen(text, 4));
    if (*length == 0)
        return 0;

    unsigned code = at[0] & (0x7fu >> *length);
    for (size_t i = 1; i < *length; i++)
        code = code << 6 | (at[i] & 0x3fu);
    return code;
}

static bool is_wide_space(unsigned code)
{
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x2028 || code == 0x2029 ||
           code == 0x202f || code == 0x205f || code == 0x3000;
}

static bool is_unseen(unsigned code)
{
    return is_wide_space(code) || code == 0xad || (code >= 0x200b && code <= 0x200f) ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
           code == 0xfeff;
}

void jc_text_reveal(const char *text, char *buffer, size_t room)
{
    size_t used = 0;

    while (*text != '\0' && used + 1 < room) {
        size_t length;
        const unsigned code = wide_character(text, &length);

        if (is_unseen(code)) {
            used += (size_t)snprintf(buffer + used, room - used, "<U+%04X>", code);
            text += length;
        } else {
            buffer[used++] = *text++;
        }
    }
    buffer[JC_MIN(used, room - 1)] = '\0';
    jc_text_defuse(buffer);
}

/* The key that a typesetter's character stands for, or 0. */
static char key_for(unsigned code)
{
    if (is_wide_space(code))
        return ' ';
    if ((code >= 0x2010 && code <= 0x2014) || code == 0x2212)
        return '-';
    if (code >= 0x2018 && code <= 0x201b)
        return '\'';
    return (code >= 0x201c && code <= 0x201f) || code == 0xab || code == 0xbb ? '"' : '\0';
}

/* Takes one byte, or a character that stands for one. Gives NUL for one that shows as nothing. */
static char take_typed(const char **text)
{
    const char byte = **text;
    size_t length;
    const unsigned code = wide_character(*text, &length);

    if (code != 0 && (key_for(code) != '\0' || is_unseen(code))) {
        *text += length;
        return key_for(code);
    }
    ++*text;
    return byte >= '\t' && byte <= '\r' ? ' ' : byte;
}

bool jc_text_tidy(const char *text, char *buffer, size_t room)
{
    size_t used = 0;
    bool owes_space = false, fits = true;

    while (*text != '\0' && fits) {
        const char c = take_typed(&text);

        if (c == ' ' || c == '\0') {
            owes_space |= c == ' ' && used > 0;
        } else if ((fits = used + owes_space + 1 < room)) {
            if (owes_space)
                buffer[used++] = ' ';
            buffer[used++] = c;
            owes_space = false;
        }
    }
    buffer[used] = '\0';
    return fits;
}

bool jc_text_unquote(const char *text, char *buffer, size_t room)
{
    const bool fits = jc_text_tidy(text, buffer, room);
    const size_t length = strlen(buffer);

    if (!fits || length < 2 || buffer[0] != buffer[length - 1] || !strchr("\"'`", buffer[0]))
        return fits;
    buffer[length - 1] = '\0';
    return jc_text_tidy(buffer + 1, buffer, room); /* It writes behind where it reads. */
}

int jc_text_compare_folded(const char *a, size_t a_length, const char *b, size_t b_length)
{
    for (size_t i = 0; i < a_length && i < b_length; i++) {
        const unsigned char left = (unsigned char)jc_text_lower(a[i]);
        const unsigned char right = (unsigned char)jc_text_lower(b[i]);

        if (left != right)
            return JC_ORDER(left, right);
    }
    return JC_ORDER(a_length, b_length);
}

uint64_t jc_text_hash(const char *text, size_t length)
{
    uint64_t hash = length;

    for (size_t i = 0; i < length; i++)
        hash = jc_mix(hash + (uint8_t)jc_text_lower(text[i]));
    return hash;
}

unsigned jc_text_distance(const char *a, const char *b)
{
    enum { LONGEST = 255 };
    const unsigned a_length = (unsigned)strnlen(a, LONGEST);
    const unsigned b_length = (unsigned)strnlen(b, LONGEST);
    unsigned rows[3][LONGEST + 1] = {{0}};

    for (unsigned j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (unsigned i = 1; i <= a_length; i++) {
        const unsigned *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        const char left = jc_text_lower(a[i - 1]);
        unsigned *row = rows[i % 3];

        row[0] = i;
        for (unsigned j = 1; j <= b_length; j++) {
            const char right = jc_text_lower(b[j - 1]);

            row[j] = JC_MIN(JC_MIN(above[j], row[j - 1]) + 1, above[j - 1] + (left != right));
            if (i > 1 && j > 1 && left == jc_text_lower(b[j - 2]) &&
                right == jc_text_lower(a[i - 2]))
                row[j] = JC_MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

bool jc_text_to_u64(const char *text, uint64_t *value)
{
    char *end;

    errno = 0;
    *value = strtoull(text, &end, 10);
    return jc_is_digit(text[0]) && *end == '\0' && errno == 0;
}

bool jc_text_to_number(const char *text, double *value)
{
    char *end;

    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool jc_text_to_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end;

        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        end += strspn(end, " ");
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

/* In much of the world a spreadsheet starts a new cell at a semicolon, quotes or no quotes. */
char *jc_text_for_spreadsheet(const char *text, char *buffer)
{
    char *out = buffer;

    for (bool starts_cell = true; *text != '\0'; text++) {
        if (starts_cell && strspn(text + strspn(text, " \""), "=+-@") > 0)
            *out++ = '\'';
        *out++ = *text;
        starts_cell = *text == ';' || *text == ',';
    }
    *out = '\0';
    jc_text_defuse(buffer);
    return buffer;
}
