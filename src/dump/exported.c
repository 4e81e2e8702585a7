#include "dump/exported.h"

#include "base/stamp.h"
#include "base/text.h"
#include "galaxy/permit.h"
#include "input/scanner.h"

enum permit { UNSTATED, OPEN, LOCKED };

struct fields {
    uint64_t id64;
    struct jc_string name, star_class, updated; /* Of length 0 if absent. */
    double x, y, z, companion_ls[JC_COMPANIONS];
    unsigned companion_kinds; /* How many of those were given, if only as none. */
    enum permit permit;
    struct jc_system listed; /* Only its flags and doubts. */
    enum jc_reject fault;
};

static void note_fact(struct fields *fields, const char *word, size_t length,
                      enum jc_fact_list list)
{
    if (!jc_facts_list(&fields->listed, list, word, length))
        fields->fault = JC_REJECT_BAD_RECORD;
}

/* Only an export may name a stand-in, and only one that could have been ours. */
static enum jc_reject place(const struct fields *fields, uint16_t day, struct jc_report *report)
{
    const enum jc_reject refused = jc_report_init(report, fields->id64, day, JC_REPORT_FROM_DUMP);
    struct jc_point at;

    if (refused != JC_REJECT_NONE && !jc_id64_could_stand_in(fields->id64))
        return refused;
    if (!jc_point_from_ly(fields->x, fields->y, fields->z, &at))
        return JC_REJECT_BAD_POSITION;
    JC_CHECK(jc_report_set_position(report, at));
    return jc_report_set_name(report, fields->name.text, fields->name.length);
}

/* An export's permit may come from the built-in locks, which are no part of the record. */
static void report_permit(struct jc_report *report, enum permit permit)
{
    struct jc_star *star = &report->system.star;

    if (permit == UNSTATED || (permit == LOCKED && jc_permit_needed(star)))
        return;
    report->flags |= JC_REPORT_STATES_PERMIT;
    if (permit == LOCKED)
        star->flags |= JC_PERMIT;
}

static enum jc_reject to_report(const struct fields *fields, uint16_t today,
                                struct jc_report *report)
{
    struct jc_star *star = &report->system.star;
    uint16_t day = 0;

    JC_CHECK(fields->fault);
    if (fields->updated.length > 0 &&
        !jc_stamp_day(fields->updated.text, fields->updated.length, today, &day))
        return JC_REJECT_BAD_DATE;
    JC_CHECK(place(fields, day, report));

    star->flags = fields->listed.star.flags;
    jc_system_copy_doubts(&report->system, &fields->listed, UINT16_MAX);
    if (fields->star_class.length > 0) {
        star->star_class = jc_class_parse(fields->star_class.text, fields->star_class.length);
        if (star->star_class == JC_CLASS_UNKNOWN)
            return JC_REJECT_BAD_RECORD;
    }

    /* As in a dump, a system whose stars were never scanned does not deny having companions. */
    bool scanned = star->star_class != JC_CLASS_UNKNOWN && (star->flags & JC_WEAK_CLASS) == 0;
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if (!(fields->companion_ls[kind] >= 0 && fields->companion_ls[kind] <= JC_COMPANION_MAX_LS))
            return JC_REJECT_BAD_RECORD;
        star->companion_ls[kind] = (uint32_t)ceil(fields->companion_ls[kind]);
        scanned |= star->companion_ls[kind] != 0;
    }
    if (scanned && fields->companion_kinds == JC_COMPANIONS)
        report->flags |= JC_REPORT_LISTS_STARS;
    report_permit(report, fields->permit);
    return JC_REJECT_NONE;
}

static void start(struct fields *fields)
{
    fields->id64 = 0;
    fields->name.length = fields->star_class.length = fields->updated.length = 0;
    fields->name.text = "";
    fields->x = fields->y = fields->z = NAN;
    memset(fields->companion_ls, 0, sizeof fields->companion_ls);
    fields->companion_kinds = fields->listed.star.flags = fields->listed.star.doubts = 0;
    fields->permit = UNSTATED;
    fields->fault = JC_REJECT_NONE;
}

static void set_text(struct jc_string *string, const char *text)
{
    string->text = text;
    string->length = strlen(text);
}

static void note_words(struct fields *fields, const char *words, enum jc_fact_list list)
{
    while (*(words += strspn(words, " ")) != '\0') {
        note_fact(fields, words, strcspn(words, " "), list);
        words += strcspn(words, " ");
    }
}

enum jc_reject jc_exported_row_read(const struct jc_exported_row *row, uint16_t today,
                                    struct jc_report *report)
{
    struct fields fields;

    start(&fields);
    if (!jc_text_to_u64(row->id64, &fields.id64))
        return JC_REJECT_BAD_ID64;
    set_text(&fields.name, row->name);
    set_text(&fields.star_class, row->star_class);
    set_text(&fields.updated, row->updated);
    fields.x = row->x;
    fields.y = row->y;
    fields.z = row->z;
    memcpy(fields.companion_ls, row->companion_ls, sizeof fields.companion_ls);
    fields.companion_kinds = row->lists_companions ? JC_COMPANIONS : 0;
    for (enum jc_fact_list list = 0; list < JC_FACT_LISTS; list++)
        note_words(&fields, row->lists[list], list);

