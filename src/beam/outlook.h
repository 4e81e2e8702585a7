/* What a scout knows of the label that it makes offers for. */
#ifndef JC_BEAM_OUTLOOK_H
#define JC_BEAM_OUTLOOK_H

#include "beam/front.h"

struct jc_outlook {
    const struct jc_beam_label *label;
    const struct jc_site *site;
    uint16_t parent; /* The label's number in its layer. */
    unsigned injections, lane;
    struct jc_vector at;

    float fuel, floor, tank, full_burn;
    float wanted;  /* The fuel that it could use, up to a tankful. */
    float ceiling; /* For its offers' scores. */
};

static inline struct jc_outlook jc_outlook_of(const struct jc_front *front, uint32_t parent)
{
    const struct jc_beam_label *label = &front->labels[front->layer % JC_LAYER_RING].items[parent];
    const struct jc_site *site = &front->trail.prints.items[label->print].site;
    const struct jc_rules *rules = front->rules;
    const float tank = (float)rules->ship->tank, full_burn = (float)rules->ship->max_fuel_per_jump;
    const float floor = (float)jc_flight_floor(rules, &label->flight);
    const float to_go = label->score - label->spent + front->leg->later_jumps;

    return (struct jc_outlook){
        .label = label,
        .site = site,
        .parent = (uint16_t)parent,
        .injections = jc_flight_injections(&label->flight),
        .at = jc_vector_of(site->at),
        .lane = jc_lane_of(&front->lanes, jc_vector_of(site->at)),
        .fuel = (float)label->flight.fuel,
        .floor = floor,
        .tank = tank,
        .full_burn = full_burn,
        .wanted = JC_MIN(tank, floor + to_go * full_burn),
        .ceiling = front->ceiling,
    };
}

/* The price of being left with only that much fuel. */
static inline float jc_outlook_hunger(const struct jc_front *front,
                                      const struct jc_outlook *outlook, float fuel)
{
    if (front->tariff.loads != NULL)
        return jc_ballast_cost(front->tariff.loads, fuel * front->tariff.per_tank);
    return front->tariff.missing_tonne * JC_MAX(0, outlook->wanted - fuel);
}

/* The price of filling up from that much fuel, so far from the arrival star. */
static inline float jc_outlook_stop(const struct jc_front *front, const struct jc_outlook *outlook,
                                    float fuel, uint32_t scoop_ls)
{
    const struct jc_prices *prices = &front->rules->prices;
    const bool is_timed = front->rules->objective == JC_LEAST_TIME;

    return front->tariff.stop + (is_timed ? (float)(prices->scooped_tonne * (outlook->tank - fuel) +
                                                    prices->cruise_second * jc_cruise_s(scoop_ls))
                                          : 0);
}

/* Whether arriving in that state, having spent so much, would be news. */
static inline bool jc_front_is_news(const struct jc_front *front, uint32_t key, float spent)
{
    return spent < jc_marks_least(&front->visits, key);
}

#endif
