#include "wire/reading.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "wire/json.h"
#include "wire/stars.h"
#include "wire/system.h"

enum jc_status jc_read_stars(void *target, const char *path, const json_t *value,
                             struct jc_error *err)
{
    struct jc_reading *reading = target;

    JC_TRY(jc_wire_overlay_stars(reading->view, path, value, &reading->trip.own_view, err));
    reading->view = reading->trip.own_view;
    return JC_OK;
}

static enum jc_status add_system(const struct jc_reading *reading, jc_id_array *ids,
                                 const char *path, const json_t *value, struct jc_error *err)
{
    struct jc_system system;

    JC_TRY(jc_wire_resolve(reading->view, path, value, &system, reading->details, err));
    return JC_ARRAY_PUSH(ids, system.star.id64) ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_read_depot(void *target, const char *path, const json_t *value,
                             struct jc_error *err)
{
    struct jc_reading *reading = target;

    return add_system(reading, &reading->depots, path, value, err);
}

struct gate_end {
    const struct jc_reading *reading;
    struct jc_system system;
};

static enum jc_status read_gate_end(void *target, const char *path, const json_t *value,
                                    struct jc_error *err)
{
    struct gate_end *end = target;

    return jc_wire_resolve(end->reading->view, path, value, &end->system, end->reading->details,
                           err);
}

enum jc_status jc_read_gate(void *target, const char *path, const json_t *value,
                            struct jc_error *err)
{
    static const struct jc_field ENDS[] = {
        {"from", JC_FIELD_OTHER, 0, .required = true, .read = read_gate_end},
        {"to", JC_FIELD_OTHER, sizeof(struct gate_end), .required = true, .read = read_gate_end},
        {0},
    };
    struct jc_reading *reading = target;
    struct gate_end ends[2] = {{.reading = reading}, {.reading = reading}};

    JC_TRY(jc_fields_read(ENDS, path, value, ends, err));

    const struct jc_gate gate = {ends[0].system.star, ends[1].system.star};
    return JC_ARRAY_PUSH(&reading->gates, gate) ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_read_avoided(void *target, const char *path, const json_t *value,
                               struct jc_error *err)
{
    enum { MOST = JC_COORDINATE_MAX_LY };
    static const struct jc_field SPHERE[] = {
        {"x", JC_FIELD_NUMBER, 0 * sizeof(double), -MOST, MOST, .required = true},
        {"y", JC_FIELD_NUMBER, 1 * sizeof(double), -MOST, MOST, .required = true},
        {"z", JC_FIELD_NUMBER, 2 * sizeof(double), -MOST, MOST, .required = true},
        {"radius", JC_FIELD_NUMBER, 3 * sizeof(double), 0, MOST, .required = true},
        {0},
    };
    struct jc_reading *reading = target;
    struct jc_sphere sphere = {.radius_ly = 0};
    double figures[4] = {0};

    /* Three members are a position, which stands for the nearest system. */
    if (json_object_size(value) <= 3 && json_object_get(value, "radius") == NULL)
        return add_system(reading, &reading->avoided, path, value, err);
    JC_TRY(jc_fields_read(SPHERE, path, value, figures, err));
    jc_point_from_ly(figures[0], figures[1], figures[2], &sphere.centre);
    sphere.radius_ly = figures[3];
    return JC_ARRAY_PUSH(&reading->spheres, sphere) ? JC_OK : jc_fail_nomem(err);
}

/* "Bleia" stands for Bleia1 to Bleia5, and "Col 70" for Col 70 Sector. */
static uint32_t regions_named(const char *name)
{
    const size_t length = strlen(name);
    uint32_t regions = 0;

    for (unsigned i = 0; length > 0 && i < JC_LOCKED_REGION_COUNT; i++) {
        const char *region = JC_LOCKED_REGIONS[i].name;

        if (strncasecmp(region, name, length) != 0)
            continue;

        const char *rest = region + length;
        const bool numbered =
            isalpha((unsigned char)rest[-1]) && isdigit((unsigned char)rest[0]) && rest[1] == '\0';
        if (rest[0] == '\0' || numbered || strcmp(rest, " Sector") == 0)
            regions |= 1u << i;
    }
    return regions;
}

/* A built-in lock needs no look-up, so that a pilot's list of permits works with any store. */
enum jc_status jc_read_permit(void *target, const char *path, const json_t *value,
                              struct jc_error *err)
{
    struct jc_reading *reading = target;
    struct jc_request *request = &reading->trip.request;
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    const uint32_t regions = regions_named(name);

    request->permitted_regions |= regions;
    request->all_permits |= strcasecmp(name, "all") == 0;
    if (regions != 0 || strcasecmp(name, "all") == 0)
        return JC_OK;

    const enum jc_status status = add_system(reading, &reading->permitted, path, value, err);
    if (status != JC_E_UNKNOWN_SYSTEM && status != JC_E_SEEDING)
        return status;
    for (size_t i = 0; i < JC_LOCKED_SYSTEM_COUNT; i++) {
        if (strcasecmp(name, JC_LOCKED_SYSTEMS[i].name) == 0) {
            json_decref(*reading->details);
            *reading->details = NULL;
            return JC_OK;
        }
    }

    const char *region =
        jc_wire_suggest(name, JC_LOCKED_REGIONS, JC_LOCKED_REGION_COUNT, sizeof *JC_LOCKED_REGIONS);
    if (region != NULL)
        json_array_insert_new(json_object_get(*reading->details, "suggestions"), 0,
                              json_string(region));
    return status;
}

static int compare_ids(const void *a, const void *b)
{
    return JC_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static struct jc_id_list sorted(jc_id_array ids)
{
    if (ids.count > 0)
        qsort(ids.items, ids.count, sizeof *ids.items, compare_ids);
    return (struct jc_id_list){ids.items, ids.count};
}

void jc_reading_close_lists(struct jc_reading *reading)
{
    struct jc_request *request = &reading->trip.request;

    reading->trip.depots = sorted(reading->depots);
    request->avoided = sorted(reading->avoided);
    request->permitted = sorted(reading->permitted);
    request->gates = reading->gates.items;
    request->gate_count = reading->gates.count;
    request->avoided_spheres = reading->spheres.items;
    request->avoided_sphere_count = reading->spheres.count;
}
