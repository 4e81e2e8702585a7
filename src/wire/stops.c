#include "wire/stops.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "wire/json.h"
#include "wire/place.h"
#include "wire/suggestions.h"
#include "wire/system.h"

/* Sets *system to the nearest known one, and fills in the target. */
static enum jc_status aim_at_unknown(const struct jc_view *view, const char *path,
                                     const json_t *value, const struct jc_located_system *place,
                                     struct jc_stop_target *target, struct jc_system *system,
                                     json_t **details, struct jc_error *err)
{
    target->at = place->system.star.at;
    target->radius_ly = place->radius_ly;
    jc_name_spell(&place->system.name, place->system.star.id64, target->name);
    JC_TRY(jc_view_check_seeded(view, path, err));

    const enum jc_status status =
        jc_wire_nearest(view, path, target->at, target->name, system, details, err);
    uint64_t id64;

    if (!json_is_string(value) || jc_text_to_u64(json_string_value(value), &id64))
        return status;
    if (status == JC_OK)
        return jc_wire_mend(view, target->name, target->meant, err);
    if (status == JC_E_UNKNOWN_SYSTEM) { /* It is probably mistyped. */
        json_t *names;

        JC_TRY(jc_wire_suggestions(view, target->name, &names, err));
        json_array_extend(names, json_object_get(*details, "suggestions"));
        json_object_set_new(*details, "suggestions", names);
    }
    return status;
}

static enum jc_status add_stop(struct jc_reading *reading, const char *path, const json_t *value,
                               json_t **details, struct jc_error *err)
{
    const struct jc_view *view = reading->view;
    struct jc_request *request = &reading->trip.request;
    struct jc_stop_target target = {.stop = request->stop_count++};
    struct jc_system system;
    struct jc_located_system place;

    reading->trip.as_given[target.stop] = (uint8_t)target.stop;
    JC_TRY(jc_wire_destination(view, path, value, &place, details, err));
    system = place.system;
    target.at = system.star.at;
    if (json_is_object(value)) {
        JC_TRY(jc_wire_position(path, value, &target.at, err));
    } else if (!place.known && target.stop == 0) {
        /* The first jump from any other place might be out of reach. */
        const enum jc_status status = jc_wire_refuse_unknown(view, path, value, details, err);

        if (status == JC_E_UNKNOWN_SYSTEM)
            jc_error_set(err, "%s; to start there, give its exact position in stars", err->text);
        return status;
    } else if (!place.known) {
        JC_TRY(aim_at_unknown(view, path, value, &place, &target, &system, details, err));
    }
    request->stops[target.stop] = system.star;
    if (place.known && jc_point_equal(target.at, system.star.at))
        return JC_OK;

    const double off_ly = jc_distance_ly(target.at, system.star.at);
    target.is_settled = target.stop == 0 || (place.known && off_ly <= JC_SAME_PLACE_LY);
    return JC_ARRAY_PUSH(&reading->trip.targets, target) ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_read_stop(void *target, const char *path, const json_t *value,
                            struct jc_error *err)
{
    struct jc_reading *reading = target;
    json_t *details = NULL;
    const enum jc_status status = add_stop(reading, path, value, &details, err);

    if (status != JC_E_UNKNOWN_SYSTEM && status != JC_E_AMBIGUOUS_SYSTEM) {
        json_decref(details);
        return status;
    }
    if (reading->unresolved == NULL)
        reading->unresolved = json_array();

    json_t *error = json_pack("{ss ss ss}", "field", path, "code", jc_status_info(status)->code,
                              "message", err->text);
    reading->unresolved = jc_wire_append(reading->unresolved, jc_wire_join(error, details));
    return reading->unresolved != NULL ? JC_OK : jc_fail_nomem(err);
}

static int compare_targets(const void *a, const void *b)
{
    return JC_ORDER(((const struct jc_stop_target *)a)->stop,
                    ((const struct jc_stop_target *)b)->stop);
}

void jc_trip_put_in_order(struct jc_trip *trip, const struct jc_stop_order *order)
{
    uint8_t as_given[JC_STOPS_MAX], places[JC_STOPS_MAX];

    trip->request = jc_request_in_order(&trip->request, order);
    memcpy(as_given, trip->as_given, sizeof as_given);
    for (size_t place = 0; place < trip->request.stop_count; place++) {
        trip->as_given[place] = as_given[order->stops[place]];
        places[order->stops[place]] = (uint8_t)place;
    }
    for (size_t i = 0; i < trip->targets.count; i++)
        trip->targets.items[i].stop = places[trip->targets.items[i].stop];
    if (trip->targets.count > 1)
        qsort(trip->targets.items, trip->targets.count, sizeof *trip->targets.items,
              compare_targets);
}

enum jc_status jc_reading_close_stops(struct jc_reading *reading, enum jc_status status,
                                      struct jc_error *err)
{
    json_t *list = reading->unresolved, *first = json_array_get(list, 0);

    if (status != JC_OK || list == NULL) {
        json_decref(list);
        return status;
    }
    status = jc_fail(err, jc_status_coded(jc_string_at(first, "code")), "%s",
                     jc_string_at(first, "message"));
    if (json_array_size(list) > 1)
        jc_error_set(err, "%s (the first of %zu stops to mend)", err->text, json_array_size(list));
    *reading->details =
        json_pack("{sO* sO* sO* so}", "suggestions", json_object_get(first, "suggestions"),
                  "nearest", json_object_get(first, "nearest"), "candidates",
                  json_object_get(first, "candidates"), "unresolved", list);
    return status;
}
