/* Iterated local search. The moves are 2-opt, and the one 3-opt move that reverses nothing. */
#include "plan/order_search.h"

#include <assert.h>

#include "base/macros.h"
#include "base/random.h"

enum {
    NEAR_STOPS = 8, /* A move must begin with a leg to one of so many. */
    KICK_SPAN = 50, /* A kick stays within so many places, so that most of the order survives. */
};

static const double LEAST_GAIN = 1e-7; /* Less may be rounding. */

struct search {
    struct jc_leg_costs costs;
    uint8_t near[JC_STOPS_MAX][NEAR_STOPS]; /* Cheapest to go to first. */
    size_t near_count;

    struct jc_stop_order order;
    uint8_t places[JC_STOPS_MAX];                   /* Of each stop in it. */
    double forth[JC_STOPS_MAX], back[JC_STOPS_MAX]; /* From its start to a place, and in reverse. */

    uint8_t waiting[JC_STOPS_MAX]; /* The stops from which a move may now gain. */
    bool is_waiting[JC_STOPS_MAX];
    size_t waiting_count;
};

static double cost_of(struct jc_leg_costs costs, size_t from, size_t to)
{
    return costs.items[from * costs.count + to];
}

struct jc_stop_order jc_order_as_given(size_t count)
{
    struct jc_stop_order order = {0};

    for (size_t i = 0; i < count; i++)
        order.stops[i] = (uint8_t)i;
    return order;
}

double jc_order_cost(struct jc_leg_costs costs, const struct jc_stop_order *order)
{
    double cost = 0;

    for (size_t i = 1; i < costs.count; i++)
        cost += cost_of(costs, order->stops[i - 1], order->stops[i]);
    return cost;
}

static void list_near(struct search *search, size_t from)
{
    const struct jc_leg_costs costs = search->costs;
    bool is_listed[JC_STOPS_MAX] = {true};

    is_listed[from] = true;
    for (size_t i = 0; i < search->near_count; i++) {
        size_t nearest = 0;

        for (size_t to = 1; to < costs.count; to++)
            if (!is_listed[to] &&
                (nearest == 0 || cost_of(costs, from, to) < cost_of(costs, from, nearest)))
                nearest = to;
        is_listed[nearest] = true;
        search->near[from][i] = (uint8_t)nearest;
    }
}

/* From here on p, q and r are places in the order. A cut at p takes out the leg from p to p + 1. */
static double leg(const struct search *search, size_t p, size_t q)
{
    return cost_of(search->costs, search->order.stops[p], search->order.stops[q]);
}

static void take_stock(struct search *search)
{
    for (size_t p = 1; p < search->costs.count; p++) {
        search->places[search->order.stops[p]] = (uint8_t)p;
        search->forth[p] = search->forth[p - 1] + leg(search, p - 1, p);
        search->back[p] = search->back[p - 1] + leg(search, p, p - 1);
    }
    search->order.cost = search->forth[search->costs.count - 1];
}

static void cut(struct search *search, size_t p)
{
    for (const uint8_t *stop = &search->order.stops[p]; stop <= &search->order.stops[p + 1]; stop++)
        if (!search->is_waiting[*stop]) {
            search->is_waiting[*stop] = true;
            search->waiting[search->waiting_count++] = *stop;
        }
}

/* What lies between the two cuts. */
static void reverse(struct search *search, size_t p, size_t q)
{
    for (uint8_t *a = &search->order.stops[p + 1], *b = &search->order.stops[q]; a < b; a++, b--) {
        const uint8_t stop = *a;

        *a = *b;
        *b = stop;
    }
}

/* Puts the runs between the rising cuts in the opposite order, each still in its own direction. */
static void exchange(struct search *search, const size_t *cuts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cut(search, cuts[i]);
    for (size_t i = 1; i < count; i++)
        reverse(search, cuts[i - 1], cuts[i]);
    reverse(search, cuts[0], cuts[count - 1]);
    take_stock(search);
}

static bool try_reversal(struct search *search, size_t p, size_t q)
{
    if (p + 1 >= q || q + 1 >= search->costs.count ||
        leg(search, p, q) + search->back[q] - search->back[p + 1] + leg(search, p + 1, q + 1) >
            search->forth[q + 1] - search->forth[p] - LEAST_GAIN)
        return false;
    cut(search, p);
    cut(search, q);
    reverse(search, p, q);
    take_stock(search);
    return true;
}

static inline bool try_exchange(struct search *search, size_t p, size_t q, size_t r)
{
    if (leg(search, p, q + 1) + leg(search, r, p + 1) + leg(search, q, r + 1) >
        leg(search, p, p + 1) + leg(search, q, q + 1) + leg(search, r, r + 1) - LEAST_GAIN)
        return false;
    exchange(search, (size_t[]){p, q, r}, 3);
    return true;
}

