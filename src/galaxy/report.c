#include "galaxy/report.h"

#include "base/text.h"

const char *jc_reject_name(enum jc_reject reason)
{
    static const char *const NAMES[JC_REJECT_COUNT] = {
        [JC_REJECT_NONE] = "none",
        [JC_REJECT_TOO_LARGE] = "too_large",
        [JC_REJECT_BAD_COMPRESSION] = "bad_compression",
        [JC_REJECT_BAD_JSON] = "bad_json",
        [JC_REJECT_BAD_RECORD] = "bad_record",
        [JC_REJECT_BAD_ID64] = "bad_id64",
        [JC_REJECT_BAD_NAME] = "bad_name",
        [JC_REJECT_BAD_POSITION] = "bad_position",
        [JC_REJECT_BAD_DATE] = "bad_date",
        [JC_REJECT_OUTSIDE_BOXEL] = "outside_boxel",
        [JC_REJECT_WRONG_SYSTEM] = "wrong_system",
        [JC_REJECT_UNKNOWN_SCHEMA] = "unknown_schema",
        [JC_REJECT_GAME_VERSION] = "game_version",
        [JC_REJECT_NO_POSITION] = "no_position",
        [JC_REJECT_BLOCKED] = "blocked",
    };

    return NAMES[reason];
}

static void start(struct jc_report *report, uint64_t id64, uint16_t day, unsigned flags)
{
    report->flags = flags;
    report->program = report->body = 0;
    report->source = NULL;
    /* Even without a position the record is then fit to pack. */
    report->system.star = (struct jc_star){.id64 = id64, .at = jc_id64_box(id64).low, .day = day};
    memset(&report->system.name, 0, JC_NAME_HEAD);
}

enum jc_reject jc_report_init(struct jc_report *report, uint64_t id64, uint16_t day, unsigned flags)
{
    start(report, id64, day, flags);
    return id64 == 0 || jc_id64_is_stand_in(id64) ? JC_REJECT_BAD_ID64 : JC_REJECT_NONE;
}

enum jc_reject jc_report_init_unaddressed(struct jc_report *report, struct jc_point at,
                                          const char *name, size_t name_length, uint16_t day,
                                          unsigned flags)
{
    uint64_t id64;

    if (!jc_box_holds(JC_GALAXY, at))
        return JC_REJECT_BAD_POSITION;
    if (!jc_name_address(name, name_length, at, &id64))
        id64 = jc_id64_stand_in(at);
    start(report, id64, day, flags | JC_REPORT_HAS_POSITION | JC_REPORT_UNADDRESSED);
    report->system.star.at = at;
    return jc_report_set_name(report, name, name_length);
}

enum jc_reject jc_report_set_position(struct jc_report *report, struct jc_point at)
{
    if (!jc_box_holds(jc_id64_box(report->system.star.id64), at))
        return JC_REJECT_OUTSIDE_BOXEL;
    report->system.star.at = at;
    report->flags |= JC_REPORT_HAS_POSITION;
    return JC_REJECT_NONE;
}

static bool is_ascii(const char *text, size_t length)
{
    int others = 0; /* NUL counts as one. */

    for (size_t i = 0; i < length; i++)
        others |= (signed char)text[i] - 1;
    return others >= 0;
}

enum jc_reject jc_report_set_name(struct jc_report *report, const char *text, size_t length)
{
    struct jc_name *name = &report->system.name;

    if (length == 0 || length > JC_NAME_MAX)
        return JC_REJECT_BAD_NAME;
    jc_name_set(name, text, length, report->system.star.id64);
    return is_ascii(text, name->length) || jc_text_is_utf8(text, name->length) ? JC_REJECT_NONE
                                                                               : JC_REJECT_BAD_NAME;
}

void jc_report_add_star(struct jc_report *report, uint8_t star_class, double distance_ls)
{
    if (distance_ls == 0)
        report->system.star.star_class = star_class;
    else
        jc_companions_add(report->system.star.companion_ls, star_class, distance_ls);
}
