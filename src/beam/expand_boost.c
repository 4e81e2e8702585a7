#include "beam/expand_boost.h"

#include "graph/ranks.h"

/* A limit of the next layer is stretched by this for offers that lie farther ahead. */
static const float DRIFT = 0.15f;

/* For a bridge with no slack at all, so that of two to one star the likelier is tried. */
static const float RISK = 0.1f;

/* A bridge may end with a stop if it would leave less than this share of the tank. */
static const float THIRST = 0.7f;

/* Bridges may be this much longer than those that the field counts on. */
enum { SPARE_STONES = 3 };

/* When saving fuel, jumps may exceed the throttle by this much before a stone is added. */
static const float THROTTLE_PLAY = 1.15f;

/* For a companion that has not been looked up yet. */
enum { TYPICAL_COMPANION_LS = 300 };

struct scout {
    struct jc_front *front;
    const struct jc_outlook *outlook;
    float fare;           /* Of the first jump. */
    float full_reach;     /* That would take a full burn. */
    float launch, stride; /* What the first jump of a bridge and each later one should gain. */
    float heavy_loss;     /* Of the last jump, if the tank was filled before it. */
    float range;
    float stop;
    unsigned most_stones;
    unsigned lane; /* Of the star at hand. */
    struct jc_octet_mesh mesh;
};

static unsigned stones_for(const struct scout *scout, float distance)
{
    const float strides = (distance - scout->launch) / scout->stride;

    return strides < JC_STONES_MAX ? 1 + (unsigned)JC_MAX(strides, 0) : JC_STONES_MAX + 1;
}

/* The burn of a bridge whose jumps are all the same share of their reach. */
static float bridge_burn(const struct scout *scout, float distance, unsigned stones)
{
    const float share = distance / (scout->full_reach + (float)stones * scout->range);

    return (float)(stones + 1) * jc_tariff_burn(&scout->front->tariff, share);
}

static float bridge_price(const struct scout *scout, float distance, unsigned stones, float burn)
{
    const struct jc_tariff *tariff = &scout->front->tariff;
    const float slack = (scout->launch - distance) / scout->stride + (float)stones;

    return scout->fare + (float)stones * tariff->fares[JC_BOOST_NONE] + tariff->burnt_tonne * burn -
           RISK * JC_MIN(slack - 1, 0);
}

static float limit_for(const struct scout *scout, uint32_t layers_ahead)
{
    const struct jc_front *front = scout->front;

    return jc_agenda_limit(&front->agenda, front->layer + layers_ahead, scout->outlook->lane);
}

static float near_limit(const struct scout *scout, float fuel)
{
    const float limit = limit_for(scout, 1);

    return JC_MIN(limit, scout->outlook->ceiling) -
           jc_outlook_hunger(scout->front, scout->outlook, fuel);
}

static float far_limit(const struct scout *scout, float fuel)
{
    const struct jc_front *front = scout->front;
    const float next = limit_for(scout, 1), after = limit_for(scout, 2);
    const float limit = JC_MIN(next + DRIFT, after) + DRIFT * (float)(scout->most_stones - 1);

    return JC_MIN(limit, scout->outlook->ceiling) - jc_outlook_hunger(front, scout->outlook, fuel);
}

/* Brings the mesh's limits up to date with the agenda's. */
static void tighten(struct scout *scout)
{
    const struct jc_outlook *outlook = scout->outlook;
    const struct jc_front *front = scout->front;
    const float burn = jc_tariff_burn(&front->tariff, front->tariff.throttle);
    const float left = outlook->fuel - burn, spent = outlook->label->spent + scout->fare;
    const bool scoops = front->rules->scoops;
    struct jc_octet_mesh *mesh = &scout->mesh;

    mesh->limit = near_limit(scout, JC_MAX(left, outlook->floor)) - spent;
    mesh->fuel_limit = scoops ? near_limit(scout, outlook->tank) - spent - scout->stop : -JC_FAR;
    mesh->far_limit =
        left >= outlook->floor + burn / 2 ? far_limit(scout, left - burn) - spent : -JC_FAR;
    if (scoops && left - burn * (float)scout->most_stones < THIRST * outlook->tank) {
        const float wet_limit = far_limit(scout, outlook->tank - burn) - spent - scout->stop;

        mesh->far_limit = JC_MAX(mesh->far_limit, wet_limit);
    }
}

