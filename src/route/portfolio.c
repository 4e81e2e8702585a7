#include "route/portfolio.h"

enum { NARROWEST = 24, FULL_WIDTH_JUMPS = 600 };

/* A fine field sees the thin sheets of neutron stars, and a coarse one is less misled where stars
 * are few. So where there are two beams, they differ in that and in how they spend their width: one
 * on many loads of fuel along the best way, the other on many ways. */
static const struct jc_portfolio PORTFOLIOS[JC_EFFORTS] = {
    [JC_EFFORT_QUICK] = {{{{1, 1, 2000}, 32, 16, false, 1}}, 1},
    [JC_EFFORT_NORMAL] = {{{{0, 1, 4000}, 96, 24, false, 1}, {{1, 1, 4000}, 112, 16, true, 1.04f}},
                          2},
    [JC_EFFORT_THOROUGH] = {{{{0, 1, 20000}, 1024, 128, false, 1},
                             {{1, 1.5f, 20000}, 768, 24, true, 1.04f}},
                            2},
};
static const float ONLY = -1;
static const float LEVEL = -1;
static const float BREADTH = 0;
static const float APPROACH = 0;
static const float WIDTH = 0;
static const float BANDS = 0;

struct jc_portfolio jc_portfolio_for(enum jc_effort effort)
{
    struct jc_portfolio p = PORTFOLIOS[effort];
    if (ONLY >= 0)
        p.tactics[0] = p.tactics[(int)ONLY], p.count = 1;
    if (LEVEL >= 0)
        p.tactics[0].survey.level = (unsigned)LEVEL;
    if (BREADTH > 0)
        p.tactics[0].survey.breadth = BREADTH;
    if (APPROACH > 0)
        p.tactics[0].survey.approach_stars = (unsigned)APPROACH;
    if (WIDTH > 0)
        p.tactics[0].width = (unsigned)WIDTH;
    if (BANDS > 0)
        p.tactics[0].bands = (unsigned)BANDS;
    return p;
}

struct jc_tactic jc_tactic_for_jumps(struct jc_tactic tactic, float jumps)
{
    if (jumps > FULL_WIDTH_JUMPS)
        tactic.width =
            JC_MAX(NARROWEST, (uint32_t)((float)tactic.width * FULL_WIDTH_JUMPS / jumps));
    return tactic;
}
