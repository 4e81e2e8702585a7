#include "route/portfolio.h"

static const float LEVEL = 1;
static const float BREADTH = 1;
static const float APPROACH = 6000;
static const float WIDTH = 0;
static const float HUNGER = 0.1f;
static const float SLACK = 30;
static const float BANDS = 6;
static const float RUNNERS = 2;

struct jc_survey jc_portfolio_survey(const struct jc_rules *rules, size_t stop)
{
    (void)rules;
    (void)stop;
    return (struct jc_survey){(unsigned)LEVEL, BREADTH, (size_t)APPROACH};
}

void jc_portfolio_choose(struct jc_race *race, float jumps)
{
    static const uint32_t WIDTHS[JC_EFFORTS] = {48, 128, 1024};
    const float usual = WIDTH > 0 ? WIDTH : (float)WIDTHS[race->leg->rules->request->effort];
    const uint32_t width = (uint32_t)JC_MAX(24, usual * JC_MIN(1, 600 / jumps));

    race->tactic_count = (unsigned)RUNNERS;
    race->tactics[0] = (struct jc_tactic){width, (uint32_t)BANDS, HUNGER, SLACK, 1};
    race->tactics[1] = (struct jc_tactic){width, (uint32_t)BANDS, 2 * HUNGER, SLACK, 1.04f};
}
