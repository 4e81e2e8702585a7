/* The neutron plotter: a fixed range, and a row for each waypoint rather than each jump. */
#include "model/request.h"
#include "spansh/plotter.h"
#include "wire/form.h"
#include "wire/hop.h"
#include "wire/json.h"

struct values {
    double range, efficiency, supercharge_multiplier;
};

#define AT(member) #member, offsetof(struct values, member)

/* Efficiency trades jumps for a straighter line, which saves a pilot nothing. It is only echoed. */
static const struct jc_form_field FIELDS[] = {
    {AT(range), JC_FORM_NUMBER, NAN, 1, JC_RANGE_MAX_LY},
    {AT(efficiency), JC_FORM_NUMBER, 60, 0, 100},
    {AT(supercharge_multiplier), JC_FORM_NUMBER, JC_NEUTRON_BOOST, 1, JC_BOOST_MAX},
    {0},
};

static enum jc_status read_form(const struct jc_view *view, const json_t *form,
                                struct jc_submission *submission, struct jc_error *err)
{
    const char *from = jc_form_text(form, "from", NULL), *to = jc_form_text(form, "to", NULL);
    const char *range = jc_form_text(form, "range", NULL);
    const json_t *via = json_object_get(form, "via");
    struct values values;

    if (from == NULL || to == NULL || range == NULL)
        return jc_fail(err, JC_E_REQUEST, "from, to and range are required");
    JC_TRY(jc_form_read(form, FIELDS, &values, err));
    /* clang-format off */
    submission->request = json_pack("{sf sf}",
                                    "range", values.range,
                                    "neutron_boost", values.supercharge_multiplier);
    submission->parameters = json_pack("{ss ss ss ss so}",
                                       "from", from,
                                       "to", to,
                                       "range", range,
                                       "efficiency", jc_form_text(form, "efficiency", "60"),
                                       "via", via != NULL ? json_deep_copy(via) : json_array());
    /* clang-format on */
    return jc_spansh_set_stops(view, from, via, json_array_size(via), to, submission->request, err);
}

static json_t *list_waypoints(const json_t *request, const json_t *hops)
{
    const size_t last = json_array_size(hops) - 1;
    json_t *rows = json_array();
    size_t previous = 0, passed = 0;

    for (size_t i = 0; i <= last; i++) {
        const json_t *hop = json_array_get(hops, i);
        const bool charges = jc_hop_supercharges(hop);

        if (!jc_spansh_passes_via(request, hop, &passed) && !charges && i > 0 && i < last)
            continue;
        /* clang-format off */
        jc_spansh_add_row(&rows, "system", hop, json_pack("{sf sf sI sb}",
            "distance_jumped", jc_hops_apart_ly(json_array_get(hops, previous), hop),
            "distance_left", jc_hops_apart_ly(hop, json_array_get(hops, last)),
            "jumps", (json_int_t)(i - previous),
            "neutron_star", charges));
        /* clang-format on */
        previous = i;
    }
    return rows;
}

static json_t *describe(const struct jc_submission *submission, const char *job,
                        const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops"), *start = json_array_get(hops, 0);
    const json_t *end = json_array_get(hops, json_array_size(hops) - 1);
    json_t *rows = list_waypoints(submission->request, hops);

    /* clang-format off */
    return json_pack("{ss ss sf ss ss ss sO sI so}",
                     "source_system", jc_string_at(start, "name"),
                     "destination_system", jc_string_at(end, "name"),
                     "distance", jc_hops_apart_ly(start, end),
                     "efficiency", jc_string_at(submission->parameters, "efficiency"),
                     "range", jc_string_at(submission->parameters, "range"),
                     "job", job,
                     "via", json_object_get(submission->parameters, "via"),
                     "total_jumps", (json_int_t)json_array_size(rows) - 1, /* It counts legs. */
                     "system_jumps", rows);
    /* clang-format on */
}

const struct jc_plotter JC_NEUTRON_PLOTTER = {read_form, describe};
