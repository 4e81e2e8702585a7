#include "support/fuzz.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "galaxy/merge.h"
#include "support/galaxy.h"

static enum jc_status check_report(void *context, const struct jc_report *report,
                                   struct jc_error *err)
{
    uint8_t packed[JC_SYSTEM_PACKED_MAX];
    char name[JC_NAME_BUFFER];
    struct jc_system system;
    bool known = false;

    (void)context, (void)err;
    const size_t size = jc_system_pack(&report->system, packed);
    const size_t read = jc_system_unpack(packed, size, &system);
    assert(read == size && jc_system_equal(&system, &report->system));
    assert(jc_text_is_utf8(name, jc_name_spell(&system.name, system.star.id64, name)));
    assert(system.star.day <= jc_today() && system.star.id64 <= INT64_MAX);

    if (jc_merge(&system, &known, report) == JC_MERGED_ADDED) {
        const enum jc_merged again = jc_merge(&system, &known, report);

        assert(again == JC_MERGED_UNCHANGED);
    }
    return JC_OK;
}

static void check_rejection(void *context, enum jc_reject reason, uint64_t line)
{
    (void)context, (void)line;
    assert(reason > JC_REJECT_NONE && reason < JC_REJECT_COUNT);
}

const struct jc_sink FUZZ_SINK = {check_report, check_rejection, .context = NULL};

static struct jc_system street_system(uint32_t number)
{
    const struct jc_point at = {(int32_t)number * 10 * JC_UNITS_PER_LY, 0, (int32_t)number % 7};
    struct jc_system system = test_system(number, at, number % (JC_CLASS_L + 1));

    if (number % 5 == 1)
        system.star.companion_ls[number % JC_COMPANIONS] = 10 * number;
    if (number % 11 == 1)
        system.star.id64 = jc_id64_make(jc_boxel_at(at, JC_MASS_CODES - 1), number);
    if (number % 3 == 1)
        system.name = (struct jc_name){.form = JC_NAME_SECTOR, .length = 4, .text = "Wreg"};
    if (number % 9 == 2)
        system.name = (struct jc_name){{620, 510, 300}, JC_NAME_REGION, 10, "Col Sector"};
    return system;
}

const struct jc_system *fuzz_systems(void)
{
    static struct jc_system systems[FUZZ_SYSTEMS];

    if (systems[0].name.length == 0)
        for (uint32_t i = 0; i < FUZZ_SYSTEMS; i++)
            systems[i] = street_system(i);
    return systems;
}

const struct jc_view *fuzz_view(void)
{
    static struct jc_view *view;

    if (view == NULL)
        view = test_view(fuzz_systems(), FUZZ_SYSTEMS, FUZZ_SYSTEMS / 10);
    return view;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);

    assert(text != NULL);
    return memcpy(text, data, size);
}
