/* The system search, as far as names and distances can answer it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "spansh/lookup.h"
#include "view/names.h"
#include "view/near.h"
#include "wire/fields.h"
#include "wire/json.h"
#include "wire/system.h"

enum { PREFIX_MATCHES_MAX = 1000 };

struct search {
    const struct jc_view *view;
    const json_t *names; /* A string, an array of them, or NULL. */
    struct jc_point centre;
    double least_ly, most_ly, size, page;
    bool farthest_first;

    struct jc_system *systems; /* Room for JC_SPANSH_MATCHES_MAX. */
    size_t count;
};

/* Some clients send their numbers as strings. */
static enum jc_status read_number(const json_t *object, const char *name, double least, double most,
                                  double *number, struct jc_error *err)
{
    const json_t *value = jc_fields_get(object, name);

    if (value == NULL)
        return JC_OK;
    *number = json_number_value(value);
    if ((!json_is_number(value) && !jc_text_to_number(jc_string_at(object, name), number)) ||
        *number < least || *number > most)
        return jc_fail(err, JC_E_REQUEST, "%s must be a number from %.10g to %.10g", name, least,
                       most);
    return JC_OK;
}

static enum jc_status read_centre(struct search *search, const json_t *body, struct jc_error *err)
{
    static const char *const AXES[] = {"x", "y", "z"};
    const json_t *reference = jc_fields_get(body, "reference_system");
    double at[3] = {0};

    if (reference != NULL && jc_fields_get(body, "reference_coords") == NULL) {
        json_t *details = NULL;
        struct jc_system system;
        const enum jc_status status =
            jc_wire_resolve(search->view, "reference_system", reference, &system, &details, err);

        json_decref(details);
        if (status == JC_OK)
            search->centre = system.star.at;
        return status;
    }
    for (size_t i = 0; i < JC_COUNT(AXES); i++)
        JC_TRY(read_number(json_object_get(body, "reference_coords"), AXES[i],
                           -JC_COORDINATE_MAX_LY, JC_COORDINATE_MAX_LY, &at[i], err));
    jc_point_from_ly(at[0], at[1], at[2], &search->centre);
    return JC_OK;
}

const json_t *jc_spansh_search_names(const json_t *question)
{
    return jc_fields_get(json_object_get(json_object_get(question, "filters"), "name"), "value");
}

static enum jc_status read_search(struct search *search, const json_t *body, struct jc_error *err)
{
    json_t *filters = json_object_get(body, "filters"), *filter;
    const json_t *distance = json_object_get(filters, "distance");
    const json_t *order = json_array_get(json_object_get(body, "sort"), 0);
    const char *name;

    if (!json_is_object(body))
        return jc_fail(err, JC_E_REQUEST, "The search must be a JSON object");
    /* To pass over a filter would be to answer another question. */
    json_object_foreach (filters, name, filter)
        if (strcmp(name, "name") != 0 && strcmp(name, "distance") != 0)
            return jc_fail(err, JC_E_REQUEST,
                           "This server filters by name and distance, but not by %.100s", name);
    search->names = jc_spansh_search_names(body);
    if (json_array_size(search->names) > JC_SPANSH_NAMES_MAX)
        return jc_fail(err, JC_E_REQUEST, "Search for at most %d names", JC_SPANSH_NAMES_MAX);
    search->farthest_first =
        strcmp(jc_string_at(json_object_get(order, "distance"), "direction"), "desc") == 0;

    JC_TRY(read_number(distance, "min", 0, JC_ANYWHERE_LY, &search->least_ly, err));
    JC_TRY(read_number(distance, "max", 0, JC_ANYWHERE_LY, &search->most_ly, err));
    JC_TRY(read_number(body, "size", 0, INT32_MAX, &search->size, err));
    JC_TRY(read_number(body, "page", 0, JC_SPANSH_MATCHES_MAX, &search->page, err));
    return read_centre(search, body, err);
}

