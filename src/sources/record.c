#include "sources/record.h"

#include "sources/stamp.h"

static uint8_t class_of(struct jc_token token)
{
    struct jc_string name;

    return jc_token_string(token, &name) ? jc_class_parse(name.text, name.length)
                                         : JC_CLASS_UNKNOWN;
}

JC_SCAN_INLINE void note_body_member(struct jc_body *body, struct jc_token key,
                                     struct jc_token value)
{
    if (jc_token_is(key, "type"))
        body->type = value;
    else if (jc_token_is(key, "subType"))
        body->sub_type = value;
    else if (jc_token_is(key, "distanceToArrival"))
        body->distance_ls = value;
    else if (jc_token_is(key, "mainStar") || jc_token_is(key, "isMainStar"))
        body->is_main = value.kind == JC_TOKEN_TRUE;
}

static void add_body(struct jc_stars *stars, const struct jc_body *body)
{
    if (!jc_token_is(body->type, "Star"))
        return;

    const uint8_t star_class = class_of(body->sub_type);
    stars->has_any = true;
    if (body->is_main && !stars->has_main) {
        stars->has_main = true;
        stars->main_class = star_class;
        return;
    }

    const double distance_ls = jc_token_number(body->distance_ls);
    if (distance_ls == 0 && stars->class_at_arrival == JC_CLASS_UNKNOWN)
        stars->class_at_arrival = star_class;
    else
        jc_companions_add(stars->companion_ls, star_class, distance_ls);
}

static void scan_bodies(struct jc_scanner *scanner, struct jc_stars *stars)
{
    for (bool bodies = jc_scan_enter(scanner, '['); bodies; bodies = jc_scan_next(scanner, ']')) {
        struct jc_body body = {0};

        for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_next(scanner, '}')) {
            const struct jc_token key = jc_scan_key(scanner);

            note_body_member(&body, key, jc_scan_value(scanner));
        }
        add_body(stars, &body);
    }
}

static void scan_coords(struct jc_scanner *scanner, struct jc_record *record)
{
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_next(scanner, '}')) {
        const struct jc_token key = jc_scan_key(scanner), value = jc_scan_value(scanner);

        if (jc_token_is(key, "x"))
            record->x = value;
        else if (jc_token_is(key, "y"))
            record->y = value;
        else if (jc_token_is(key, "z"))
            record->z = value;
    }
}

/* Members that tell one format from another by being there. */
enum mark {
    HAS_COORDS = 1 << 0,
    HAS_BODIES = 1 << 1,
    HAS_DATE = 1 << 2,
    HAS_EDSM_ID = 1 << 3,
    HAS_SCHEMA = 1 << 4,
};

/* Returns the member's mark, if it has one. */
JC_SCAN_INLINE unsigned scan_member(struct jc_scanner *scanner, struct jc_record *record)
{
    const struct jc_token key = jc_scan_key(scanner);

    if (jc_token_is(key, "coords")) {
        scan_coords(scanner, record);
        return HAS_COORDS;
    }
    if (jc_token_is(key, "bodies")) {
        scan_bodies(scanner, &record->stars);
        return HAS_BODIES;
    }

    const struct jc_token value = jc_scan_value(scanner);
    if (jc_token_is(key, "id64")) {
        record->id64 = value;
    } else if (jc_token_is(key, "name")) {
        record->name = value;
    } else if (jc_token_is(key, "date")) {
        record->stamp = value;
        return HAS_DATE;
    } else if (jc_token_is(key, "updateTime")) {
        record->stamp = value;
    } else if (jc_token_is(key, "mainStar")) {
        record->main_star = value;
    } else if (jc_token_is(key, "needsPermit")) {
        record->needs_permit = value;
    } else if (jc_token_is(key, "systemId64")) {
        record->system_id64 = value;
    } else if (jc_token_is(key, "event")) {
        record->event = value;
    } else if (jc_token_is(key, "id")) {
        return HAS_EDSM_ID;
    } else if (jc_token_is(key, "$schemaRef")) {
        return HAS_SCHEMA;
    } else {
        note_body_member(&record->body, key, value);
    }
    return 0;
}

