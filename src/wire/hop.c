#include "wire/hop.h"

#include <math.h>
#include <string.h>

#include "galaxy/class.h"
#include "wire/json.h"

bool jc_route_is_carriers(const json_t *route)
{
    return json_object_get(json_object_get(route, "ship"), "capacity") != NULL;
}

double jc_hops_apart_ly(const json_t *a, const json_t *b)
{
    const double x = jc_number_at(a, "x") - jc_number_at(b, "x");
    const double y = jc_number_at(a, "y") - jc_number_at(b, "y");
    const double z = jc_number_at(a, "z") - jc_number_at(b, "z");

    return sqrt(x * x + y * y + z * z);
}

bool jc_hop_leaves_with(const json_t *hop, const char *boost)
{
    return strcmp(jc_string_at(hop, "boost"), boost) == 0;
}

bool jc_hop_injects(const json_t *hop)
{
    return jc_hop_leaves_with(hop, "basic") || jc_hop_leaves_with(hop, "standard") ||
           jc_hop_leaves_with(hop, "premium");
}

bool jc_hop_supercharges(const json_t *hop)
{
    const char *code = jc_string_at(hop, "class");
    const unsigned star_class = jc_class_parse(code, strlen(code));

    return jc_number_at(hop, "cruise_to_boost_ls") > 0 ||
           (jc_hop_leaves_with(hop, "neutron") && star_class == JC_CLASS_NEUTRON) ||
           (jc_hop_leaves_with(hop, "white_dwarf") && jc_class_is_dwarf(star_class));
}
