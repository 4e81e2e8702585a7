#include "wire/tree.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/parse.h"
#include "search/path_tree_file.h"
#include "wire/json.h"
#include "wire/request.h"
#include "wire/route.h"
#include "wire/status.h"

bool jc_wire_tree_takes(const char *field)
{
    static const char *const FIELDS[] = {
        "range", "neutron_boost",    "dwarf_boost",      "margin_ly", "neutrons", "white_dwarfs",
        "avoid", "secondary_boosts", "max_companion_ls", "permits",   "gates",    "scoopable_only",
    };

    for (size_t i = 0; i < JC_COUNT(FIELDS); i++)
        if (strcmp(field, FIELDS[i]) == 0)
            return true;
    return false;
}

static json_t *describe(const struct jc_view *view, const char *path, const struct jc_tree *tree,
                        const json_t *request)
{
    /* clang-format off */
    return json_pack("{so? sO sO so? sb sI sI so sb}",
                     "file", json_string(path),
                     "from", json_object_get(request, "from"),
                     "range", json_object_get(request, "range"),
                     "radius", isfinite(tree->radius_ly) ? json_real(tree->radius_ly) : NULL,
                     "secondary_boosts", jc_true_at(request, "secondary_boosts"),
                     "systems", (json_int_t)tree->count,
                     "most_jumps", (json_int_t)tree->most_jumps,
                     "cursor", jc_wire_cursor(tree->cursor),
                     "stale", jc_tree_is_stale(tree, view));
    /* clang-format on */
}

/* The root is kept by its id64, since a name or a position may come to mean another system. */
static enum jc_status build_and_write(const struct jc_query *query, json_t *request,
                                      double radius_ly, const char *path, json_t **reply)
{
    json_t *root = json_integer((json_int_t)query->rules->start.id64);
    struct jc_tree tree;
    char *text = NULL;

    json_object_del(request, "to");
    if (json_object_set_new(request, "from", root) != 0 ||
        (text = json_dumps(request, JSON_COMPACT)) == NULL)
        return jc_fail_nomem(query->err);

    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);
    enum jc_status status = jc_tree_file_check(path, query->err);

    if (status == JC_OK)
        status = jc_tree_build(&task, radius_ly, &tree);
    if (status == JC_OK)
        status = jc_tree_file_write(path, &tree, text, query->err);
    if (status == JC_OK && (*reply = describe(query->view, path, &tree, request)) == NULL)
        status = jc_fail_nomem(query->err);
    jc_task_end(&task);
    free(text);
    return status;
}

enum jc_status jc_wire_tree_build(const struct jc_view *view, const json_t *request,
                                  double radius_ly, const char *path,
                                  const struct jc_plot_limits *limits, json_t **reply,
                                  struct jc_error *err)
{
    json_t *round_trip = json_deep_copy(request);
    struct jc_budget budget = jc_budget_start(limits);
    struct jc_rules rules;
    struct jc_trip trip;
    char own_path[80];

    *reply = NULL;
    if (json_object_set(round_trip, "to", json_object_get(round_trip, "from")) != 0) {
        json_decref(round_trip);
        return jc_fail_nomem(err);
    }

    enum jc_status status = jc_trip_read(&trip, view, round_trip, reply, err);

    if (status == JC_OK) {
        jc_rules_init(&rules, &trip.request, JC_FEWEST_JUMPS, 0);
        snprintf(own_path, sizeof own_path, "%" PRIu64 "-%gly.tree", rules.start.id64,
                 rules.ship->max_range);
        status = build_and_write(&(struct jc_query){view, &rules, &budget, err}, round_trip,
                                 radius_ly, path != NULL ? path : own_path, reply);
    }
    jc_trip_release(&trip);
    json_decref(round_trip);
    return status;
}

static bool annotate(json_t *route, const struct jc_view *view, const char *path,
                     const struct jc_tree *tree, const json_t *request)
{
    static const char STALE[] = "The store has changed since the tree was built. This route was "
                                "checked against today's stars, but there may be a shorter one.";

    return json_object_set_new(route, "tree", describe(view, path, tree, request)) == 0 &&
           (!jc_tree_is_stale(tree, view) ||
            json_array_append_new(json_object_get(route, "warnings"), json_string(STALE)) == 0);
}

enum jc_status jc_wire_tree_route(const struct jc_view *view, const char *path, json_t *to,
                                  const struct jc_plot_limits *limits, json_t **reply,
                                  struct jc_error *err)
{
    struct jc_tree_file file;
    enum jc_status status = jc_tree_file_open(path, &file, err);
    json_t *request = NULL;

    *reply = NULL;
    if (status == JC_OK)
        status = jc_json_parse(file.request, strlen(file.request), 0, &request, NULL, err);
    if (status == JC_OK && json_object_set(request, "to", to) != 0)
        status = jc_fail(err, JC_E_CORRUPT, "%s is damaged; rebuild it", path);
    if (status == JC_OK)
        status = jc_wire_route_in(view, &file.tree, request, limits, reply, err);
    if (status == JC_OK && !annotate(*reply, view, path, &file.tree, request)) {
        json_decref(*reply);
        *reply = NULL;
        status = jc_fail_nomem(err);
    }
    json_decref(request);
    jc_unmap(file.mapping);
    return status;
}
