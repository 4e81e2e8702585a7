/* A system's name: kept beside an address, decoded, and looked up. */
#include "galaxy/procedural.h"
#include "support/fuzz.h"
#include "view/locate.h"
#include "view/names.h"

static void keep_and_spell(const char *text, size_t length, uint64_t id64)
{
    char spelt[JC_NAME_BUFFER];
    struct jc_name name;

    jc_name_set(&name, text, length, id64);
    jc_name_spell(&name, id64, spelt);
    assert(strcmp(spelt, text) == 0);
}

static void check_address(uint64_t id64)
{
    char spelt[JC_NAME_BUFFER];
    struct jc_name name;
    uint64_t again;

    if (!jc_name_encode(id64, &name)) {
        assert(!jc_id64_is_in_disc(id64));
        return;
    }
    const bool decodes = jc_name_decode(spelt, jc_name_spell(&name, id64, spelt), &name, &again);
    assert(decodes && again == id64);
}

/* Whatever is decoded must spell the very text. */
static void decode(const char *text, size_t length)
{
    char spelt[JC_NAME_BUFFER];
    struct jc_location location;
    struct jc_error err;

    if (jc_name_decode(text, length, &location.name, &location.id64)) {
        jc_name_spell(&location.name, location.id64, spelt);
        assert(strcasecmp(spelt, text) == 0);
        check_address(location.id64);
    }

    const enum jc_status status = jc_view_locate_name(fuzz_view(), text, &location, &err);
    assert(status == JC_OK);
    if (location.found) {
        jc_name_spell(&location.name, location.id64, spelt);
        assert(strcasecmp(spelt, text) == 0);
    }
}

static size_t count_named(const char *text)
{
    char spelt[JC_NAME_BUFFER];
    size_t count = 0;

    for (const struct jc_system *system = fuzz_systems(); system < fuzz_systems() + FUZZ_SYSTEMS;
         system++) {
        jc_name_spell(&system->name, system->star.id64, spelt);
        count += strcasecmp(spelt, text) == 0;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct jc_system systems[8];
    struct jc_matches named = {systems, 0, JC_COUNT(systems)}, completed = named;
    char *text = fuzz_text(data, size), spelt[JC_NAME_BUFFER];
    const size_t length = strlen(text);
    uint64_t id64 = fuzz_systems()[1].star.id64;
    struct jc_error err;

    if (length > 0 && length <= JC_NAME_MAX) {
        keep_and_spell(text, length, id64);
        if (jc_name_address(text, length, (struct jc_point){0}, &id64))
            keep_and_spell(text, length, id64);
    }

    decode(text, length);
    memcpy(&id64, text, JC_MIN(length, sizeof id64));
    check_address(id64 & ((UINT64_C(1) << JC_ID64_BITS) - 1));

    enum jc_status status = jc_view_named(fuzz_view(), text, &named, &err);
    assert(status == JC_OK && named.count == count_named(text));
    status = jc_view_complete(fuzz_view(), text, &completed, &err);
    assert(status == JC_OK && completed.count >= named.count);
    for (size_t i = 0; i < completed.count; i++) {
        jc_name_spell(&systems[i].name, systems[i].star.id64, spelt);
        assert(strncasecmp(spelt, text, length) == 0);
    }
    free(text);
    return 0;
}