/* The offer comes with its star's key and value, and is completed here. */
static inline void propose(const struct scout *scout, struct jc_offer offer, float price,
                           float fuel)
{
    struct jc_front *front = scout->front;
    const struct jc_outlook *outlook = scout->outlook;
    const uint32_t layer = front->layer + 1 + offer.stones;
    const float spent = outlook->label->spent + price;
    const unsigned group = scout->lane;

    offer.score += spent + jc_outlook_hunger(front, outlook, fuel);
    if (offer.score >= jc_agenda_limit(&front->agenda, layer, group) ||
        !jc_front_is_news(front, offer.key + jc_load_key(front, fuel, outlook->injections), spent))
        return;
    offer.key += jc_fine_load_key(front, fuel, outlook->injections);
    jc_agenda_add(&front->agenda, layer, group, offer);
}

static void propose_jump(const struct scout *scout, struct jc_offer offer, float distance,
                         bool may_have_fuel)
{
    const struct jc_tariff *tariff = &scout->front->tariff;
    const float burn = jc_tariff_burn(tariff, distance / scout->full_reach);
    const float price = scout->fare + tariff->burnt_tonne * burn;

    if (offer.score <= scout->mesh.limit)
        propose(scout, offer, price, scout->outlook->fuel - burn);
    offer.refuel = true;
    if (may_have_fuel && offer.score <= scout->mesh.fuel_limit)
        propose(scout, offer, price + scout->stop, scout->outlook->tank);
}

static void propose_bridge(const struct scout *scout, struct jc_offer offer, float distance)
{
    const struct jc_outlook *outlook = scout->outlook;
    unsigned stones = stones_for(scout, distance);

    if (stones > JC_STONES_MAX)
        return;

    const float burn = bridge_burn(scout, distance, stones), left = outlook->fuel - burn;

    offer.stones = (uint8_t)stones;
    if (left >= outlook->floor)
        propose(scout, offer, bridge_price(scout, distance, stones, burn), left);
    if (!scout->front->rules->scoops || left >= THIRST * outlook->tank)
        return;

    stones = stones_for(scout, distance + scout->heavy_loss);
    offer.stones = (uint8_t)stones;
    offer.refuel = true;
    if (stones <= JC_STONES_MAX)
        propose(scout, offer,
                bridge_price(scout, distance + scout->heavy_loss, stones, burn) + scout->stop,
                outlook->tank - burn / (float)(stones + 1));
}

static void propose_patch(struct scout *scout, uint64_t patch)
{
    struct jc_highway *highway = &scout->front->highway;
    const struct jc_octet *octets = jc_highway_sift(highway, patch, &scout->mesh);
    struct jc_offer offer = {.parent = scout->outlook->parent,
                             .boost = scout->outlook->site->boost};

    for (size_t i = 0; i < highway->kept.count; i++) {
        const struct jc_octet *octet = &octets[highway->kept.items[i] / 8];
        const uint32_t lane = highway->kept.items[i] % 8;
        const struct jc_vector at = {octet->x[lane], octet->y[lane], octet->z[lane]};
        const float distance = jc_vector_distance(scout->mesh.centre, at);

        offer.score = octet->value[lane];
        offer.origin = octet->origin[lane];
        offer.key = jc_star_key(at);
        scout->lane = jc_lane_of(&scout->front->lanes, at);
        if (distance <= scout->mesh.reach)
            propose_jump(scout, offer, distance, octet->may_have_fuel >> lane & 1);
        else
            propose_bridge(scout, offer, distance);
    }
}

