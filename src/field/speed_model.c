#include "field/speed_model.h"

#include "model/state.h"

/* The farthest of n stars in a sphere falls short of its edge by about 1 / sqrt(n) of the radius.
 * A search that looks ahead loses less, and a bridge is tried if luck could make it. */
static const float SHORTFALL = 0.87f;
static const float LUCKY_SHORTFALL = 0.5f;

/* With fewer stars than this in reach, a random walk is apt to end. */
static const float CONNECTED_STARS = 3;

/* Shares of the range that are gained on a trail, and in empty space. */
static const float TRAIL_SHARE = 0.35f;
static const float CRAWL_SHARE = 0.03f;

/* About this share of the companions is near enough to fly to. */
static const float COMPANION_SHARE = 0.3f;

struct jc_pace jc_pace_of(const struct jc_rules *rules)
{
    const double range = jc_flight_range(rules, 0.55 * rules->ship->tank);
    const double strongest = rules->factors[rules->star_boost];
    const enum jc_boost neutron = jc_rules_class_boost(rules, JC_CLASS_NEUTRON);
    const enum jc_boost dwarf = jc_rules_class_boost(rules, JC_CLASS_FIRST_DWARF);
    struct jc_pace pace = {.star_boost = rules->star_boost};

    for (unsigned boost = 0; boost < JC_BOOSTS; boost++) {
        const double fare = jc_flight_fare(rules, &(struct jc_site){0}, boost);

        pace.ranges[boost] = (float)(range * rules->factors[boost]);
        pace.fares[boost] = rules->objective == JC_LEAST_TIME ? (float)fmax(fare, 0.01) : 1;
    }
    if (rules->star_boost == JC_BOOST_NONE)
        return pace;
    pace.weights[JC_TALLY_NEUTRONS] =
        (float)pow((rules->factors[neutron] - 1) / (strongest - 1), 2);
    pace.weights[JC_TALLY_DWARFS] = (float)pow((rules->factors[dwarf] - 1) / (strongest - 1), 2);
    if (rules->request->secondary_boosts)
        pace.weights[JC_TALLY_BOOST_COMPANIONS] = COMPANION_SHARE;
    return pace;
}

struct jc_star_density jc_pace_density(const struct jc_pace *pace, const struct jc_card *card,
                                       float edge_ly)
{
    const float per_volume = 1 / (edge_ly * edge_ly * edge_ly);
    float boosts = 0;

    for (unsigned tally = JC_TALLY_NEUTRONS; tally < JC_TALLIES; tally++)
        boosts += pace->weights[tally] * (float)card->counts[tally];
    return (struct jc_star_density){(float)card->counts[JC_TALLY_SYSTEMS] * per_volume,
                                    boosts * per_volume};
}

float jc_pace_stone_share(float range, float systems)
{
    const float stars = jc_stars_within(range, systems);

    return 1 - LUCKY_SHORTFALL / sqrtf(JC_MAX(stars, 2));
}

/* Too few stars for a random walk may still be some pilot's trail, which only a long range can
 * follow. Empty space gets a crawl, so the field leads around it but has a value everywhere. */
static float walk_of(float range, float stars)
{
    const float reach = JC_MIN(1, range / 65);
    const float on_trail = TRAIL_SHARE * reach * reach * JC_MIN(1, sqrtf(stars * 8));
    const float at_random = stars > 1 ? 1 - SHORTFALL / sqrtf(stars) : 0;
    const float connected = JC_MIN(1, stars * stars / (CONNECTED_STARS * CONNECTED_STARS));

    return range * JC_MAX(CRAWL_SHARE, JC_MAX(on_trail, at_random * connected));
}

float jc_pace_walk_cost(const struct jc_pace *pace, float systems)
{
    const float range = pace->ranges[JC_BOOST_NONE];

    return pace->fares[JC_BOOST_NONE] / walk_of(range, jc_stars_within(range, systems));
}

float jc_pace_stride(const struct jc_pace *pace, struct jc_star_density density, unsigned *stones)
{
    const float range = pace->ranges[JC_BOOST_NONE], fare = pace->fares[JC_BOOST_NONE];
    const float ordinary = jc_stars_within(range, density.systems), walk = walk_of(range, ordinary);
    const unsigned most = ordinary > CONNECTED_STARS ? JC_STONES_MAX : 0;
    float best = walk / fare;

    *stones = JC_STONES_MAX;
    for (unsigned k = 0; k <= most && density.boosts > 0; k++) {
        const float span = pace->ranges[pace->star_boost] + (float)k * walk;
        const float cost = pace->fares[pace->star_boost] + (float)k * fare;

        if (span <= best * cost)
            break;

        const float stride =
            span * (1 - SHORTFALL / sqrtf(jc_stars_within(span, density.boosts))) / cost;

        if (stride > best) {
            best = stride;
            *stones = k;
        } else if (*stones < k) {
            break;
        }
    }
    return best;
}
