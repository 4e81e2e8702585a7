#include "dump/csv_number.h"

#include <math.h>

#include "base/text.h"

enum { NUMBER_BUFFER = 256 };

static size_t count_digits(const char *text)
{
    size_t count = 0;

    while (jc_is_digit(text[count]))
        count++;
    return count;
}

static bool starts_group(const char *text, char decimal_mark)
{
    return (*text == jc_other_mark(decimal_mark) || *text == ' ' || *text == '\'') &&
           count_digits(text + 1) == 3;
}

double jc_csv_number(const char *cell, char decimal_mark)
{
    char text[NUMBER_BUFFER];
    double value;

    if (!jc_text_tidy(cell, text, sizeof text))
        return NAN;

    char *whole = text + (*text == '-' || *text == '+');
    const size_t leading = count_digits(whole);
    char *at = whole + leading;
    if (leading >= 1 && leading <= 3 && *whole != '0')
        for (; starts_group(at, decimal_mark); at += 3)
            memmove(at, at + 1, strlen(at));
    if (*at == decimal_mark)
        *at++ = '.';
    at += count_digits(at);
    return (*at == '\0' || *at == 'e' || *at == 'E') && jc_text_to_number(text, &value) ? value
                                                                                        : NAN;
}
