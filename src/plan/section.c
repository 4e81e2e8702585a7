#include "plan/section.h"

#include "plan/refuel_stops.h"

static bool append(struct jc_path *path, const struct jc_step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!JC_ARRAY_PUSH(path, steps[i]))
            return false;
    return true;
}

static struct jc_state state_on_arrival(const struct jc_rules *rules, const struct jc_path *whole,
                                        size_t step)
{
    struct jc_state state;

    jc_path_fly(rules, &(struct jc_path){whole->items, .count = step + 1}, &state);
    return state;
}

enum jc_status jc_section_open(struct jc_section *section, const struct jc_query *query,
                               const struct jc_path *whole, size_t first, size_t last)
{
    const struct jc_state at_last = state_on_arrival(query->rules, whole, last);
    struct jc_state at_first = state_on_arrival(query->rules, whole, first);
    struct jc_request *request = &section->request;
    struct jc_rules *rules = &section->rules;

    assert(first < last && last < whole->count);
    if (whole->items[first].refuel)
        jc_state_refuel(query->rules, &at_first, &whole->items[first].node);
    *section = (struct jc_section){first, last, *query->rules->request, *query->rules,
                                   .query = jc_query_under(query, rules)};

    /* The request keeps its stops, which decide what is barred. */
    request->fuel = at_first.fuel;
    request->charge = first == 0 ? request->charge : JC_BOOST_NONE;
    for (size_t kind = 0; kind < JC_INJECTIONS; kind++)
        request->injections[kind] = (uint16_t)(at_last.injected[kind] - at_first.injected[kind]);

    rules->request = request;
    rules->ship = &request->ship;
    rules->start = rules->stops[0] = whole->items[first].node;
    rules->stops[1] = whole->items[last].node;
    rules->last_stop = 1;
    rules->topped = at_first.topped;
    rules->drawn = at_first.drawn;
    if (at_first.refuels > 0)
        rules->relaxed &= ~(unsigned)JC_USE_RESERVE;
    if (jc_state_injections(&at_last) == jc_state_injections(&at_first))
        rules->injection = JC_BOOST_NONE;
    return append(&section->path, whole->items + first, last - first + 1)
               ? JC_OK
               : jc_fail_nomem(query->err);
}

void jc_section_close(struct jc_section *section)
{
    jc_path_release(&section->path);
}

enum jc_status jc_section_splice(const struct jc_section *section, const struct jc_query *query,
                                 struct jc_path *whole)
{
    const size_t jumps = jc_path_jumps(&section->path);
    struct jc_path spliced = {0};
    enum jc_status status = JC_OK;

    if (!append(&spliced, whole->items, section->first) ||
        !append(&spliced, section->path.items, jumps) ||
        !append(&spliced, whole->items + section->last, whole->count - section->last))
        status = jc_fail_nomem(query->err);
    if (status == JC_OK && spliced.count > 0) {
        struct jc_step *first = &spliced.items[section->first], *last = first + jumps;

        /* The ship may now arrive with less than the rest of the way needs. */
        first->refuel |= whole->items[section->first].refuel;
        if (isinf(jc_path_cost(query->rules, &spliced)))
            last->refuel = last->node.has_fuel;
        if (isfinite(jc_path_cost(query->rules, &spliced)))
            status = jc_place_refuels(query, &spliced);
    }
    jc_path_keep_cheaper(query->rules, whole, &spliced);
    return status;
}
