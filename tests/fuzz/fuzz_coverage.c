/* Coverage, as a manifest or a primary gives it. */
#include "store/coverage_json.h"
#include "support/fuzz.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    struct jc_coverage coverage, again;

    if (jc_coverage_from_json(json, &coverage)) {
        jc_coverage_add(&coverage, (struct jc_cover){{1000, 9000}, true});
        jc_coverage_remove(&coverage, (struct jc_span){4000, 5000});

        json_t *written = jc_coverage_to_json(&coverage);
        const bool is_sound = jc_coverage_from_json(written, &again);
        assert(is_sound && jc_spans_gaps(&again.systems, INT64_MAX).count > 0);
        json_decref(written);
    }
    json_decref(json);
    return 0;
}
