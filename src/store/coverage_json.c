#include "store/coverage_json.h"

static json_t *spans_to_json(const struct jc_spans *spans)
{
    json_t *list = json_array();

    for (const struct jc_span *span = spans->items; span < spans->items + spans->count; span++) {
        json_t *pair = json_pack("[II]", (json_int_t)span->from_ms, (json_int_t)span->to_ms);

        if (json_array_append_new(list, pair) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *jc_coverage_to_json(const struct jc_coverage *coverage)
{
    return json_pack("{so so sI}", "systems", spans_to_json(&coverage->systems), "companions",
                     spans_to_json(&coverage->companions), "dumped",
                     (json_int_t)coverage->dumped_ms);
}

static bool spans_from_json(const json_t *list, struct jc_spans *spans)
{
    if (!json_is_array(list) || json_array_size(list) > JC_SPANS_MAX)
        return false;
    for (spans->count = 0; spans->count < json_array_size(list); spans->count++) {
        json_int_t from_ms, to_ms;

        if (json_unpack(json_array_get(list, spans->count), "[II!]", &from_ms, &to_ms) != 0)
            return false;
        spans->items[spans->count] = (struct jc_span){from_ms, to_ms};
    }
    return true;
}

bool jc_coverage_from_json(const json_t *json, struct jc_coverage *coverage)
{
    const json_t *dumped = json_object_get(json, "dumped");

    coverage->dumped_ms = json_integer_value(dumped);
    return json_is_integer(dumped) &&
           spans_from_json(json_object_get(json, "systems"), &coverage->systems) &&
           spans_from_json(json_object_get(json, "companions"), &coverage->companions) &&
           jc_coverage_is_sound(coverage);
}
