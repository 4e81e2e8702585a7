/* The sphere and the cube of edsm/lookup.h. */
#include <stdlib.h>

#include "base/array.h"
#include "edsm/lookup.h"
#include "edsm/record.h"
#include "view/tour.h"
#include "wire/json.h"

/* EDSM takes more for that much, and some clients ask for more. */
enum { RADIUS_LY = 50, RADIUS_MAX_LY = 100, SIZE_LY = 100, SIZE_MAX_LY = 200 };

/* The part of a cube that lies between two spheres. Its centre need not be on the grid. */
struct region {
    double x, y, z;
    double half_edge_ly, least_ly, most_ly;
};

struct neighbour {
    double distance_ly;
    struct jc_system system;
};

typedef JC_ARRAY(struct neighbour) neighbour_list;

static enum jc_status read_centre(const struct jc_view *view, const json_t *form,
                                  struct region *region, bool *found, struct jc_error *err)
{
    enum { MOST = JC_COORDINATE_MAX_LY };
    static const struct jc_form_field AXES[] = {
        {"x", offsetof(struct region, x), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {"y", offsetof(struct region, y), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {"z", offsetof(struct region, z), JC_FORM_NUMBER, NAN, -MOST, MOST},
        {0},
    };
    struct jc_system centre;

    *found = true;
    if (!jc_edsm_names_a_system(form))
        return jc_form_read(form, AXES, region, err);
    JC_TRY(jc_edsm_find(view, form, &centre, found, err));
    if (*found) {
        region->x = jc_ly(centre.star.at.x);
        region->y = jc_ly(centre.star.at.y);
        region->z = jc_ly(centre.star.at.z);
    }
    return JC_OK;
}

static enum jc_status consider(const struct region *region, struct neighbour *one,
                               neighbour_list *all, struct jc_error *err)
{
    const struct jc_point at = one->system.star.at;
    const double x = jc_ly(at.x) - region->x, y = jc_ly(at.y) - region->y,
                 z = jc_ly(at.z) - region->z;

    one->distance_ly = sqrt(x * x + y * y + z * z);
    if (one->distance_ly < region->least_ly || one->distance_ly > region->most_ly)
        return JC_OK;
    if (all->count == JC_EDSM_NEIGHBOURS_MAX)
        return jc_fail(err, JC_E_REQUEST,
                       "over %d systems lie there; give a smaller radius or size",
                       JC_EDSM_NEIGHBOURS_MAX);
    return JC_ARRAY_PUSH(all, *one) ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status gather(const struct jc_view *view, const struct region *region,
                             neighbour_list *all, struct jc_error *err)
{
    const double half = region->half_edge_ly;
    const double ends[] = {region->x - half, region->x + half, region->y - half,
                           region->y + half, region->z - half, region->z + half};
    enum jc_status status = JC_OK;
    struct neighbour one;
    struct jc_tour tour;
    struct jc_box box;

    jc_box_from_ly(ends, &box);
    jc_tour_start(&tour, view, box, JC_ANY_CLASS, err);
    while (status == JC_OK && jc_tour_next(&tour, &one.system))
        status = consider(region, &one, all, err);

    const enum jc_status toured = jc_tour_end(&tour);
    return status != JC_OK ? status : toured;
}

static int compare_neighbours(const void *left, const void *right)
{
    const struct neighbour *a = left, *b = right;
    const int by_distance = JC_ORDER(a->distance_ly, b->distance_ly);

    return by_distance != 0 ? by_distance : JC_ORDER(a->system.star.id64, b->system.star.id64);
}

static json_t *describe(neighbour_list *all, const struct jc_edsm_parts *parts)
{
    json_t *records = json_array();

    if (all->count > 1)
        qsort(all->items, all->count, sizeof *all->items, compare_neighbours);
    for (size_t i = 0; records != NULL && i < all->count; i++) {
        const struct neighbour *one = &all->items[i];
        json_t *distance = json_pack("{so}", "distance", jc_wire_rounded(one->distance_ly, 2));

        records =
            jc_wire_append(records, jc_wire_join(distance, jc_edsm_record(&one->system, parts)));
    }
    return records;
}

static enum jc_status list_region(const struct jc_view *view, const json_t *form,
                                  struct region *region, json_t **reply, struct jc_error *err)
{
    neighbour_list all = {0};
    struct jc_edsm_parts parts;
    bool has_centre;

    JC_TRY(jc_edsm_parts_read(form, &parts, err));
    JC_TRY(read_centre(view, form, region, &has_centre, err));

    /* The list would be taken for all that is there. */
    JC_TRY(jc_view_check_seeded(view, "systems", err));

    const enum jc_status status = has_centre ? gather(view, region, &all, err) : JC_OK;
    if (status == JC_OK)
        *reply = describe(&all, &parts);
    free(all.items);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

enum jc_status jc_edsm_sphere(const struct jc_view *view, const json_t *form, json_t **reply,
                              struct jc_error *err)
{
    static const struct jc_form_field RADII[] = {
        {"minRadius", offsetof(struct region, least_ly), JC_FORM_NUMBER, 0, 0,
         JC_COORDINATE_MAX_LY},
        {"radius", offsetof(struct region, most_ly), JC_FORM_NUMBER, RADIUS_LY, 0,
         JC_COORDINATE_MAX_LY},
        {0},
    };
    struct region region = {0};

    *reply = NULL;
    JC_TRY(jc_form_read(form, RADII, &region, err));
    region.half_edge_ly = region.most_ly = fmin(region.most_ly, RADIUS_MAX_LY);
    return list_region(view, form, &region, reply, err);
}

enum jc_status jc_edsm_cube(const struct jc_view *view, const json_t *form, json_t **reply,
                            struct jc_error *err)
{
    static const struct jc_form_field SIZE[] = {
        {"size", 0, JC_FORM_NUMBER, SIZE_LY, 0, JC_COORDINATE_MAX_LY},
        {0},
    };
    double size_ly = 0;

    *reply = NULL;
    JC_TRY(jc_form_read(form, SIZE, &size_ly, err));

    struct region region = {.half_edge_ly = fmin(size_ly, SIZE_MAX_LY) / 2, .most_ly = INFINITY};
    return list_region(view, form, &region, reply, err);
}
