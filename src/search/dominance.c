#include "search/dominance.h"

#include "base/random.h"

enum { TOPPED_BANDS = 16 };

static uint64_t stir(uint64_t key, uint64_t more)
{
    return jc_mix(key + 0x9e3779b97f4a7c15u) ^ more;
}

static uint64_t bag_key(const struct jc_labels *labels, const struct jc_rules *rules,
                        const struct jc_label *label)
{
    const struct jc_state *state = &label->state;
    uint64_t key = stir(label->node.id64, (uint64_t)label->next_stop << 2 |
                                              (uint64_t)(label->jumps == 0) << 1 |
                                              (jc_state_floor(rules, state) > 0));

    key = stir(key, (uint64_t)jc_fuel_band(rules, state->fuel, labels->bands) << 32 |
                        jc_fuel_band(rules, state->topped, JC_MIN(labels->bands, TOPPED_BANDS)));
    if (rules->most_jumps < JC_JUMPS_MAX)
        key = stir(key, label->jumps);
    for (unsigned kind = 0; rules->injection != JC_BOOST_NONE && kind < JC_INJECTIONS; kind++) {
        const unsigned left = (unsigned)rules->request->injections[kind] - state->injected[kind];

        key = stir(key, JC_MIN(left, labels->bands));
    }
    return key;
}

/* Whether the first label can certainly do all that the second can. */
static bool dominates(const struct jc_label *a, const struct jc_label *b)
{
    bool alike = a->node.id64 == b->node.id64 && a->next_stop == b->next_stop &&
                 a->state.fuel == b->state.fuel && a->state.topped <= b->state.topped &&
                 a->state.drawn <= b->state.drawn;

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        alike &= a->state.injected[kind] <= b->state.injected[kind];
    return alike;
}

/* Ties in either are broken by the other. */
static bool is_cheaper(const struct jc_state *a, const struct jc_state *b)
{
    const double saving = jc_label_cost(b) - jc_label_cost(a);

    return saving > 0 || (saving == 0 && a->fuel > b->fuel);
}

static bool is_fuller(const struct jc_state *a, const struct jc_state *b)
{
    return a->fuel > b->fuel || (a->fuel == b->fuel && is_cheaper(a, b));
}

bool jc_labels_add(struct jc_task *task, struct jc_labels *labels, const struct jc_label *label)
{
    const uint32_t index = (uint32_t)labels->count;
    uint32_t *number =
        jc_hash_map_at(task, &labels->bag_numbers, bag_key(labels, task->rules, label));

    if (number == NULL || !JC_TASK_RESERVE(task, labels, 1))
        return false;
    if (*number == 0) {
        if (!JC_TASK_PUSH(task, &labels->bags, ((struct jc_label_bag){index, index})))
            return false;
        *number = (uint32_t)labels->bags.count;
    } else {
        struct jc_label_bag *bag = &labels->bags.items[*number - 1];
        const struct jc_label *cheapest = &labels->items[bag->cheapest];
        const bool cheaper = is_cheaper(&label->state, &cheapest->state);
        const bool fuller = is_fuller(&label->state, &labels->items[bag->fullest].state);

        labels->lossy |= cheaper ? !dominates(label, cheapest) : !dominates(cheapest, label);
        if (!cheaper && !fuller)
            return false;
        *bag =
            (struct jc_label_bag){cheaper ? index : bag->cheapest, fuller ? index : bag->fullest};
    }
    labels->items[labels->count++] = *label;
    labels->items[index].bag = *number - 1;
    return true;
}

const struct jc_label *jc_labels_fullest(const struct jc_labels *labels,
                                         const struct jc_rules *rules, const struct jc_label *like)
{
    const uint32_t number = jc_hash_map_get(&labels->bag_numbers, bag_key(labels, rules, like));

    return number != 0 ? &labels->items[labels->bags.items[number - 1].fullest] : NULL;
}

bool jc_labels_keep(const struct jc_labels *labels, uint32_t index)
{
    const struct jc_label_bag bag = labels->bags.items[labels->items[index].bag];

    return bag.cheapest == index || bag.fullest == index;
}

void jc_labels_trace(struct jc_task *task, const struct jc_labels *labels, uint32_t last,
                     struct jc_path *path)
{
    const struct jc_label *label = &labels->items[last];
    struct jc_path traced = {0};
    uint8_t boost = JC_BOOST_NONE;

    if (!JC_ARRAY_RESERVE(&traced, label->jumps + 1u)) {
        task->status = jc_fail_nomem(&task->err);
        return;
    }
    traced.count = label->jumps + 1u;
    for (size_t i = traced.count; i-- > 0; label = &labels->items[label->parent]) {
        traced.items[i] = (struct jc_step){label->node, boost, label->refuelled};
        boost = label->came_by;
    }
    jc_path_release(path);
    *path = traced;
}
