#include "plan/section.h"

#include "plan/refuel_stops.h"

static struct jc_state state_on_arrival(const struct jc_rules *rules, const struct jc_path *whole,
                                        size_t step)
{
    struct jc_state state;

    jc_path_fly(rules, &(struct jc_path){whole->items, .count = step + 1}, &state);
    return state;
}

void jc_section_branch(struct jc_section *section, const struct jc_query *query,
                       const struct jc_path *whole, size_t first, const struct jc_node *end)
{
    struct jc_state state = state_on_arrival(query->rules, whole, first);
    struct jc_request *request = &section->request;
    struct jc_rules *rules = &section->rules;

    if (whole->items[first].refuel)
        jc_state_refuel(query->rules, &state, &whole->items[first].node);
    *section = (struct jc_section){first, *query->rules->request, *query->rules,
                                   .query = jc_query_under(query, rules)};

    /* The request keeps its stops, which decide what is barred. */
    request->fuel = state.fuel;
    request->charge = first == 0 ? request->charge : JC_BOOST_NONE;
    for (size_t kind = 0; kind < JC_INJECTIONS; kind++)
        request->injections[kind] = (uint16_t)(request->injections[kind] - state.injected[kind]);

    rules->request = request;
    rules->ship = &request->ship;
    rules->start = rules->stops[0] = whole->items[first].node;
    rules->stops[1] = *end;
    rules->last_stop = 1;
    rules->topped = state.topped;
    rules->drawn = state.drawn;
    if (state.refuels > 0)
        rules->relaxed &= ~(unsigned)JC_USE_RESERVE;
}

enum jc_status jc_section_open(struct jc_section *section, const struct jc_query *query,
                               const struct jc_path *whole, size_t first, size_t last)
{
    const struct jc_state at_first = state_on_arrival(query->rules, whole, first);
    const struct jc_state at_last = state_on_arrival(query->rules, whole, last);

    assert(first < last && last < whole->count);
    jc_section_branch(section, query, whole, first, &whole->items[last].node);
    for (size_t kind = 0; kind < JC_INJECTIONS; kind++)
        section->request.injections[kind] =
            (uint16_t)(at_last.injected[kind] - at_first.injected[kind]);
    if (jc_state_injections(&at_last) == jc_state_injections(&at_first))
        section->rules.injection = JC_BOOST_NONE;
    return jc_path_append(&section->path, whole->items + first, last - first + 1)
               ? JC_OK
               : jc_fail_nomem(query->err);
}

void jc_section_close(struct jc_section *section)
{
    jc_path_release(&section->path);
}

enum jc_status jc_splice(const struct jc_query *query, struct jc_path *whole, size_t first,
                         size_t last, const struct jc_path *stretch)
{
    const size_t jumps = jc_path_jumps(stretch);
    struct jc_path spliced = {0};
    enum jc_status status = JC_OK;

    if (!jc_path_append(&spliced, whole->items, first) ||
        !jc_path_append(&spliced, stretch->items, jumps) ||
        !jc_path_append(&spliced, whole->items + last, whole->count - last))
        status = jc_fail_nomem(query->err);
    if (status == JC_OK && spliced.count > 0) {
        struct jc_step *begin = &spliced.items[first], *end = begin + jumps;

        /* The ship may now arrive with less than the rest of the way needs. */
        begin->refuel |= whole->items[first].refuel;
        if (isinf(jc_path_cost(query->rules, &spliced)))
            end->refuel = end->node.has_fuel;
        if (isfinite(jc_path_cost(query->rules, &spliced)))
            status = jc_place_refuels(query, &spliced);
    }
    if (status == JC_OK)
        jc_path_put_cheaper_first(query->rules, whole, &spliced);
    jc_path_release(&spliced);
    return status;
}

enum jc_status jc_section_graft(const struct jc_section *section, const struct jc_query *query,
                                struct jc_path *whole)
{
    const bool refuel = whole->items[section->first].refuel;

    whole->count = section->first;
    if (!jc_path_append(whole, section->path.items, section->path.count))
        return jc_fail_nomem(query->err);
    whole->items[section->first].refuel |= refuel;
    return JC_OK;
}
