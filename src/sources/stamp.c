#include "sources/stamp.h"

enum { MINUTES_PER_DAY = 24 * 60, DAYS_BEFORE_1970 = 719468 };

struct text {
    const char *at, *end;
};

static inline bool take(struct text *text, char wanted)
{
    if (text->at == text->end || *text->at != wanted)
        return false;
    text->at++;
    return true;
}

static inline bool take_number(struct text *text, int digits, int most, int *value)
{
    if (text->end - text->at < digits)
        return false;
    for (*value = 0; digits > 0; digits--, text->at++) {
        if (*text->at < '0' || *text->at > '9')
            return false;
        *value = *value * 10 + (*text->at - '0');
    }
    return *value <= most;
}

static int days_in_month(int year, int month)
{
    static const int DAYS[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    return DAYS[month] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* timegm() would take longer than all the rest of a short record. */
static bool take_date(struct text *text, int *days)
{
    int year, month, day;

    if (!take_number(text, 4, 9999, &year) || !take(text, '-') ||
        !take_number(text, 2, 12, &month) || !take(text, '-') ||
        !take_number(text, 2, days_in_month(year, month), &day) || day == 0)
        return false;

    /* In years that start in March the leap day comes last, and five months have 153 days. */
    year -= month < 3;
    *days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 +
            day - 1 - DAYS_BEFORE_1970;
    return true;
}

static bool take_time(struct text *text, int *minutes)
{
    int hour, minute, ignored;

    if (!take_number(text, 2, 23, &hour) || !take(text, ':') ||
        !take_number(text, 2, 59, &minute) ||
        (take(text, ':') && !take_number(text, 2, 60, &ignored)))
        return false;
    if (take(text, '.'))
        while (take_number(text, 1, 9, &ignored))
            continue;
    *minutes = hour * 60 + minute;
    return true;
}

static bool take_zone(struct text *text, int *minutes_east)
{
    const int sign = take(text, '+') ? 1 : take(text, '-') ? -1 : 0;
    int hours, minutes = 0;

    if (sign == 0)
        return text->at == text->end || take(text, 'Z') || take(text, 'z');
    if (!take_number(text, 2, 23, &hours) ||
        ((take(text, ':') || text->at < text->end) && !take_number(text, 2, 59, &minutes)))
        return false;
    *minutes_east = sign * (hours * 60 + minutes);
    return true;
}

bool jc_stamp_day(const char *text, size_t length, uint16_t latest, uint16_t *day)
{
    struct text rest = {text, text + length};
    int days, minutes = 0, minutes_east = 0;

    if (!take_date(&rest, &days))
        return false;
    if ((take(&rest, ' ') || take(&rest, 'T') || take(&rest, 't')) &&
        !(take_time(&rest, &minutes) && take_zone(&rest, &minutes_east)))
        return false;

    days += (minutes - minutes_east + MINUTES_PER_DAY) / MINUTES_PER_DAY - 1;
    *day = (uint16_t)JC_MAX(0, JC_MIN(days, latest));
    return rest.at == rest.end;
}
