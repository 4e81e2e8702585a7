#include "export/lines.h"

#include <csv.h>
#include <jansson.h>
#include <time.h>

#include "base/clock.h"
#include "base/text.h"
#include "export/digits.h"
#include "galaxy/correction.h"
#include "galaxy/permit.h"

enum { ESCAPED_NAME_MAX = 6 * JC_NAME_BUFFER, NEAR_LY = 100 };

/* Only the distance of a companion is kept, so the formats that list stars get a typical one. */
static const uint8_t COMPANION_CLASSES[JC_COMPANIONS] = {
    [JC_COMPANION_SCOOP] = JC_CLASS_M,
    [JC_COMPANION_NEUTRON] = JC_CLASS_NEUTRON,
    [JC_COMPANION_DWARF] = JC_CLASS_FIRST_DWARF,
};

static char *put_text(char *out, const char *text)
{
    while (*text != '\0')
        *out++ = *text++;
    return out;
}

/* Both take five bytes, if one has its NUL, so there is no branch. */
static char *put_truth(char *out, bool truth)
{
    return jc_put_bytes(out, truth ? "true" : "false", sizeof "true") - truth;
}

static char *put_date(char *out, uint16_t day, struct jc_speller *speller)
{
    struct jc_spelled_day *known = &speller->days[day % JC_COUNT(speller->days)];

    if (known->day != day || known->date[0] == '\0') {
        const time_t seconds = (time_t)day * JC_SECONDS_PER_DAY;
        struct tm parts;

        strftime(out, sizeof known->date + 1, "%F", gmtime_r(&seconds, &parts));
        memcpy(known->date, out, sizeof known->date);
        known->day = day;
    }
    return jc_put_bytes(out, known->date, sizeof known->date);
}

/* Systems come in spatial order, and few are anywhere near a built-in lock. */
static bool needs_permit(const struct jc_star *star, struct jc_speller *speller)
{
    if (!speller->knows_near || !jc_box_holds(speller->near, star->at)) {
        speller->near = jc_box_around(star->at, NEAR_LY);
        speller->locks_near = jc_permit_locks_any(speller->near);
        speller->knows_near = true;
    }
    return speller->locks_near ? jc_permit_needed(star) : (star->flags & JC_PERMIT) != 0;
}

/* Whether every format takes it as it is. A procedural suffix always is. */
static bool is_plain(const struct jc_name *name)
{
    static const uint64_t AWKWARD = UINT32_MAX | 1ull << '"' | 1ull << ',' | 1ull << ';';
    bool awkward = name->length == 0 || name->text[0] == ' ' || name->text[name->length - 1] == ' ';

    for (size_t i = 0; i < name->length; i++) {
        const unsigned char c = (unsigned char)name->text[i];

        awkward |= ((c < 64) & (AWKWARD >> c % 64)) | (c == '\\');
    }
    return !awkward;
}

static char *put_json_name(char *out, const struct jc_system *system)
{
    char name[JC_NAME_BUFFER];

    if (is_plain(&system->name)) {
        *out++ = '"';
        out += jc_name_spell(&system->name, system->star.id64, out);
        return JC_PUT_LITERAL(out, "\"");
    }
    jc_name_spell(&system->name, system->star.id64, name);
    json_t *string = json_string(name);
    const size_t length = json_dumpb(string, out, ESCAPED_NAME_MAX, JSON_ENCODE_ANY);
    json_decref(string);
    return length > 0 ? out + length : NULL;
}

static char *put_csv_name(char *out, const struct jc_system *system, const char *suffix,
                          const struct jc_speller *speller)
{
    char name[JC_NAME_BUFFER + 8], inert[2 * sizeof name];

    if (speller->never_quotes || (is_plain(&system->name) && !speller->for_spreadsheet))
        return put_text(out + jc_name_spell(&system->name, system->star.id64, out), suffix);

    *put_text(name + jc_name_spell(&system->name, system->star.id64, name), suffix) = '\0';
    const char *text = speller->for_spreadsheet ? jc_text_for_spreadsheet(name, inert) : name;
    return out + csv_write(out, ESCAPED_NAME_MAX, text, strlen(text));
}

