#include "wire/stars.h"

#include <stdlib.h>

#include "base/clock.h"
#include "view/overlay.h"
#include "wire/correction.h"
#include "wire/fields.h"
#include "wire/json.h"

static const char *const NEEDED[] = {"id64", "name", "x", "y", "z"};

/* Replies have other fields too, and will gain more. NULL when memory is short. */
static json_t *facts_of(const json_t *star)
{
    json_t *facts = json_object();

    for (size_t i = 0; i < JC_COUNT(NEEDED) + JC_FACT_COUNT - 1; i++) {
        const char *key =
            i < JC_COUNT(NEEDED) ? NEEDED[i] : JC_FACTS[i - JC_COUNT(NEEDED) + 1].name;

        facts = jc_wire_join(facts, json_pack("{sO*}", key, jc_fields_get(star, key)));
    }
    return facts;
}

/* The doubts come along, or a system that was copied from a reply would settle its own dispute. */
static void read_doubts(const json_t *star, struct jc_system *system)
{
    for (enum jc_fact_list list = 0; list < JC_FACT_LISTS; list++) {
        const json_t *names = json_object_get(star, JC_FACT_LIST_NAMES[list]);

        for (size_t i = 0; list != JC_LIST_PINNED && i < json_array_size(names); i++)
            jc_facts_list(system, list, json_string_value(json_array_get(names, i)),
                          json_string_length(json_array_get(names, i)));
    }
}

static enum jc_status read_star(const json_t *star, struct jc_report *report, struct jc_error *err)
{
    struct jc_system *system = &report->system;

    *report = (struct jc_report){.flags = JC_REPORT_HAS_POSITION};
    for (size_t i = 0; i < JC_COUNT(NEEDED); i++)
        if (jc_fields_get(star, NEEDED[i]) == NULL)
            return jc_fail(err, JC_E_REQUEST, "give an object with id64, name, x, y and z");

    json_t *facts = facts_of(star);
    const enum jc_status status =
        facts != NULL ? jc_wire_read_correction(facts, system, err) : jc_fail_nomem(err);
    json_decref(facts);
    JC_TRY(status);

    system->star.flags &= JC_PERMIT;
    system->star.day = jc_today();
    if (system->star.flags != 0)
        report->flags |= JC_REPORT_STATES_PERMIT;
    read_doubts(star, system);
    return JC_OK;
}

enum jc_status jc_wire_overlay_stars(const struct jc_view *view, const char *path,
                                     const json_t *stars, struct jc_view **out,
                                     struct jc_error *err)
{
    const size_t count = json_array_size(stars);

    *out = NULL;
    if (!json_is_array(stars))
        return jc_fields_refuse(path, "a list of systems", stars, err);
    if (count > JC_OWN_STARS_MAX)
        return jc_fail(err, JC_E_REQUEST, "%s: give at most %d, not %zu", path, JC_OWN_STARS_MAX,
                       count);

    struct jc_report *reports = reallocarray(NULL, count + 1, sizeof *reports);
    enum jc_status status = reports != NULL ? JC_OK : jc_fail_nomem(err);
    for (size_t i = 0; status == JC_OK && i < count; i++) {
        status = read_star(json_array_get(stars, i), &reports[i], err);
        if (status == JC_E_REQUEST)
            jc_error_set(err, "%s[%zu]: %s", path, i, err->text);
    }
    if (status == JC_OK)
        status = jc_view_overlay(view, reports, count, out, err);
    free(reports);
    return status;
}
