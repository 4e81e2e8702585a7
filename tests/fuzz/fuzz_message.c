/* A message of the feed: as a frame, and as the JSON inside one. */
#include "events/envelope.h"
#include "feed/eddn.h"
#include "support/fuzz.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct jc_eddn *eddn;
    struct jc_error err;
    enum jc_status status = eddn == NULL ? jc_eddn_open(&eddn, &err) : JC_OK;

    if (status == JC_OK)
        status = jc_eddn_decode(eddn, data, size, &FUZZ_SINK, &err);
    if (status == JC_OK)
        status = jc_envelope_read((const char *)data, size, JC_FROM_FEED, &FUZZ_SINK, 0, &err);
    assert(status == JC_OK);
    return 0;
}