static char *put_json_position(char *out, struct jc_point at)
{
    out = jc_put_coordinate(JC_PUT_LITERAL(out, "\"x\":"), at.x);
    out = jc_put_coordinate(JC_PUT_LITERAL(out, ",\"y\":"), at.y);
    return jc_put_coordinate(JC_PUT_LITERAL(out, ",\"z\":"), at.z);
}

static char *put_csv_position(char *out, struct jc_point at)
{
    out = jc_put_coordinate(JC_PUT_LITERAL(out, ","), at.x);
    out = jc_put_coordinate(JC_PUT_LITERAL(out, ","), at.y);
    return jc_put_coordinate(JC_PUT_LITERAL(out, ","), at.z);
}

static char *put_facts(char *out, struct jc_fact_names names, const char *quote,
                       const char *separator)
{
    for (size_t i = 0; names.items[i] != NULL; i++) {
        out = put_text(put_text(out, i > 0 ? separator : ""), quote);
        out = put_text(put_text(out, names.items[i]), quote);
    }
    return out;
}

static char *put_json_ls(char *out, uint32_t ls)
{
    return ls != 0 ? jc_put_number(out, ls) : JC_PUT_LITERAL(out, "null");
}

char *jc_put_jsonl(char *out, const struct jc_system *system, struct jc_speller *speller)
{
    const struct jc_star *star = &system->star;

    out = jc_put_number(JC_PUT_LITERAL(out, "{\"id64\":"), star->id64);
    out = put_json_name(JC_PUT_LITERAL(out, ",\"name\":"), system);
    if (out == NULL)
        return NULL;
    out = put_json_position(JC_PUT_LITERAL(out, ","), star->at);
    if (star->star_class == JC_CLASS_UNKNOWN) {
        out = JC_PUT_LITERAL(out, ",\"class\":null,\"scoopable\":false");
    } else {
        out = put_text(JC_PUT_LITERAL(out, ",\"class\":\""), jc_class_code(star->star_class));
        out = put_truth(JC_PUT_LITERAL(out, "\",\"scoopable\":"),
                        jc_class_is_scoopable(star->star_class));
    }
    out = put_json_ls(JC_PUT_LITERAL(out, ",\"companion_ls\":"),
                      star->companion_ls[JC_COMPANION_SCOOP]);
    out = put_json_ls(JC_PUT_LITERAL(out, ",\"neutron_ls\":"),
                      star->companion_ls[JC_COMPANION_NEUTRON]);
    out =
        put_json_ls(JC_PUT_LITERAL(out, ",\"dwarf_ls\":"), star->companion_ls[JC_COMPANION_DWARF]);
    out = put_truth(JC_PUT_LITERAL(out, ",\"permit\":"), needs_permit(star, speller));
    if (star->day == 0)
        out = JC_PUT_LITERAL(out, ",\"updated\":null");
    else
        out = JC_PUT_LITERAL(put_date(JC_PUT_LITERAL(out, ",\"updated\":\""), star->day, speller),
                             "\"");
    if (jc_star_lists_nothing(star))
        return JC_PUT_LITERAL(
            out, ",\"unconfirmed\":[],\"pinned\":[],\"disputed\":[],\"one_source\":[]}\n");
    for (enum jc_fact_list list = 0; list < JC_FACT_LISTS; list++) {
        out =
            JC_PUT_LITERAL(put_text(JC_PUT_LITERAL(out, ",\""), JC_FACT_LIST_NAMES[list]), "\":[");
        out = JC_PUT_LITERAL(put_facts(out, jc_facts_listed(star, list), "\"", ","), "]");
    }
    return JC_PUT_LITERAL(out, "}\n");
}