/* A whole name must match in case too. Only a lone name may end in a wildcard. */
static enum jc_status add_named(struct search *search, const json_t *value, struct jc_error *err)
{
    const char *name = json_string_value(value);
    const size_t length = json_string_length(value), before = search->count;
    struct jc_matches matches = {search->systems + before, 0,
                                 JC_MIN(PREFIX_MATCHES_MAX, JC_SPANSH_MATCHES_MAX - before)};
    char prefix[JC_NAME_BUFFER];

    if (name == NULL)
        return jc_fail(err, JC_E_REQUEST, "A name must be a string");
    if (length == 0 || length >= sizeof prefix || matches.limit == 0)
        return JC_OK;
    JC_TRY(jc_view_named(search->view, name, &matches, err));
    while (search->count < before + matches.count &&
           jc_system_has_name(&search->systems[search->count], name))
        search->count++;
    if (search->count > before || name[length - 1] != '*' || value != search->names)
        return JC_OK; /* Sagittarius A* is a name. */

    memcpy(prefix, name, length);
    prefix[length - 1] = '\0';
    matches.count = 0;
    JC_TRY(jc_view_complete(search->view, prefix, &matches, err));
    search->count += matches.count;
    return JC_OK;
}

static int compare_distances(const void *a, const void *b, void *context)
{
    const struct jc_star *left = a, *right = b;
    const struct search *search = context;
    const int order = JC_ORDER(jc_distance_sq(left->at, search->centre),
                               jc_distance_sq(right->at, search->centre));

    if (order == 0)
        return JC_ORDER(left->id64, right->id64);
    return search->farthest_first ? -order : order;
}

static enum jc_status gather(struct search *search, struct jc_error *err)
{
    const struct jc_near_query query = {search->centre, search->most_ly, .classes = JC_ANY_CLASS,
                                        .limit = JC_SPANSH_MATCHES_MAX};

    if (search->names == NULL)
        return jc_view_near(search->view, &query, search->systems, &search->count, err);
    if (!json_is_array(search->names))
        return add_named(search, search->names, err);
    for (size_t i = 0; i < json_array_size(search->names); i++)
        JC_TRY(add_named(search, json_array_get(search->names, i), err));
    return JC_OK;
}

static enum jc_status answer(struct search *search, json_t **reply, struct jc_error *err)
{
    const size_t size = (size_t)fmin(search->size, JC_SPANSH_PAGE_MAX);
    const size_t from = (size_t)search->page * size;
    size_t kept = 0;

    JC_TRY(gather(search, err));
    for (size_t i = 0; i < search->count; i++) {
        const double distance_ly = jc_distance_ly(search->centre, search->systems[i].star.at);

        if (distance_ly >= search->least_ly && distance_ly <= search->most_ly)
            search->systems[kept++] = search->systems[i];
    }
    if (search->count == JC_SPANSH_MATCHES_MAX && (search->farthest_first || from + size > kept))
        return jc_fail(err, JC_E_REQUEST, "A search reaches only the nearest %d systems",
                       JC_SPANSH_MATCHES_MAX);
    qsort_r(search->systems, kept, sizeof *search->systems, compare_distances, search);

    json_t *results = json_array();
    for (size_t i = from; i < JC_MIN(from + size, kept); i++)
        json_array_append_new(results, jc_spansh_record(&search->systems[i], &search->centre));
    *reply = json_pack("{sI sI sI so}", "count", (json_int_t)kept, "from", (json_int_t)from, "size",
                       (json_int_t)size, "results", results);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_spansh_search(const struct jc_view *view, const json_t *question, json_t **reply,
                                struct jc_error *err)
{
    struct search search = {.view = view, .most_ly = JC_ANYWHERE_LY, .size = 25};

    JC_TRY(read_search(&search, question, err));
    search.systems = reallocarray(NULL, JC_SPANSH_MATCHES_MAX, sizeof *search.systems);
    if (search.systems == NULL)
        return jc_fail_nomem(err);

    const enum jc_status status = answer(&search, reply, err);
    free(search.systems);
    return status;
}