static enum jc_record_kind kind_of(const struct jc_record *record, unsigned marks)
{
    if ((marks & (HAS_COORDS | HAS_EDSM_ID)) == (HAS_COORDS | HAS_EDSM_ID))
        return JC_RECORD_EDSM_SYSTEM;
    if (marks & HAS_COORDS)
        return marks & (HAS_BODIES | HAS_DATE) ? JC_RECORD_SPANSH_GALAXY : JC_RECORD_SPANSH_SYSTEM;
    if (marks & HAS_SCHEMA)
        return JC_RECORD_ENVELOPE;
    if (record->system_id64.kind != JC_TOKEN_ABSENT && record->body.type.kind != JC_TOKEN_ABSENT)
        return JC_RECORD_EDSM_BODY;
    return record->event.kind == JC_TOKEN_STRING ? JC_RECORD_EVENT : JC_RECORD_UNKNOWN;
}

void jc_record_scan(struct jc_scanner *scanner, struct jc_record *record)
{
    static const struct jc_record EMPTY;
    unsigned marks = 0;

    *record = EMPTY;
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_next(scanner, '}'))
        marks |= scan_member(scanner, record);
    record->kind = kind_of(record, marks);
}

static enum jc_reject read_day(struct jc_token token, uint16_t today, uint16_t *day)
{
    struct jc_string stamp;

    *day = 0;
    if (jc_token_is_given(token) &&
        !(jc_token_string(token, &stamp) && jc_stamp_day(stamp.text, stamp.length, today, day)))
        return JC_REJECT_BAD_DATE;
    return JC_REJECT_NONE;
}

static enum jc_reject start_report(struct jc_report *report, struct jc_token address, uint16_t day)
{
    uint64_t id64;

    if (!jc_token_u64(address, &id64))
        return JC_REJECT_BAD_ID64;
    return jc_report_init(report, id64, day, JC_REPORT_FROM_DUMP);
}

static void report_stars(struct jc_report *report, const struct jc_stars *stars)
{
    struct jc_star *star = &report->system.star;

    memcpy(star->companion_ls, stars->companion_ls, sizeof star->companion_ls);
    star->star_class = stars->has_main ? stars->main_class : stars->class_at_arrival;
    if (stars->has_main)
        jc_report_add_companion(report, stars->class_at_arrival, 0);
}

static enum jc_reject place_system(const struct jc_record *record, uint16_t day,
                                   struct jc_report *report)
{
    struct jc_string name;
    struct jc_point at;

    if (!jc_token_string(record->name, &name))
        return JC_REJECT_BAD_NAME;
    if (!jc_point_from_ly(jc_token_number(record->x), jc_token_number(record->y),
                          jc_token_number(record->z), &at))
        return JC_REJECT_BAD_POSITION;
    if (!jc_token_is_given(record->id64))
        return jc_report_init_unaddressed(report, at, name.text, name.length, day,
                                          JC_REPORT_FROM_DUMP);
    JC_CHECK(start_report(report, record->id64, day));
    JC_CHECK(jc_report_set_position(report, at));
    return jc_report_set_name(report, name.text, name.length);
}

static enum jc_reject read_system(const struct jc_record *record, uint16_t today,
                                  struct jc_report *report)
{
    const enum jc_token_kind permit = record->needs_permit.kind;
    uint16_t day;

    JC_CHECK(read_day(record->stamp, today, &day));
    JC_CHECK(place_system(record, day, report));
    if (record->stars.has_any) {
        report->flags |= JC_REPORT_LISTS_STARS;
        report_stars(report, &record->stars);
    } else if (jc_token_is_given(record->main_star)) {
        report->system.star.star_class = class_of(record->main_star);
    }
    if (permit == JC_TOKEN_TRUE || permit == JC_TOKEN_FALSE)
        report->flags |= JC_REPORT_STATES_PERMIT;
    if (permit == JC_TOKEN_TRUE)
        report->system.star.flags |= JC_PERMIT;
    return JC_REJECT_NONE;
}

static enum jc_reject read_star(const struct jc_record *record, uint16_t today,
                                struct jc_report *report)
{
    struct jc_stars stars = {0};
    uint16_t day;

    JC_CHECK(read_day(record->stamp, today, &day));
    JC_CHECK(start_report(report, record->system_id64, day));
    add_body(&stars, &record->body);
    report_stars(report, &stars);
    return JC_REJECT_NONE;
}

enum jc_status jc_record_report(const struct jc_record *record, uint16_t today,
                                const struct jc_sink *sink, uint64_t line, struct jc_error *err)
{
    struct jc_report report;

    if (record->kind != JC_RECORD_EDSM_BODY)
        return jc_sink_put(sink, read_system(record, today, &report), &report, line, err);
    if (jc_token_is(record->body.type, "Star"))
        return jc_sink_put(sink, read_star(record, today, &report), &report, line, err);
    return JC_OK;
}
