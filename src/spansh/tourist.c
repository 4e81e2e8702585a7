/* The tourist plotter: destinations in the best order, and a row for each. */
#include "model/request.h"
#include "spansh/plotter.h"
#include "wire/form.h"
#include "wire/hop.h"
#include "wire/json.h"

struct values {
    double range, loop;
};

#define AT(member) #member, offsetof(struct values, member)

static const struct jc_form_field FIELDS[] = {
    {AT(range), JC_FORM_NUMBER, NAN, 1, JC_RANGE_MAX_LY},
    {AT(loop), JC_FORM_FLAG, .usual = 1},
    {0},
};

static enum jc_status read_form(const struct jc_view *view, const json_t *form,
                                struct jc_submission *submission, struct jc_error *err)
{
    const char *from = jc_form_text(form, "source", NULL);
    const char *to = jc_form_text(form, "final_destination", NULL);
    const json_t *via = json_object_get(form, "destination");
    struct values values;

    if (from == NULL || (via == NULL && to == NULL))
        return jc_fail(err, JC_E_REQUEST, "source, destination and range are required");
    if (json_array_size(via) > JC_VIA_MAX)
        return jc_fail(err, JC_E_REQUEST, "There are more than %d destinations", JC_VIA_MAX);
    JC_TRY(jc_form_read(form, FIELDS, &values, err));

    /* The rows name no star on the way, so the pilot could not find the neutron stars. */
    submission->request =
        json_pack("{sf sb ss}", "range", values.range, "neutrons", false, "order", "best");
    /* clang-format off */
    submission->parameters = json_pack("{ss so ss ss ss}",
                                       "source", from,
                                       "destinations", via != NULL ? json_deep_copy(via) : json_array(),
                                       "final_destination", to != NULL ? to : "",
                                       "range", jc_form_text(form, "range", NULL),
                                       "loop", values.loop != 0 ? "1" : "0");
    /* clang-format on */
    if (to == NULL && values.loop != 0)
        to = from;
    return jc_spansh_set_stops(view, from, via, json_array_size(via), to, submission->request, err);
}

static void add_row(json_t **rows, const json_t *hops, size_t from, size_t to)
{
    const json_t *hop = json_array_get(hops, to);

    jc_spansh_add_row(rows, "system", hop,
                      json_pack("{sf sI}", "distance",
                                jc_hops_apart_ly(json_array_get(hops, from), hop), "jumps",
                                (json_int_t)(to - from)));
}

static json_t *list_stops(const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops"), *legs = json_object_get(route, "legs");
    json_t *rows = json_array();

    add_row(&rows, hops, 0, 0);
    for (size_t i = 0, from = 0; i < json_array_size(legs); i++) {
        const size_t to = from + (size_t)jc_number_at(json_array_get(legs, i), "jumps");

        if (to > from) /* Clients name a system twice, as a destination and as the final one. */
            add_row(&rows, hops, from, to);
        from = to;
    }
    return rows;
}

static json_t *describe(const struct jc_submission *submission, const char *job,
                        const json_t *route)
{
    const json_t *given = submission->parameters;
    const char *end = jc_string_at(given, "final_destination");

    /* clang-format off */
    return json_pack("{ss sO ss* ss ss so}",
        "source_system", jc_string_at(json_array_get(json_object_get(route, "hops"), 0), "name"),
        "destination_systems", json_object_get(given, "destinations"),
        "final_destination_system", end[0] != '\0' ? end : NULL,
        "range", jc_string_at(given, "range"),
        "job", job,
        "system_jumps", list_stops(route));
    /* clang-format on */
}

const struct jc_plotter JC_TOURIST_PLOTTER = {read_form, describe};
