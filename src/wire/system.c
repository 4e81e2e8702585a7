#include "wire/system.h"

#include <time.h>

#include "base/clock.h"
#include "galaxy/correction.h"
#include "galaxy/permit.h"
#include "wire/json.h"

static json_t *companion(const struct jc_star *star, enum jc_companion kind)
{
    return star->companion_ls[kind] != 0 ? json_integer(star->companion_ls[kind]) : json_null();
}

static json_t *date(uint16_t day)
{
    const time_t seconds = (time_t)day * JC_SECONDS_PER_DAY;
    struct tm parts;
    char text[16];

    if (day == 0)
        return json_null();
    strftime(text, sizeof text, "%F", gmtime_r(&seconds, &parts));
    return json_string(text);
}

static json_t *listed(const struct jc_star *star, enum jc_fact_list list)
{
    const struct jc_fact_names names = jc_facts_listed(star, list);
    json_t *array = json_array();

    for (const char *const *name = names.items; *name != NULL; name++)
        array = jc_wire_append(array, json_string(*name));
    return array;
}

json_t *jc_wire_system(const struct jc_system *system)
{
    const struct jc_star *star = &system->star;
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, star->id64, name);
    /* clang-format off */
    return json_pack("{sI ss sf sf sf ss? sb so so so sb so so so so so}",
                     "id64", (json_int_t)star->id64,
                     "name", name,
                     "x", jc_ly(star->at.x), "y", jc_ly(star->at.y), "z", jc_ly(star->at.z),
                     "class", jc_class_code(star->star_class),
                     "scoopable", jc_class_is_scoopable(star->star_class),
                     "companion_ls", companion(star, JC_COMPANION_SCOOP),
                     "neutron_ls", companion(star, JC_COMPANION_NEUTRON),
                     "dwarf_ls", companion(star, JC_COMPANION_DWARF),
                     "permit", jc_permit_needed(star),
                     "updated", date(star->day),
                     "unconfirmed", listed(star, JC_LIST_UNCONFIRMED),
                     "pinned", listed(star, JC_LIST_PINNED),
                     "disputed", listed(star, JC_LIST_DISPUTED),
                     "one_source", listed(star, JC_LIST_ONE_SOURCE));
    /* clang-format on */
}

json_t *jc_wire_systems(const struct jc_system *systems, size_t count)
{
    json_t *list = json_array();

    for (size_t i = 0; i < count; i++)
        list = jc_wire_append(list, jc_wire_system(&systems[i]));
    return list;
}
