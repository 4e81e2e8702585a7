#include "base/phrase.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

struct jc_phrase jc_grouped(uint64_t number)
{
    struct jc_phrase phrase;
    char digits[24], *out = phrase.text;
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, number);

    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    *out = '\0';
    return phrase;
}

struct jc_phrase jc_counted(uint64_t count, const char *noun)
{
    struct jc_phrase phrase;

    snprintf(phrase.text, sizeof phrase.text, "%.30s %s%s", jc_grouped(count).text, noun,
             jc_plural(count));
    return phrase;
}

struct jc_phrase jc_lasting(double seconds)
{
    const long whole = lround(seconds), minutes = whole / 60, hours = minutes / 60;
    struct jc_phrase phrase;

    if (whole < 60)
        snprintf(phrase.text, sizeof phrase.text, "%.*f s", seconds < 10, seconds);
    else if (minutes < 60)
        snprintf(phrase.text, sizeof phrase.text, "%ld min %ld s", minutes, whole % 60);
    else if (hours < 48)
        snprintf(phrase.text, sizeof phrase.text, "%ld h %ld min", hours, minutes % 60);
    else
        snprintf(phrase.text, sizeof phrase.text, "%ld d %ld h", hours / 24, hours % 24);
    return phrase;
}

struct jc_phrase jc_sized(uint64_t bytes)
{
    struct jc_phrase phrase;

    if (bytes < 100000)
        return jc_counted(bytes, "byte");
    snprintf(phrase.text, sizeof phrase.text, bytes < 1000000000 ? "%.1f MB" : "%.1f GB",
             (double)bytes / (bytes < 1000000000 ? 1e6 : 1e9));
    return phrase;
}
