#include "beam/tuning.h"

enum { NARROWEST = 24, FULL_WIDTH_JUMPS = 600 };

/* Where there are two beams, they err in different ways. The first spends its width on many loads
 * of fuel along the best way, the second on many ways across a broader field. */
static const struct jc_tactic QUICK[] = {
    {.survey = {0, 1, 2000}, .width = 32, .bands = 16, .caution = 1},
};
static const struct jc_tactic NORMAL[] = {
    {.survey = {0, 1.3f, 4000}, .width = 128, .bands = 24, .caution = 1},
    {.survey = {1, 2.5f, 4000}, .width = 64, .bands = 16, .caution = 1.04f, .has_lanes = true},
};
static const struct jc_tactic THOROUGH[] = {
    {.survey = {0, 1.5f, 20000}, .width = 768, .bands = 128, .caution = 1},
    {.survey = {0, 2.5f, 20000}, .width = 512, .bands = 24, .caution = 1.04f, .has_lanes = true},
};

struct jc_portfolio jc_portfolio_for(enum jc_effort effort)
{
    static const struct jc_portfolio PORTFOLIOS[JC_EFFORTS] = {
        [JC_EFFORT_QUICK] = {QUICK, JC_COUNT(QUICK)},
        [JC_EFFORT_NORMAL] = {NORMAL, JC_COUNT(NORMAL)},
        [JC_EFFORT_THOROUGH] = {THOROUGH, JC_COUNT(THOROUGH)},
    };

    return PORTFOLIOS[effort];
}

struct jc_tactic jc_tactic_for_jumps(struct jc_tactic tactic, float jumps)
{
    if (jumps > FULL_WIDTH_JUMPS)
        tactic.width =
            JC_MAX(NARROWEST, (uint32_t)((float)tactic.width * FULL_WIDTH_JUMPS / jumps));
    return tactic;
}
