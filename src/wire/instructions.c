#include "wire/instructions.h"

#include <math.h>

#include "base/phrase.h"
#include "wire/hop.h"
#include "wire/json.h"

static struct jc_phrase whole_at(const json_t *hop, const char *key)
{
    return jc_grouped((uint64_t)fmin(jc_number_at(hop, key), UINT32_MAX));
}

static json_t *add_fuel(json_t *list, const json_t *hop)
{
    if (jc_number_at(hop, "restock") > 0)
        return jc_wire_append(list,
                              json_sprintf("load %s t of tritium", whole_at(hop, "restock").text));
    if (jc_number_at(hop, "cruise_to_scoop_ls") > 0)
        return jc_wire_append(list, json_sprintf("scoop at the companion, %s ls away",
                                                 whole_at(hop, "cruise_to_scoop_ls").text));
    if (jc_true_at(hop, "refuel"))
        return jc_wire_append(list, json_string("scoop"));
    if (json_is_number(json_object_get(hop, "scoop_limit")))
        return jc_wire_append(list,
                              json_sprintf("do not scoop above %.1f t",
                                           floor(jc_number_at(hop, "scoop_limit") * 10) / 10));
    return list;
}

static json_t *add_boost(json_t *list, const json_t *hop)
{
    const bool is_dwarf = jc_hop_leaves_with(hop, "white_dwarf");

    if (jc_number_at(hop, "cruise_to_boost_ls") > 0)
        return jc_wire_append(list, json_sprintf("supercharge at the %s, %s ls away",
                                                 is_dwarf ? "white dwarf" : "neutron star",
                                                 whole_at(hop, "cruise_to_boost_ls").text));
    if (jc_hop_supercharges(hop))
        return jc_wire_append(
            list, json_string(is_dwarf ? "supercharge at the white dwarf" : "supercharge"));
    if (is_dwarf || jc_hop_leaves_with(hop, "neutron"))
        return jc_wire_append(list, json_string("already supercharged"));
    if (jc_hop_leaves_with(hop, "gate"))
        return jc_wire_append(list, json_string("take the gate"));
    if (!jc_hop_leaves_with(hop, "none"))
        return jc_wire_append(list, json_sprintf("use a %s injection", jc_string_at(hop, "boost")));
    return list;
}

json_t *jc_wire_instructions(const json_t *hop)
{
    json_t *list = add_fuel(json_array(), hop);

    if (jc_true_at(hop, "repair"))
        list = jc_wire_append(list, json_string("repair the drive"));
    return add_boost(list, hop);
}
