#include "wire/density.h"

#include <stdlib.h>

#include "view/density.h"
#include "wire/params.h"
#include "wire/status.h"

static const char *const NAMES[] = {"x0", "y0", "z0", "x1", "y1", "z1", "plane"};

static enum jc_status read_box(const json_t *params, struct jc_box *box, struct jc_error *err)
{
    double bounds[6];

    for (size_t i = 0; i < JC_COUNT(bounds); i++) {
        bounds[i] = i < 3 ? -JC_COORDINATE_MAX_LY : JC_COORDINATE_MAX_LY;
        JC_TRY(jc_params_number(params, NAMES[i], -JC_COORDINATE_MAX_LY, JC_COORDINATE_MAX_LY,
                                &bounds[i], err));
        if (i >= 3 && bounds[i] < bounds[i - 3])
            return jc_fail(err, JC_E_REQUEST, "%s: give no less than %s", NAMES[i], NAMES[i - 3]);
    }
    jc_point_from_ly(bounds[0], bounds[1], bounds[2], &box->low);
    jc_point_from_ly(bounds[3], bounds[4], bounds[5], &box->high);
    return JC_OK;
}

static enum jc_status read_plane(const char *plane, enum jc_axis axes[2], struct jc_error *err)
{
    if (strlen(plane) != 2 || strspn(plane, "xyz") != 2 || plane[0] == plane[1])
        return jc_fail(err, JC_E_REQUEST, "plane: give two axes, such as xz or zy, not \"%.100s\"",
                       plane);
    axes[0] = (enum jc_axis)(plane[0] - 'x');
    axes[1] = (enum jc_axis)(plane[1] - 'x');
    return JC_OK;
}

static json_t *counts(const struct jc_density *density, bool neutrons)
{
    json_t *list = json_array(), *zero = json_integer(0);
    int failed = 0;

    for (uint32_t row = density->first[1]; row < density->end[1]; row++) {
        for (uint32_t column = density->first[0]; column < density->end[0]; column++) {
            const struct jc_density_cell cell = density->cells[row][column];
            const uint32_t count = neutrons ? cell.neutrons : cell.systems;

            failed |=
                json_array_append_new(list, count != 0 ? json_integer(count) : json_incref(zero));
        }
    }
    json_decref(zero);
    if (failed == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *describe(const struct jc_view *view, const char *plane,
                        const struct jc_density *density)
{
    const int edge_ly = JC_CUBE_UNITS / JC_UNITS_PER_LY,
              origin_ly = JC_GRID_ORIGIN / JC_UNITS_PER_LY;

    /* clang-format off */
    return json_pack("{ss si s[ii] si si so so so}",
                     "plane", plane,
                     "cell_ly", edge_ly,
                     "corner", origin_ly + edge_ly * (int)density->first[0],
                               origin_ly + edge_ly * (int)density->first[1],
                     "columns", (int)(density->end[0] - density->first[0]),
                     "rows", (int)(density->end[1] - density->first[1]),
                     "cursor", jc_wire_cursor(jc_view_cursor(view)),
                     "systems", counts(density, false),
                     "neutron_stars", counts(density, true));
    /* clang-format on */
}

enum jc_status jc_wire_density(const struct jc_view *view, const json_t *params, json_t **reply,
                               struct jc_error *err)
{
    const char *given = jc_params_text(params, "plane"), *plane = given != NULL ? given : "xz";
    struct jc_box box = JC_GALAXY;
    enum jc_axis axes[2];

    *reply = NULL;
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(read_plane(plane, axes, err));
    JC_TRY(read_box(params, &box, err));

    struct jc_density *density = calloc(1, sizeof *density);
    if (density == NULL)
        return jc_fail_nomem(err);
    const enum jc_status status = jc_view_density(view, box, axes, density, err);
    if (status == JC_OK)
        *reply = describe(view, plane, density);
    free(density);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}
