#include "model/access.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b)
{
    return JC_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool jc_id_list_has(struct jc_id_list list, uint64_t id64)
{
    return list.count > 0 && bsearch(&id64, list.ids, list.count, sizeof id64, compare_ids) != NULL;
}

static bool inside_any(const struct jc_sphere *spheres, size_t count, struct jc_point at)
{
    for (size_t i = 0; i < count; i++)
        if (jc_distance_sq(at, spheres[i].centre) <= jc_radius_sq(spheres[i].radius_ly))
            return true;
    return false;
}

static bool in_closed_region(const struct jc_rules *rules, struct jc_point at)
{
    for (uint32_t near =
             rules->regions_at[0][jc_strip_of(at.x)] & rules->regions_at[1][jc_strip_of(at.z)];
         near != 0; near &= near - 1)
        if (inside_any(&rules->regions[__builtin_ctz(near)], 1, at))
            return true;
    return false;
}

static bool in_ellipse(const struct jc_request *request, struct jc_point at)
{
    for (size_t i = 0; i + 1 < request->stop_count; i++) {
        const struct jc_point from = request->stops[i].at, to = request->stops[i + 1].at;

        if (jc_distance_ly(from, at) + jc_distance_ly(at, to) <=
            request->most_detour * jc_distance_ly(from, to) + JC_ROUNDING)
            return true;
    }
    return false;
}

static bool needs_permit(const struct jc_rules *rules, const struct jc_star *star)
{
    return !rules->request->all_permits && !(rules->relaxed & JC_IGNORE_PERMITS) &&
           !jc_id_list_has(rules->request->permitted, star->id64);
}

bool jc_lacks_permit(const struct jc_rules *rules, const struct jc_star *star)
{
    return (jc_permit_locks_system(star) || in_closed_region(rules, star->at)) &&
           needs_permit(rules, star);
}

/* By the stars alone, so that it means the same for a fixed range as for a ship. */
static bool offers_nothing(const struct jc_rules *rules, const struct jc_star *star,
                           const struct jc_node *node)
{
    const struct jc_star sure = jc_star_undisputed(star);

    return node->boost == JC_BOOST_NONE &&
           !jc_star_has_fuel(&sure, rules->request->max_companion_ls);
}

/* A jump to one reading of a disputed position may fall short of the other. */
static bool is_barred_alone(const struct jc_rules *rules, const struct jc_star *star,
                            const struct jc_node *node)
{
    return jc_star_doubts(star, JC_DISPUTED, JC_FACT_POSITION) ||
           (rules->request->scoopable_only && !(rules->relaxed & JC_IGNORE_SCOOPABLE_ONLY) &&
            offers_nothing(rules, star, node)) ||
           (!(rules->relaxed & JC_IGNORE_AVOID) &&
            jc_id_list_has(rules->request->avoided, star->id64)) ||
           jc_lacks_permit(rules, star);
}

static bool is_barred_by_place(const struct jc_rules *rules, const struct jc_star *star)
{
    const struct jc_request *request = rules->request;

    if (request->most_detour > 0 && !(rules->relaxed & JC_IGNORE_ELLIPSE) &&
        !in_ellipse(request, star->at))
        return true;
    return !(rules->relaxed & JC_IGNORE_AVOID) &&
           inside_any(request->avoided_spheres, request->avoided_sphere_count, star->at);
}

static bool is_among(const struct jc_star *stars, size_t count, uint64_t id64)
{
    for (size_t i = 0; i < count; i++)
        if (stars[i].id64 == id64)
            return true;
    return false;
}

bool jc_is_stop(const struct jc_request *request, uint64_t id64)
{
    return is_among(request->stops, request->stop_count, id64) ||
           is_among(request->other_stops, request->other_stop_count, id64);
}

bool jc_admit(const struct jc_rules *rules, const struct jc_star *star, struct jc_node *node)
{
    *node = jc_rules_node(rules, star);
    return !(is_barred_alone(rules, star, node) || is_barred_by_place(rules, star)) ||
           jc_is_stop(rules->request, star->id64);
}

static bool meets_any(const struct jc_sphere *spheres, size_t count, struct jc_box box)
{
    for (size_t i = 0; i < count; i++)
        if (inside_any(&spheres[i], 1, jc_box_nearest(box, spheres[i].centre)))
            return true;
    return false;
}

bool jc_bars_part_of(const struct jc_rules *rules, struct jc_box box)
{
    const struct jc_request *request = rules->request;

    return request->most_detour > 0 || meets_any(rules->regions, rules->region_count, box) ||
           meets_any(request->avoided_spheres, request->avoided_sphere_count, box);
}

bool jc_has_gate(const struct jc_rules *rules, uint64_t from_id64, uint64_t to_id64)
{
    const struct jc_gate *gates = rules->request->gates;

    for (size_t i = 0; i < rules->request->gate_count; i++)
        if (gates[i].from.id64 == from_id64 && gates[i].to.id64 == to_id64)
            return true;
    return false;
}

bool jc_gate_ends(const struct jc_rules *rules, size_t gate, struct jc_node *from,
                  struct jc_node *to)
{
    return jc_admit(rules, &rules->request->gates[gate].from, from) &&
           jc_admit(rules, &rules->request->gates[gate].to, to);
}

bool jc_gate_next(const struct jc_rules *rules, uint64_t id64, bool backward, size_t *gate,
                  struct jc_node *beyond)
{
    while (*gate < rules->request->gate_count) {
        const struct jc_gate *next = &rules->request->gates[(*gate)++];

        if ((backward ? next->to : next->from).id64 == id64 &&
            jc_admit(rules, backward ? &next->from : &next->to, beyond))
            return true;
    }
    return false;
}
