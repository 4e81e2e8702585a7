#include "search/dominance.h"

#include <stdlib.h>

#include "base/random.h"

enum { TOPPED_GRADES = 16 };

/* In typical jumps: the detour that is worth making to save an injection. */
static const double INJECTION_PRICE = 16;

double jc_label_cost(const struct jc_flight *flight)
{
    return flight->cost + INJECTION_PRICE * jc_flight_injections(flight);
}

static uint64_t stir(uint64_t key, uint64_t more)
{
    return jc_mix(key + 0x9e3779b97f4a7c15u) ^ more;
}

static uint64_t grade(const struct jc_rules *rules, unsigned grades, double fuel)
{
    return jc_ship_burns(rules->ship) ? (uint64_t)(fuel / rules->ship->tank * (grades - 0.01)) : 0;
}

static bool counts_jumps(const struct jc_rules *rules)
{
    return rules->most_jumps < JC_JUMPS_MAX && rules->objective != JC_FEWEST_JUMPS;
}

static uint64_t shelf_key(const struct jc_labels *labels, const struct jc_rules *rules,
                          const struct jc_label *label)
{
    const struct jc_flight *flight = &label->flight;
    uint64_t key = stir(label->site.id64, (uint64_t)label->next_stop << 2 |
                                              (uint64_t)(label->jumps == 0) << 1 |
                                              (jc_flight_floor(rules, flight) > 0));

    key = stir(key, grade(rules, labels->grades, flight->fuel) << 32 |
                        grade(rules, JC_MIN(labels->grades, TOPPED_GRADES), flight->topped));
    if (counts_jumps(rules))
        key = stir(key, label->jumps);
    for (unsigned kind = 0; rules->injection != JC_BOOST_NONE && kind < JC_INJECTIONS; kind++) {
        const unsigned left = (unsigned)rules->request->injections[kind] - flight->injected[kind];

        key = stir(key, JC_MIN(left, labels->grades));
    }
    return key;
}

/* Whether the first label can certainly do all that the second can. */
static bool stands_for(const struct jc_label *a, const struct jc_label *b)
{
    bool alike = a->site.id64 == b->site.id64 && a->next_stop == b->next_stop &&
                 a->flight.fuel == b->flight.fuel && a->flight.topped <= b->flight.topped &&
                 a->flight.drawn <= b->flight.drawn;

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        alike &= a->flight.injected[kind] <= b->flight.injected[kind];
    return alike;
}

/* Ties in either are broken by the other. */
static bool is_cheaper(const struct jc_flight *a, const struct jc_flight *b)
{
    const double saving = jc_label_cost(b) - jc_label_cost(a);

    return saving > 0 || (saving == 0 && a->fuel > b->fuel);
}

static bool is_fuller(const struct jc_flight *a, const struct jc_flight *b)
{
    return a->fuel > b->fuel || (a->fuel == b->fuel && is_cheaper(a, b));
}

bool jc_labels_add(struct jc_labels *labels, struct jc_trial *trial, const struct jc_label *label)
{
    const uint32_t index = (uint32_t)labels->count;
    uint32_t *number = jc_hash_map_at(&trial->task, &labels->shelf_numbers,
                                      shelf_key(labels, trial->rules, label));

    if (number == NULL || !JC_TASK_RESERVE(&trial->task, labels, 1))
        return false;
    if (*number == 0) {
        if (!JC_TASK_PUSH(&trial->task, &labels->shelves, ((struct jc_shelf){index, index})))
            return false;
        *number = (uint32_t)labels->shelves.count;
    } else {
        struct jc_shelf *shelf = &labels->shelves.items[*number - 1];
        const struct jc_label *cheapest = &labels->items[shelf->cheapest];
        const bool cheaper = is_cheaper(&label->flight, &cheapest->flight);
        const bool fuller = is_fuller(&label->flight, &labels->items[shelf->fullest].flight);

        labels->lossy |= cheaper ? !stands_for(label, cheapest) : !stands_for(cheapest, label);
        if (!cheaper && !fuller)
            return false;
        *shelf =
            (struct jc_shelf){cheaper ? index : shelf->cheapest, fuller ? index : shelf->fullest};
    }
    labels->items[labels->count++] = *label;
    labels->items[index].shelf = *number - 1;
    return true;
}

const struct jc_label *jc_labels_fullest(const struct jc_labels *labels,
                                         const struct jc_rules *rules, const struct jc_label *like)
{
    const uint32_t number = jc_hash_map_get(&labels->shelf_numbers, shelf_key(labels, rules, like));

    return number != 0 ? &labels->items[labels->shelves.items[number - 1].fullest] : NULL;
}

bool jc_labels_keep(const struct jc_labels *labels, uint32_t index)
{
    const struct jc_shelf shelf = labels->shelves.items[labels->items[index].shelf];

    return shelf.cheapest == index || shelf.fullest == index;
}

void jc_labels_trace(const struct jc_labels *labels, struct jc_trial *trial, uint32_t last,
                     struct jc_path *path)
{
    const struct jc_label *label = &labels->items[last];
    struct jc_path traced = {0};
    uint8_t boost = JC_BOOST_NONE;

    /* Not from the trial's allowance: what was found is kept when that is spent. */
    if (!JC_ARRAY_RESERVE(&traced, label->jumps + 1u)) {
        trial->task.status = jc_fail_nomem(&trial->task.err);
        return;
    }
    traced.count = label->jumps + 1u;
    for (size_t i = traced.count; i-- > 0; label = &labels->items[label->parent]) {
        traced.items[i] = (struct jc_step){label->site, boost, label->refuelled};
        boost = label->arrival;
    }
    jc_path_release(path);
    *path = traced;
}

void jc_labels_release(struct jc_labels *labels)
{
    free(labels->items);
    free(labels->shelf_numbers.entries);
    free(labels->shelves.items);
}
