/* Changing bytes at random seldom leaves JSON that parses, so most turns change a value. */
#include <jansson.h>

#include "base/random.h"
#include "support/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const char EDGES[] =
    "[null, true, false, 0, 1, -1, 2, 7, 64, 65535, 65536, 100000, 4294967296, 9223372036854775807,"
    " -9223372036854775808, 0.01, 0.5, 1.5, 1e-9, 5e-324, 1e308, -1e308, 999999.9, [], {}, [[]],"
    " \"\", \"0\", \"-1\", \"1e308\", \"nan\", \"all\", \"Test 1\", \"Test 398\", "
    "\"\\u001b\\u00e9\"]";

static json_t *edge_value(uint64_t *seed)
{
    json_t *edges = json_loads(EDGES, 0, NULL);
    json_t *value = json_incref(json_array_get(edges, jc_random(seed) % json_array_size(edges)));

    json_decref(edges);
    return value;
}

static json_t *changed_text(const json_t *value)
{
    uint8_t text[400];
    const size_t length = JC_MIN(json_string_length(value), sizeof text);

    memcpy(text, json_string_value(value), length);
    return json_stringn((const char *)text, LLVMFuzzerMutate(text, length, sizeof text));
}

/* Returns a new reference, or NULL for the value to be left out. */
static json_t *changed(json_t *value, uint64_t *seed)
{
    const bool is_gentle = jc_random_below(seed, 8) != 0;
    const size_t size = json_array_size(value) + json_object_size(value);

    if (size > 0 && is_gentle && json_is_array(value)) {
        const size_t index = jc_random(seed) % size;

        if (jc_random_below(seed, 4) == 0)
            json_array_append_new(value, json_deep_copy(json_array_get(value, index)));
        if (json_array_set_new(value, index, changed(json_array_get(value, index), seed)) != 0)
            json_array_remove(value, index);
        return json_incref(value);
    }
    if (size > 0 && is_gentle) {
        void *member = json_object_iter(value);

        for (size_t skipped = jc_random(seed) % size; skipped > 0; skipped--)
            member = json_object_iter_next(value, member);
        if (json_object_set_new(value, json_object_iter_key(member),
                                changed(json_object_iter_value(member), seed)) != 0)
            json_object_del(value, json_object_iter_key(member));
        return json_incref(value);
    }
    if (jc_random_below(seed, 2) == 0)
        return is_gentle ? edge_value(seed) : NULL;
    return json_is_string(value) ? changed_text(value)
                                 : json_real(json_number_value(value) * 3 * jc_random_unit(seed));
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t max_size, uint64_t seed)
{
    json_t *before = seed % 4 != 0 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    json_t *after = before != NULL ? changed(before, &seed) : NULL;
    const size_t length = json_dumpb(after, NULL, 0, JSON_COMPACT);

    size = length > 0 && length <= max_size ? json_dumpb(after, (char *)data, length, JSON_COMPACT)
                                            : LLVMFuzzerMutate(data, size, max_size);
    json_decref(before);
    json_decref(after);
    return size;
}
