#include "base/stamp.h"

#include "base/text.h"

enum {
    DATE_LENGTH = sizeof "2021-09-13" - 1,
    CLOCK_LENGTH = sizeof "T10:50:16" - 1,
    MINUTES_PER_DAY = 24 * 60,
    DAYS_BEFORE_1970 = 719468,
    NO_NUMBER = 10000,
};

static inline unsigned two_digits(const char *text)
{
    const unsigned tens = (unsigned)(text[0] - '0'), units = (unsigned)(text[1] - '0');

    return tens <= 9 && units <= 9 ? tens * 10 + units : NO_NUMBER;
}

static unsigned days_in_month(unsigned year, unsigned month)
{
    static const uint8_t DAYS[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);

    return month == 2 && leap ? 29 : DAYS[month];
}

/* strptime() and timegm() would take longer than all the rest of a short record. */
static bool read_date(const char *text, int *days)
{
    const unsigned year = two_digits(text) * 100 + two_digits(text + 2);
    const unsigned month = two_digits(text + 5), day = two_digits(text + 8);

    if (text[4] != '-' || text[7] != '-' || year == 0 || year >= NO_NUMBER || month > 12 ||
        day == 0 || day > days_in_month(year, month))
        return false;

    /* In years that start in March the leap day comes last, and five months have 153 days. */
    const unsigned years = year - (month < 3), months = month < 3 ? month + 9 : month - 3;
    const unsigned leaps = years / 4 - years / 100 + years / 400;
    *days = (int)(years * 365 + leaps + (153 * months + 2) / 5 + day - 1) - DAYS_BEFORE_1970;
    return true;
}

static bool read_zone(const char *text, size_t length, int *minutes_east)
{
    *minutes_east = 0;
    if (length <= 1)
        return length == 0 || text[0] == 'Z' || text[0] == 'z';
    if ((text[0] != '+' && text[0] != '-') ||
        (length != 3 && length != 5 && (length != 6 || text[3] != ':')))
        return false;

    const unsigned hours = two_digits(text + 1);
    const unsigned minutes = length > 3 ? two_digits(text + length - 2) : 0;
    *minutes_east = (int)(hours * 60 + minutes) * (text[0] == '-' ? -1 : 1);
    return hours < 24 && minutes < 60;
}

/* Reads all that follows the date. In UTC the time may fall before or after that day. */
static bool read_time(const char *text, size_t length, int *utc_minutes)
{
    size_t zone = CLOCK_LENGTH;
    int minutes_east;

    if (length < CLOCK_LENGTH || (text[0] != ' ' && text[0] != 'T' && text[0] != 't') ||
        text[3] != ':' || text[6] != ':')
        return false;
    if (zone < length && text[zone] == '.')
        for (zone++; zone < length && jc_is_digit(text[zone]);)
            zone++;
    if (!read_zone(text + zone, length - zone, &minutes_east))
        return false;

    const unsigned hour = two_digits(text + 1), minute = two_digits(text + 4);
    *utc_minutes = (int)(hour * 60 + minute) - minutes_east;
    return hour < 24 && minute < 60 && two_digits(text + 7) <= 60;
}

bool jc_stamp_day(const char *text, size_t length, uint16_t latest, uint16_t *day)
{
    int days, minutes = 0;

    if (length < DATE_LENGTH || !read_date(text, &days) ||
        (length > DATE_LENGTH && !read_time(text + DATE_LENGTH, length - DATE_LENGTH, &minutes)))
        return false;
    days += (minutes >= MINUTES_PER_DAY) - (minutes < 0);
    *day = (uint16_t)JC_MAX(0, JC_MIN(days, latest));
    return true;
}

bool jc_stamp_seconds(const char *text, size_t length, int64_t *seconds)
{
    const bool timed = length > DATE_LENGTH;
    int days, minutes = 0;

    if (length < DATE_LENGTH || !read_date(text, &days) ||
        (timed && !read_time(text + DATE_LENGTH, length - DATE_LENGTH, &minutes)))
        return false;
    *seconds = ((int64_t)days * MINUTES_PER_DAY + minutes) * 60 +
               (timed ? two_digits(text + DATE_LENGTH + CLOCK_LENGTH - 2) : 0);
    return true;
}