char *jc_put_csv(char *out, const struct jc_system *system, struct jc_speller *speller)
{
    const struct jc_star *star = &system->star;

    out = put_csv_name(JC_PUT_LITERAL(jc_put_number(out, star->id64), ","), system, "", speller);
    out = JC_PUT_LITERAL(put_csv_position(out, star->at), ",");
    if (star->star_class != JC_CLASS_UNKNOWN)
        out = put_text(out, jc_class_code(star->star_class));
    out = put_truth(JC_PUT_LITERAL(out, ","), jc_class_is_scoopable(star->star_class));
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        *out++ = ',';
        if (star->companion_ls[kind] != 0)
            out = jc_put_number(out, star->companion_ls[kind]);
    }
    out = JC_PUT_LITERAL(put_truth(JC_PUT_LITERAL(out, ","), needs_permit(star, speller)), ",");
    if (star->day != 0)
        out = put_date(out, star->day, speller);
    if (jc_star_lists_nothing(star))
        return JC_PUT_LITERAL(out, ",,,,\n");
    for (enum jc_fact_list list = 0; list < JC_FACT_LISTS; list++)
        out = put_facts(JC_PUT_LITERAL(out, ","), jc_facts_listed(star, list), "", " ");
    return JC_PUT_LITERAL(out, "\n");
}

static char *put_body(char *out, unsigned star_class, uint32_t ls)
{
    out = out[-1] != '[' ? JC_PUT_LITERAL(out, ",") : out;
    out = JC_PUT_LITERAL(out, "{\"type\":\"Star\",\"subType\":\"");
    out = JC_PUT_LITERAL(put_text(out, jc_class_name(star_class)), "\",\"distanceToArrival\":");
    return put_text(jc_put_number(out, ls), ls == 0 ? ",\"mainStar\":true}" : "}");
}

/* A stand-in address would mean nothing to another program. */
char *jc_put_spansh(char *out, const struct jc_system *system, struct jc_speller *speller)
{
    const struct jc_star *star = &system->star;

    out = put_text(out, speller->rows++ > 0 ? ",\n\t{\"id64\":" : "\n\t{\"id64\":");
    out = jc_id64_is_stand_in(star->id64) ? put_text(out, "null") : jc_put_number(out, star->id64);
    out = put_json_name(JC_PUT_LITERAL(out, ",\"name\":"), system);
    if (out == NULL)
        return NULL;
    out = JC_PUT_LITERAL(put_json_position(JC_PUT_LITERAL(out, ",\"coords\":{"), star->at), "}");
    if (star->day != 0)
        out = JC_PUT_LITERAL(put_date(JC_PUT_LITERAL(out, ",\"date\":\""), star->day, speller),
                             " 00:00:00+00\"");
    if (needs_permit(star, speller) && jc_permit_locks_system(star))
        out = JC_PUT_LITERAL(out, ",\"needsPermit\":true");

    out = JC_PUT_LITERAL(out, ",\"bodies\":[");
    if (star->star_class != JC_CLASS_UNKNOWN)
        out = put_body(out, star->star_class, 0);
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        if (star->companion_ls[kind] != 0)
            out = put_body(out, COMPANION_CLASSES[kind], star->companion_ls[kind]);
    return JC_PUT_LITERAL(out, "]}");
}

static char *put_star_row(char *out, const struct jc_system *system, const char *letter,
                          unsigned star_class, uint32_t ls, struct jc_speller *speller)
{
    out = JC_PUT_LITERAL(jc_put_number(out, speller->rows++), ",");
    if (star_class != JC_CLASS_UNKNOWN)
        out = put_text(out, jc_class_name(star_class));
    out = put_csv_name(JC_PUT_LITERAL(out, ","), system, "", speller);
    out = put_csv_name(JC_PUT_LITERAL(out, ","), system, letter, speller);
    out = put_text(out, star_class == JC_CLASS_NEUTRON  ? ",4.0,"
                        : jc_class_is_dwarf(star_class) ? ",1.5,"
                                                        : ",1.0,");
    return JC_PUT_LITERAL(put_csv_position(jc_put_number(out, ls), system->star.at), "\n");
}

char *jc_put_edlrr(char *out, const struct jc_system *system, struct jc_speller *speller)
{
    const struct jc_star *star = &system->star;
    char letter[] = " A";

    out = put_star_row(out, system, "", star->star_class, 0, speller);
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if (star->companion_ls[kind] == 0)
            continue;
        letter[1]++;
        out = put_star_row(out, system, letter, COMPANION_CLASSES[kind], star->companion_ls[kind],
                           speller);
    }
    return out;
}
