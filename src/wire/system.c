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

static json_t *listed_if(bool wanted, json_t *list, const char *name)
{
    return wanted ? jc_wire_append(list, json_string(name)) : list;
}

static json_t *unconfirmed(const struct jc_star *star)
{
    json_t *list = json_array();

    for (size_t i = 0; i < JC_FACT_COUNT; i++)
        list = listed_if(star->flags & JC_FACTS[i].weak, list, JC_FACTS[i].name);
    return listed_if(jc_id64_is_stand_in(star->id64), list, "id64");
}

static json_t *pinned(const struct jc_star *star)
{
    json_t *list = json_array();

    for (size_t i = 0; i < JC_FACT_COUNT; i++)
        list = listed_if(star->flags & JC_FACTS[i].pin, list, JC_FACTS[i].name);
    return list;
}

json_t *jc_wire_system(const struct jc_system *system)
{
    const struct jc_star *star = &system->star;
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, star->id64, name);
    /* clang-format off */
    return json_pack("{sI ss sf sf sf ss? sb so so so sb so so so}",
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
                     "unconfirmed", unconfirmed(star),
                     "pinned", pinned(star));
    /* clang-format on */
}

json_t *jc_wire_systems(const struct jc_system *systems, size_t count)
{
    json_t *list = json_array();

    for (size_t i = 0; i < count; i++)
        list = jc_wire_append(list, jc_wire_system(&systems[i]));
    return list;
}