static void propose_highway(struct scout *scout)
{
    struct jc_highway *highway = &scout->front->highway;

    tighten(scout);
    jc_highway_find(highway, &scout->mesh);
    for (size_t i = 0; i < highway->found.count; i++) {
        const uint64_t patch = highway->found.items[i];

        if (jc_rank_score(patch) > jc_octet_mesh_highest(&scout->mesh))
            break;
        propose_patch(scout, patch);
        if (highway->kept.count > 0)
            tighten(scout);
    }
}

static void propose_goal(const struct scout *scout)
{
    struct jc_front *front = scout->front;
    const struct jc_outlook *outlook = scout->outlook;
    const float distance = jc_vector_distance(outlook->at, front->leg->field->slope.goal);
    const uint32_t allowed = front->rules->most_jumps - front->layer - 1;

    /* Floats may be a hair out, and a jump that fails is tried again with a stone. */
    const unsigned wanted =
        distance <= scout->mesh.reach * 1.00001f ? 0 : stones_for(scout, distance);
    const unsigned stones = JC_MIN(wanted, allowed);

    if (wanted > JC_STONES_MAX)
        return;

    const float burn = bridge_burn(scout, distance, stones);
    const struct jc_offer offer = {
        .score = outlook->label->spent + bridge_price(scout, distance, stones, burn) +
                 jc_outlook_hunger(front, outlook, outlook->fuel - burn),
        .key = (uint32_t)jc_mix((uint64_t)front->layer << 32 | outlook->parent),
        .parent = outlook->parent,
        .target = JC_TARGET_GOAL,
        .stones = (uint8_t)stones,
        .boost = outlook->site->boost,
    };

    jc_agenda_add(&front->agenda, front->layer + 1 + stones, JC_GOAL_GROUP, offer);
}

/* A gap may begin just ahead of a crowd. */
static unsigned most_stones_from(const struct jc_cost_field *field, struct jc_vector at,
                                 float ahead_ly)
{
    const struct jc_vector ahead = jc_vector_along(at, jc_slope_aim(&field->slope, at), ahead_ly);
    const unsigned stones =
        JC_MAX(jc_field_terrain(field, at).stones, jc_field_terrain(field, ahead).stones);

    return JC_MIN(stones + SPARE_STONES, JC_STONES_MAX);
}

void jc_scout_ahead(struct jc_front *front, const struct jc_outlook *outlook)
{
    const struct jc_rules *rules = front->rules;
    const struct jc_flight *flight = &outlook->label->flight;
    const enum jc_boost boost = outlook->site->boost;
    const struct jc_terrain terrain = jc_field_terrain(front->leg->field, outlook->at);
    const float margin = (float)rules->request->margin_ly;
    const float play = JC_MIN(1, THROTTLE_PLAY * front->tariff.throttle);
    const float reach = (float)jc_flight_reach(rules, flight, boost);
    const float range = (float)jc_flight_range(rules, fmax(0, flight->topped - outlook->full_burn));
    const float stride =
        JC_MAX(0.01f, (range - margin) * JC_MIN(play, jc_pace_stone_share(range, terrain.systems)));
    const unsigned most_stones = most_stones_from(front->leg->field, outlook->at, reach + stride);
    const float farthest = reach + (float)most_stones * stride;
    struct scout scout = {
        .front = front,
        .outlook = outlook,
        .fare = front->tariff.fares[boost],
        .full_reach = (float)jc_flight_burn_range(rules, flight, boost),
        .stride = stride,
        .heavy_loss = range - (float)jc_flight_range(rules, rules->ship->tank),
        .range = range,
        .stop = jc_outlook_stop(front, outlook, outlook->fuel - outlook->full_burn,
                                TYPICAL_COMPANION_LS),
        .most_stones = most_stones,
        .mesh = {.centre = outlook->at,
                 .reach = reach,
                 .farthest = farthest,
                 .per_stride = 1 / stride,
                 .fare = front->tariff.fares[JC_BOOST_NONE]},
    };

    scout.launch = JC_MIN(reach, play * scout.full_reach);
    propose_goal(&scout);
    if (rules->star_boost != JC_BOOST_NONE && farthest <= JC_HIGHWAY_SIGHT_LY)
        propose_highway(&scout);
}
