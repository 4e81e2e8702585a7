#include "field/cost_to_go.h"

#include "field/corridor.h"

enum { COARSE_LEVEL = 2, FINE_LEVEL_MAX = 6 };

bool jc_field_build(struct jc_cost_field *field, struct jc_task *task, const struct jc_rules *rules,
                    struct jc_point start, const struct jc_site *goal, struct jc_survey survey)
{
    const struct jc_vector from = jc_vector_of(start), to = jc_vector_of(goal->at);
    unsigned level = survey.level;
    struct jc_grid *fine = &field->slope.grid, coarse;
    struct jc_extent extent;

    *field = (struct jc_cost_field){.pace = jc_pace_of(rules)};

    /* A cube that one jump clears is finer than the field can mean anything. */
    while (level < FINE_LEVEL_MAX && (float)(125 << level) < field->pace.ranges[JC_BOOST_NONE])
        level++;
    if (jc_corridor_find(&coarse, &extent, task, rules, &field->pace, from, to,
                         JC_MAX(COARSE_LEVEL, level + 1), survey.breadth) &&
        jc_grid_init(fine, task, level, extent) &&
        jc_grid_survey(fine, task, rules, &field->pace, &coarse) &&
        jc_outposts_gather(&field->landmarks.outposts, task, rules, &coarse) &&
        jc_approach_find(&field->landmarks.approach, task, rules, goal, survey.approach_stars))
        jc_slope_march(&field->slope, task, &field->pace, &field->landmarks, from, to);
    jc_grid_release(&coarse);
    return task->status == JC_OK;
}

void jc_field_release(struct jc_cost_field *field)
{
    jc_slope_release(&field->slope);
    jc_outposts_release(&field->landmarks.outposts);
    jc_approach_release(&field->landmarks.approach);
}

float jc_field_value(const struct jc_cost_field *field, struct jc_vector at, enum jc_boost boost)
{
    const struct jc_slope *slope = &field->slope;
    const float reach_ly = field->pace.ranges[boost], fare = field->pace.fares[boost];
    const float distance_ly = jc_vector_distance(at, slope->goal);

    /* Nearer is still better: it leaves room for a heavier ship, and burns less. */
    if (distance_ly < reach_ly)
        return fare * distance_ly / reach_ly;
    return fare + jc_slope_cost(slope, jc_vector_along(at, jc_slope_aim(slope, at), reach_ly));
}

float jc_field_star_value(const struct jc_cost_field *field, struct jc_vector at,
                          enum jc_boost boost)
{
    const struct jc_outpost *outpost = jc_outposts_at(&field->landmarks.outposts, at);

    /* Outposts are valued in whole jumps, which cannot tell the last few apart. */
    if (outpost == NULL || outpost->value < 3 * field->pace.fares[boost])
        return jc_field_value(field, at, boost);
    return outpost->value;
}

float jc_field_walk_value(const struct jc_cost_field *field, const struct jc_site *site, float toll)
{
    const float guessed = jc_slope_cost(&field->slope, jc_vector_of(site->at)) + toll;
    const float counted = jc_approach_jumps(&field->landmarks.approach, site->id64) *
                          field->pace.fares[JC_BOOST_NONE];

    return JC_MIN(counted, guessed);
}

float jc_field_toll(const struct jc_cost_field *field, struct jc_vector at)
{
    const struct jc_grid *grid = &field->slope.grid;
    const float gain =
        field->pace.ranges[JC_BOOST_NONE] * grid->crossing[jc_grid_cube(grid, at)] * grid->per_ly;

    return JC_MAX(0, field->pace.fares[JC_BOOST_NONE] - gain);
}
