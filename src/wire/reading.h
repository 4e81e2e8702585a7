/* The state of reading one route request, and the readers of the fields that name places. */
#ifndef JC_WIRE_READING_H
#define JC_WIRE_READING_H

#include "base/array.h"
#include "wire/fields.h"
#include "wire/trip.h"

typedef JC_ARRAY(uint64_t) jc_id_array;

struct jc_reading {
    const struct jc_view *view;
    json_t **details;
    json_t *unresolved; /* The errors of the stops that name no one system, or NULL. */

    struct jc_trip trip;

    /* Values that go into the trip once all are known. */
    struct jc_ship fixed;
    unsigned refuel, injections;
    uint32_t stock[JC_INJECTIONS];
    double max_companion_ls, ellipse;
    jc_id_array avoided, permitted, depots;
    JC_ARRAY(struct jc_sphere) spheres;
    JC_ARRAY(struct jc_gate) gates;
};

/* Each is the `read` of a jc_field whose target is a jc_reading. */
enum jc_status jc_read_stars(void *target, const char *path, const json_t *value,
                             struct jc_error *err);
enum jc_status jc_read_avoided(void *target, const char *path, const json_t *value,
                               struct jc_error *err);
enum jc_status jc_read_permit(void *target, const char *path, const json_t *value,
                              struct jc_error *err);
enum jc_status jc_read_gate(void *target, const char *path, const json_t *value,
                            struct jc_error *err);
enum jc_status jc_read_depot(void *target, const char *path, const json_t *value,
                             struct jc_error *err);

/* Hands the lists over to the trip, in order. */
void jc_reading_close_lists(struct jc_reading *reading);

#endif
