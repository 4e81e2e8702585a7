/* A ship in any of its forms. One that is taken can fly, and its figures are taken back. */
#include "support/fuzz.h"
#include "wire/ship.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct jc_named_ship ship;
    struct jc_error err;
    enum jc_status status = jc_wire_ship_from_text("ship", (const char *)data, size, &ship, &err);

    assert(status == JC_OK || status == JC_E_REQUEST);
    if (status != JC_OK)
        return 0;

    const double range = jc_ship_full_range(&ship.figures, ship.figures.tank);
    json_t *figures = jc_wire_ship(&ship);

    assert(isfinite(range) && range > 0 && figures != NULL);
    status = jc_wire_ship_read("ship", figures, &ship, &err);
    assert(status == JC_OK);
    json_decref(figures);
    return 0;
}