/* Those that cut after `from` and before `to`, and at any third place. */
static bool try_exchanges(struct search *search, size_t from, size_t to)
{
    if (to < from) {
        for (size_t third = to; third < from; third++)
            if (try_exchange(search, to - 1, third, from))
                return true;
        return false;
    }
    for (size_t third = 0; third < from; third++)
        if (try_exchange(search, third, from, to - 1))
            return true;
    for (size_t third = to; third + 1 < search->costs.count; third++)
        if (try_exchange(search, from, to - 1, third))
            return true;
    return false;
}

/* Makes the first move that gains by joining the two places, if any. */
static bool try_joining(struct search *search, size_t from, size_t to)
{
    const size_t first = JC_MIN(from, to), last = JC_MAX(from, to);

    /* Some new leg of a move that gains is cheaper than an old one beside it. */
    if (leg(search, from, to) >= leg(search, from, from + 1))
        return first > 0 && leg(search, from, to) < leg(search, from - 1, from) &&
               try_reversal(search, first - 1, last - 1);
    if (try_reversal(search, first, last) ||
        (first > 0 && try_reversal(search, first - 1, last - 1)))
        return true;
    return try_exchanges(search, from, to);
}

static void descend(struct search *search)
{
    while (search->waiting_count > 0) {
        const uint8_t stop = search->waiting[--search->waiting_count];

        search->is_waiting[stop] = false;
        for (size_t i = 0; i < search->near_count && stop + 1u < search->costs.count; i++)
            if (try_joining(search, search->places[stop], search->places[search->near[stop][i]]))
                break;
    }
}

/* The double bridge, which no one move undoes. */
static void kick(struct search *search, uint64_t *random)
{
    const uint32_t legs = (uint32_t)search->costs.count - 1, span = JC_MIN(legs, KICK_SPAN);
    const size_t first = jc_random_below(random, legs - span + 1);
    size_t cuts[4];
    uint32_t count = 0;

    for (uint32_t i = 0; count < JC_COUNT(cuts); i++)
        if (jc_random_below(random, span - i) < JC_COUNT(cuts) - count)
            cuts[count++] = first + i;
    exchange(search, cuts, count);
}

void jc_order_improve(struct jc_leg_costs costs, unsigned kicks, struct jc_stop_order *order)
{
    if (costs.count <= JC_FEW_STOPS) {
        jc_order_list_best(costs, order, 1);
        return;
    }

    struct search search = {costs, .near_count = JC_MIN(NEAR_STOPS, costs.count - 2),
                            .order = *order};
    uint64_t random = 1;

    take_stock(&search);
    for (size_t p = 0; p + 1 < costs.count; p++) {
        list_near(&search, p);
        cut(&search, p);
    }
    descend(&search);
    *order = search.order;
    while (kicks-- > 0) {
        kick(&search, &random);
        descend(&search);
        if (search.order.cost <= order->cost)
            *order = search.order;
        search.order = *order;
    }
}

struct listing {
    struct jc_leg_costs costs;
    struct jc_stop_order order, *best;
    size_t count, most;
};

static void list(struct listing *listing, double cost)
{
    size_t place = JC_MIN(listing->count, listing->most - 1);

    listing->count = place + 1;
    for (; place > 0 && listing->best[place - 1].cost > cost; place--)
        listing->best[place] = listing->best[place - 1];
    listing->best[place] = listing->order;
    listing->best[place].cost = cost;
}

/* Branch and bound. `cost` is that up to the place, and `taken` has a bit for each stop there. */
static void branch(struct listing *listing, size_t place, unsigned taken, double cost)
{
    const size_t last = listing->costs.count - 1;

    if (listing->count == listing->most && cost >= listing->best[listing->count - 1].cost)
        return;
    if (place == last) {
        list(listing, cost);
        return;
    }
    for (size_t stop = 1; stop <= last; stop++) {
        if (taken >> stop & 1 || (stop == last) != (place + 1 == last))
            continue;
        listing->order.stops[place + 1] = (uint8_t)stop;
        branch(listing, place + 1, taken | 1u << stop,
               cost + cost_of(listing->costs, listing->order.stops[place], stop));
    }
}

size_t jc_order_list_best(struct jc_leg_costs costs, struct jc_stop_order *best, size_t most)
{
    struct listing listing = {costs, .best = best, .most = most};

    assert(costs.count >= 2 && costs.count <= JC_FEW_STOPS && most > 0);
    branch(&listing, 0, 0, 0);
    return listing.count;
}
