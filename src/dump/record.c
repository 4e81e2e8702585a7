#include "dump/record.h"

#include "base/stamp.h"

static uint8_t class_of(struct jc_token token)
{
    struct jc_string name;

    return jc_token_string(token, &name) ? jc_class_parse(name.text, name.length)
                                         : JC_CLASS_UNKNOWN;
}

JC_SCAN_INLINE void scan_body_member(struct jc_scanner *scanner, struct jc_body *body)
{
    if (jc_scan_key_is(scanner, "type"))
        body->type = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "subType"))
        body->sub_type = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "distanceToArrival"))
        body->distance_ls = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "mainStar") || jc_scan_key_is(scanner, "isMainStar"))
        body->is_main = jc_scan_value(scanner).kind == JC_TOKEN_TRUE;
    else
        jc_scan_skip_member(scanner);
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

static void scan_bodies(struct jc_scanner *scanner, struct jc_record *record)
{
    record->has_bodies = true;
    for (bool bodies = jc_scan_enter(scanner, '['); bodies; bodies = jc_scan_more(scanner, ']')) {
        struct jc_body body = {0};

        for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_more(scanner, '}'))
            scan_body_member(scanner, &body);
        add_body(&record->stars, &body);
    }
}

static void scan_coords(struct jc_scanner *scanner, struct jc_record *record)
{
    record->has_coords = true;
    record->x = record->y = record->z = NAN;
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_more(scanner, '}')) {
        if (jc_scan_key_is(scanner, "x"))
            record->x = jc_scan_number(scanner);
        else if (jc_scan_key_is(scanner, "y"))
            record->y = jc_scan_number(scanner);
        else if (jc_scan_key_is(scanner, "z"))
            record->z = jc_scan_number(scanner);
        else
            jc_scan_skip_member(scanner);
    }
}

static void scan_primary_star(struct jc_scanner *scanner, struct jc_record *record)
{
    record->has_primary_star = true;
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_more(scanner, '}')) {
        if (jc_scan_key_is(scanner, "type"))
            record->main_star = jc_scan_value(scanner);
        else
            jc_scan_skip_member(scanner);
    }
}

JC_SCAN_INLINE void scan_member(struct jc_scanner *scanner, struct jc_record *record)
{
    if (jc_scan_key_is(scanner, "id64"))
        record->id64 = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "name"))
        record->name = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "coords"))
        scan_coords(scanner, record);
    else if (jc_scan_key_is(scanner, "date"))
        record->date = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "bodies"))
        scan_bodies(scanner, record);
    else if (jc_scan_key_is(scanner, "updateTime"))
        record->update_time = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "mainStar"))
        record->main_star = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "needsPermit") || jc_scan_key_is(scanner, "requirePermit"))
        record->needs_permit = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "systemId64"))
        record->system_id64 = jc_scan_value(scanner);
    else if (jc_scan_key_is(scanner, "id"))
        record->has_edsm_id = jc_token_is_given(jc_scan_value(scanner));
    else if (jc_scan_key_is(scanner, "$schemaRef"))
        record->has_schema = jc_token_is_given(jc_scan_value(scanner));
    else if (jc_scan_key_is(scanner, "event"))
        record->has_event = jc_scan_value(scanner).kind == JC_TOKEN_STRING;
    else if (jc_scan_key_is(scanner, "x"))
        record->has_x = jc_scan_value(scanner).kind != JC_TOKEN_ABSENT;
    else if (jc_scan_key_is(scanner, "primaryStar"))
        scan_primary_star(scanner, record);
    else
        scan_body_member(scanner, &record->body);
}

static enum jc_record_kind kind_of(const struct jc_record *record)
{
    if (record->has_coords && record->has_primary_star)
        return JC_RECORD_EDSM_API;
    if (record->has_coords && record->has_edsm_id)
        return JC_RECORD_EDSM_SYSTEM;
    if (record->has_coords && (record->has_bodies || jc_token_is_given(record->date)))
        return JC_RECORD_SPANSH_GALAXY;
    if (record->has_coords)
        return JC_RECORD_SPANSH_SYSTEM;
    if (record->has_schema)
        return JC_RECORD_ENVELOPE;
    if (record->system_id64.kind != JC_TOKEN_ABSENT && jc_token_is_given(record->body.type))
        return JC_RECORD_EDSM_BODY;
    if (record->has_x && record->id64.kind != JC_TOKEN_ABSENT && !record->has_event)
        return JC_RECORD_EXPORTED;
    return record->has_event ? JC_RECORD_EVENT : JC_RECORD_UNKNOWN;
}

void jc_record_scan(struct jc_scanner *restrict scanner, struct jc_record *restrict record)
{
    static const struct jc_record EMPTY; /* Copying this is quicker than memset(). */

    *record = EMPTY;
    for (bool more = jc_scan_enter(scanner, '{'); more; more = jc_scan_more(scanner, '}'))
        scan_member(scanner, record);
    record->kind = kind_of(record);
}

static enum jc_reject read_day(const struct jc_record *record, uint16_t today, uint16_t *day)
{
    const struct jc_token token =
        jc_token_is_given(record->date) ? record->date : record->update_time;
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
        jc_companions_add(star->companion_ls, stars->class_at_arrival, 0);
}

static enum jc_reject place_system(const struct jc_record *record, uint16_t day,
                                   struct jc_report *report)
{
    struct jc_string name;
    struct jc_point at;

    if (!jc_token_string(record->name, &name))
        return JC_REJECT_BAD_NAME;
    if (!jc_point_from_ly(record->x, record->y, record->z, &at))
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

    JC_CHECK(read_day(record, today, &day));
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

    JC_CHECK(read_day(record, today, &day));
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
