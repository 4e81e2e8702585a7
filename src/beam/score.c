#include "beam/score.h"

/* Of the burn, in the distance. With less, shorter jumps would save next to nothing. */
static const double LEAST_POWER = 1.1;

static void set_jump_costs(struct jc_scorer *scorer)
{
    for (unsigned boost = 0; boost < JC_BOOSTS; boost++) {
        scorer->jump_costs[boost] = scorer->cost_share * scorer->speed->jump_costs[boost];
        if (boost >= JC_BOOST_BASIC)
            scorer->jump_costs[boost] +=
                JC_BEAM_INJECTION_COST * (float)(boost - JC_BOOST_BASIC + 1);
    }
}

void jc_scorer_init(struct jc_scorer *scorer, const struct jc_rules *rules,
                    const struct jc_speed_model *speed, float caution)
{
    const struct jc_ship *ship = rules->ship;

    *scorer = (struct jc_scorer){
        .reach_share = 1,
        .rules = rules,
        .speed = speed,
        .refuel = JC_REFUEL_WEIGHT + (float)rules->costs.refuel,
        .cost_share = 1,
        .caution = caution,
    };
    set_jump_costs(scorer);
    if (!jc_ship_burns(ship))
        return;
    scorer->missing_tonne =
        (float)((JC_REFUEL_RISK + rules->costs.refuel) / ship->tank + rules->costs.scooped_tonne);
    scorer->per_tank = (float)(1 / ship->tank);
    if (rules->scoops && caution == 0) {
        jc_fuel_values_init(&scorer->fuel_values, rules);
        scorer->fuel_row = scorer->fuel_values.costs[JC_FUEL_ROWS - 1];
    }
    for (unsigned step = 0; step < JC_COUNT(scorer->burns); step++)
        scorer->burns[step] = (float)jc_ship_share_burn(ship, (double)step / JC_BURN_STEPS);
}

/* A way of n full jumps takes n / s jumps at a share of s, and n s^(power - 1) full burns. The
 * reservoir draws for each jump too, and each round comes nearer to the share that pays both. */
static double share_to_last(const struct jc_rules *rules, double spare, double full_jumps)
{
    const struct jc_ship *ship = rules->ship;
    const double drawn = rules->request->draw * jc_jump_s(&rules->request->times, JC_BOOST_NONE, 0);
    double share = 1;

    for (unsigned round = 0; round < 4; round++) {
        const double burn = spare / full_jumps - drawn / fmin(1, fmax(share, JC_LEAST_REACH_SHARE));

        share = pow(fmax(0, burn) / ship->max_fuel_per_jump,
                    1 / (fmax(ship->fuel_power, LEAST_POWER) - 1));
    }
    return share;
}

static double share_for(const struct jc_rules *rules, const struct jc_state *state, uint32_t jumps,
                        double full_jumps)
{
    const double spare = state->fuel - rules->request->reserve - state->drawn;
    const double to_last = share_to_last(rules, spare, full_jumps);
    const double in_time = full_jumps / fmax(1, (double)rules->most_jumps - jumps);

    if (!rules->costs.free_jumps)
        return to_last;
    return rules->scoops ? in_time : fmin(in_time, to_last);
}

void jc_scorer_adjust(struct jc_scorer *scorer, const struct jc_state *state, uint32_t jumps,
                      float jumps_to_go)
{
    const struct jc_ship *ship = scorer->rules->ship;

    if (scorer->fuel_row != NULL)
        scorer->fuel_row =
            scorer->fuel_values.costs[(int)JC_MAX(0, JC_MIN(jumps_to_go, JC_FUEL_ROWS - 1))];
    if (scorer->caution == 0)
        return;

    const double full_jumps = scorer->caution * fmax(0.5, jumps_to_go);
    const double wanted =
        fmax(JC_LEAST_REACH_SHARE, share_for(scorer->rules, state, jumps, full_jumps));
    const double power = fmax(ship->fuel_power, LEAST_POWER), share = fmin(wanted, 1);

    /* At this cost of fuel a jump of that share is the best buy, and costs just what it gains. */
    const double tonne = 1 / (power * ship->max_fuel_per_jump * pow(wanted, power - 1));
    const double fuel_share =
        wanted < 1 ? wanted / power : 1 / (power * wanted * wanted * pow(wanted, power - 1));

    scorer->reach_share = (float)share;
    scorer->burnt_tonne = (float)(wanted < 1 ? tonne : tonne / (wanted * wanted));
    scorer->cost_share = (float)(share - fuel_share);
    set_jump_costs(scorer);
}

float jc_score_move(const struct jc_scorer *scorer, const struct jc_state *before,
                    const struct jc_state *after, unsigned jumps)
{
    const float cost =
        scorer->rules->costs.free_jumps ? (float)jumps : (float)(after->cost - before->cost);
    float score = scorer->cost_share * cost +
                  JC_REFUEL_WEIGHT * (float)(after->refuels - before->refuels) +
                  scorer->burnt_tonne * (float)(after->burnt - before->burnt);

    for (unsigned kind = 0; kind < JC_INJECTIONS; kind++)
        score += JC_BEAM_INJECTION_COST *
                 (float)((kind + 1) * (unsigned)(after->injected[kind] - before->injected[kind]));
    return score;
}