    if (strcasecmp(row->permit, "true") == 0 || strcmp(row->permit, "1") == 0)
        fields.permit = LOCKED;
    else if (strcasecmp(row->permit, "false") == 0 || strcmp(row->permit, "0") == 0)
        fields.permit = OPEN;
    else if (row->permit[0] != '\0')
        return JC_REJECT_BAD_RECORD;
    return to_report(&fields, today, report);
}

static void scan_text(struct jc_scanner *scanner, struct fields *fields, struct jc_string *string,
                      enum jc_reject fault)
{
    const struct jc_token token = jc_scan_value(scanner);

    if (jc_token_is_given(token) && !jc_token_string(token, string))
        fields->fault = fault;
}

static void scan_companion(struct jc_scanner *scanner, struct fields *fields,
                           enum jc_companion kind)
{
    const struct jc_token token = jc_scan_value(scanner);

    fields->companion_ls[kind] = jc_token_is_given(token) ? jc_token_number(token) : 0;
    fields->companion_kinds++;
}

static void scan_permit(struct jc_scanner *scanner, struct fields *fields)
{
    const struct jc_token token = jc_scan_value(scanner);

    if (token.kind == JC_TOKEN_TRUE || token.kind == JC_TOKEN_FALSE)
        fields->permit = token.kind == JC_TOKEN_TRUE ? LOCKED : OPEN;
    else if (jc_token_is_given(token))
        fields->fault = JC_REJECT_BAD_RECORD;
}

static void scan_facts(struct jc_scanner *scanner, struct fields *fields, enum jc_fact_list list)
{
    struct jc_string word;

    if (*scanner->at != '[' && *scanner->at != 'n')
        fields->fault = JC_REJECT_BAD_RECORD;
    for (bool more = jc_scan_enter(scanner, '['); more; more = jc_scan_more(scanner, ']')) {
        if (jc_token_string(jc_scan_value(scanner), &word))
            note_fact(fields, word.text, word.length, list);
        else
            fields->fault = JC_REJECT_BAD_RECORD;
    }
}

static void scan_member(struct jc_scanner *scanner, struct fields *fields)
{
    if (jc_scan_key_is(scanner, "id64"))
        fields->fault = jc_token_u64(jc_scan_value(scanner), &fields->id64) ? fields->fault
                                                                            : JC_REJECT_BAD_ID64;
    else if (jc_scan_key_is(scanner, "name"))
        scan_text(scanner, fields, &fields->name, JC_REJECT_BAD_NAME);
    else if (jc_scan_key_is(scanner, "x"))
        fields->x = jc_scan_number(scanner);
    else if (jc_scan_key_is(scanner, "y"))
        fields->y = jc_scan_number(scanner);
    else if (jc_scan_key_is(scanner, "z"))
        fields->z = jc_scan_number(scanner);
    else if (jc_scan_key_is(scanner, "class"))
        scan_text(scanner, fields, &fields->star_class, JC_REJECT_BAD_RECORD);
    else if (jc_scan_key_is(scanner, "companion_ls"))
        scan_companion(scanner, fields, JC_COMPANION_SCOOP);
    else if (jc_scan_key_is(scanner, "neutron_ls"))
        scan_companion(scanner, fields, JC_COMPANION_NEUTRON);
    else if (jc_scan_key_is(scanner, "dwarf_ls"))
        scan_companion(scanner, fields, JC_COMPANION_DWARF);
    else if (jc_scan_key_is(scanner, "permit"))
        scan_permit(scanner, fields);
    else if (jc_scan_key_is(scanner, "updated"))
        scan_text(scanner, fields, &fields->updated, JC_REJECT_BAD_DATE);
    else if (jc_scan_key_is(scanner, "unconfirmed"))
        scan_facts(scanner, fields, JC_LIST_UNCONFIRMED);
    else if (jc_scan_key_is(scanner, "pinned"))
        scan_facts(scanner, fields, JC_LIST_PINNED);
    else if (jc_scan_key_is(scanner, "disputed"))
        scan_facts(scanner, fields, JC_LIST_DISPUTED);
    else if (jc_scan_key_is(scanner, "one_source"))
        scan_facts(scanner, fields, JC_LIST_ONE_SOURCE);
    else
        jc_scan_skip_member(scanner);
}

enum jc_reject jc_exported_json_read(const char *text, uint16_t today, struct jc_report *report)
{
    struct jc_scanner scanner;
    struct fields fields;

    start(&fields);
    jc_scanner_init(&scanner, text);
    for (bool more = jc_scan_enter(&scanner, '{'); more; more = jc_scan_more(&scanner, '}'))
        scan_member(&scanner, &fields);
    return to_report(&fields, today, report);
}
