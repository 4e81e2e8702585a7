#include "field/speed_model.h"

struct jc_speed_model jc_speed_model_of(const struct jc_rules *rules)
{
    const double range = jc_rules_range_ly(rules, JC_TYPICAL_LOAD * rules->ship->tank);
    const double strongest = rules->factors[rules->star_boost];
    const enum jc_boost neutron = jc_rules_class_boost(rules, JC_CLASS_NEUTRON);
    const enum jc_boost dwarf = jc_rules_class_boost(rules, JC_CLASS_FIRST_DWARF);
    struct jc_speed_model speed = {.star_boost = rules->star_boost};

    for (unsigned boost = 0; boost < JC_BOOSTS; boost++) {
        const double jump_cost = jc_cost_of_jump(&rules->costs, boost, 0);

        speed.ranges[boost] = (float)(range * rules->factors[boost]);
        speed.jump_costs[boost] =
            rules->costs.free_jumps ? 1 : (float)fmax(jump_cost, JC_LEAST_JUMP_COST);
    }
    if (rules->star_boost == JC_BOOST_NONE)
        return speed;
    speed.weights[JC_TALLY_NEUTRONS] =
        (float)pow((rules->factors[neutron] - 1) / (strongest - 1), 2);
    speed.weights[JC_TALLY_DWARFS] = (float)pow((rules->factors[dwarf] - 1) / (strongest - 1), 2);
    if (rules->request->secondary_boosts)
        speed.weights[JC_TALLY_BOOST_COMPANIONS] = JC_COMPANION_SHARE;
    return speed;
}

struct jc_star_density jc_speed_density(const struct jc_speed_model *speed,
                                        const struct jc_card *card, float edge_ly)
{
    const float per_volume = 1 / (edge_ly * edge_ly * edge_ly);
    float boosts = 0;

    for (unsigned tally = JC_TALLY_NEUTRONS; tally < JC_TALLIES; tally++)
        boosts += speed->weights[tally] * (float)card->counts[tally];
    return (struct jc_star_density){(float)card->counts[JC_TALLY_SYSTEMS] * per_volume,
                                    boosts * per_volume};
}

float jc_speed_filler_share(float range, float systems)
{
    const float stars = jc_stars_within(range, systems);

    return 1 - JC_LUCKY_SHORTFALL / sqrtf(JC_MAX(stars, 2));
}

/* Too few stars for a random walk may still be some pilot's trail, which only a long range can
 * follow. Empty space is slow, so the field leads around it but has a value everywhere. */
static float plain_stride_ly(float range, float stars)
{
    const float reach = JC_MIN(1, range / JC_TRAIL_RANGE_LY);
    const float on_trail =
        JC_TRAIL_SHARE * reach * reach * JC_MIN(1, sqrtf(stars / JC_TRAIL_STARS));
    const float at_random = stars > 1 ? 1 - JC_SHORTFALL / sqrtf(stars) : 0;
    const float connected = JC_MIN(1, stars * stars / (JC_CONNECTED_STARS * JC_CONNECTED_STARS));

    return range * JC_MAX(JC_EMPTY_SHARE, JC_MAX(on_trail, at_random * connected));
}

float jc_speed_plain_cost(const struct jc_speed_model *speed, float systems)
{
    const float range = speed->ranges[JC_BOOST_NONE];

    return speed->jump_costs[JC_BOOST_NONE] /
           plain_stride_ly(range, jc_stars_within(range, systems));
}

float jc_speed_ly_per_cost(const struct jc_speed_model *speed, struct jc_star_density density,
                           unsigned *fillers)
{
    const float range = speed->ranges[JC_BOOST_NONE], jump_cost = speed->jump_costs[JC_BOOST_NONE];
    const float stars = jc_stars_within(range, density.systems),
                plain = plain_stride_ly(range, stars);
    const unsigned most = stars > JC_CONNECTED_STARS ? JC_FILLERS_MAX : 0;
    float best = plain / jump_cost;

    *fillers = JC_FILLERS_MAX;
    for (unsigned k = 0; k <= most && density.boosts > 0; k++) {
        const float span = speed->ranges[speed->star_boost] + (float)k * plain;
        const float cost = speed->jump_costs[speed->star_boost] + (float)k * jump_cost;

        if (span <= best * cost)
            break;

        const float gain =
            span * (1 - JC_SHORTFALL / sqrtf(jc_stars_within(span, density.boosts))) / cost;

        if (gain > best) {
            best = gain;
            *fillers = k;
        } else if (*fillers < k) {
            break;
        }
    }
    return best;
}
