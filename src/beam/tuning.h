/* The beam's tuned figures. A wrong one costs jumps or time, and never makes a route unflyable.
 * Percentages are of the pinned routes' total jumps, when that one figure was changed. The others
 * are judgements, which the pinned routes test only as a whole. Scores are in typical jumps. */
#ifndef JC_BEAM_TUNING_H
#define JC_BEAM_TUNING_H

#include "field/corridor.h"

struct jc_beam_config {
    struct jc_field_config field;
    uint32_t width;    /* The most labels in a layer; 0 if there is no such beam. */
    float least_share; /* Of that width, on the fastest highway. */
    float full_jumps;  /* A longer route narrows the beam, so that it ends soon too. */
    uint32_t bands;    /* Loads of fuel that count as different at one star. */
    float caution;     /* Multiplies the leg's. */
    bool has_lanes;
    bool seeks_boosts; /* See jc_field_next_boost(). A narrow beam cannot spare the room: +0.3%. */
};

enum { JC_BEAMS_ABREAST = 2, JC_BEAMS_MAX = JC_BEAMS_ABREAST + 1 };

/* Two beams err in different ways. The first keeps to the best way by density, and the second
 * spreads over a broader field that knows more real stars. For a single beam:
 * - 500 ly cubes blur the neutron sheets, +0.3%;
 * - 4 bands are +0.4%, and 64 are +0.2%;
 * - at `quick`, a breadth of 0.8 is +0.4%, and one of 2 is -0.1% in twice the time.
 * The third runs after them, and only if the field has misled them. If they have arrived, it gives
 * its place to one through a tube around their path. For every request that would take 85% more
 * time, and save 0.1% of the jumps. */
/* clang-format off */
#define JC_QUICK_BEAM        {{0, 1.0f,  2000,    0},  32, 0.70f, 600,  16, 1.00f, false, false}

static const struct jc_beam_config JC_BEAMS[JC_EFFORTS][JC_BEAMS_MAX] = {
    [JC_EFFORT_QUICK] =    {JC_QUICK_BEAM},
    [JC_EFFORT_NORMAL] =   {JC_QUICK_BEAM,
                             {{0, 2.2f,  4000,  300}, 256, 0.40f, 250,  24, 1.04f, false, true},
                             {{1, 2.5f,  4000,    0},  64, 1.00f, 600,  16, 1.04f, true,  false}},
    [JC_EFFORT_THOROUGH] = { {{0, 1.5f, 20000,    0}, 768, 0.50f, 600, 128, 1.00f, false, false},
                             {{0, 3.0f, 20000, 1500}, 512, 0.50f, 600,  24, 1.04f, true,  true}},
};

static const struct jc_beam_config JC_TUBE_BEAM =
                             {{0, 0.0f,  4000,    0}, 128, 0.50f, 600,  16, 1.04f, false, true};
/* clang-format on */

enum {
    JC_BEAM_MEMORY_MAX = 180 << 20, /* Bytes, for all the fields and beams of a leg. */
    JC_NARROWEST = 24,              /* Labels, however long the route. */
    JC_FULL_PLAIN_JUMPS = 600, /* In place of full_jumps with no boosts, when a layer is quick. */
    JC_VIA_GRACE = 2,          /* Layers. At a via, arriving later with more fuel may pay. */
    JC_COST_GRACE = 4,         /* Layers, where more jumps may cost less, */
    JC_LAYERS_PER_GRACE = 16,  /* and one more for so many that the leg took. */
    JC_MISLED_GRACE = 2,       /* Layers, beyond JC_MISLED_EXCESS. */
    JC_ARRIVAL_BANDS = 16,     /* Of the tank. The best arrival in each is kept. */
    JC_VISIT_BANDS = 7,        /* The same, for a star that is reached again in a later layer. */
    JC_PLAIN_BANDS = 3,        /* The same, for the groups of labels at plain stars. */
    JC_LANE_LY = 900,
    JC_LANES_ABREAST = 4, /* Beyond so many, their numbers repeat. */
    JC_LANES_DEEP = 3,

    JC_STALL_LAYERS = 4,         /* Without progress: until the beam suspects a dead end, */
    JC_GIVE_UP_LAYERS = 48,      /* until it gives up, */
    JC_BACKLOG_WORK = 12800,     /* and, times the width, while it has a backlog. */
    JC_BACKLOG_LABELS = 1 << 15, /* At the most. */
    JC_BACKLOG_TURNS = 2,        /* For each of them. */

    JC_BRIDGE_RETRIES = 2,         /* Each with one more filler. */
    JC_SPARE_FILLERS = 3,          /* Beyond those that the field counts on. */
    JC_BOOST_SIGHT_LY = 8000,      /* A scan for boost stars takes too long beyond this. */
    JC_TYPICAL_COMPANION_LS = 300, /* For one that has not been looked up yet. */
    JC_CAP_STARS_MAX = 4096,       /* Only a wrong density brings more, and the cap is given up. */
    JC_BEST_PLAIN = 4,             /* Plain stars that a label proposes, at the least, */
    JC_BEST_WITH_FUEL = 2,         /* and those with fuel. */
    JC_PLAIN_CHOICE = 2,           /* Times as many are looked at. */
    JC_FOCUS_REACHES = 8,          /* A goal that is farther counts as a direction. */
};

/* Scores. */
#define JC_SCORE_WINDOW 20.0f  /* Behind the layer's leader, no candidate is wanted. */
#define JC_PROGRESS 0.1f       /* Nearer to the goal by less is none. */
#define JC_LATE 0.5f           /* So much later, a lighter ship is of no use. */
#define JC_LANE_GRACE 1.0f     /* A lane that falls so far behind a full one is given up. */
#define JC_PLAIN_GRACE 0.1f    /* The same for a plain star, behind its lane, */
#define JC_ROUGH_GRACE 0.2f    /* and by the rougher guess that is made first. */
#define JC_LIMIT_DRIFT 0.15f   /* By which a limit may rise from one layer to the next. */
#define JC_BRIDGE_RISK 0.1f    /* For a bridge with no slack: the likelier of two is tried. */
#define JC_REFUEL_WEIGHT 0.01f /* Enough to prefer fewer refuels, too little to pay with jumps. */
#define JC_REFUEL_RISK 0.1f    /* What having to find fuel is feared to cost. */
#define JC_POINTED_VALUE 4.0f  /* Nearer to the goal, the field is too pointed to interpolate. */

/* Shares, and counts of stars. */
#define JC_MISLED_EXCESS 1.1f       /* Times the jumps that the field expects. */
#define JC_WIDTH_PER_DELAY 0.5f     /* Of the width, added where the way takes twice as long, */
#define JC_WIDTH_LEAD 2.0f          /* there or so many boosted jumps ahead. */
#define JC_PLAIN_SHARE 0.4f         /* Of the width, for plain stars, which take more work each, */
#define JC_PLAIN_SPARE_SHARE 0.5f   /* or of what boost stars leave of it, if that is more. */
#define JC_BRIDGE_REFUEL_SHARE 0.7f /* Of the tank. With less, a bridge may end in a refuel, */
#define JC_PLAIN_REFUEL_SHARE 0.75f /* and a plain jump, which always may where stars are few. */
#define JC_LOW_BURNS 1.6f           /* To spare. With no more, a bridge refuels on the way. */
#define JC_USUAL_BURN 0.95f         /* Of a full burn, in a jump that falls a little short. */
#define JC_NO_FUEL_CHANCE 0.2f      /* Of having to fly on for another jump, when fuel is wanted. */
#define JC_LEAST_REACH_SHARE 0.1f   /* Jumps that save fuel are no shorter, */
#define JC_REACH_SHARE_PLAY 1.15f   /* and may be so many times their share, before one is added. */
#define JC_EVEN_PLAY 1.05f          /* Even jumps aim so far, for the fillers will fall short. */
#define JC_FILLER_CHOICE 3.0f       /* Stars that a filler is chosen from. */
#define JC_STARS_PER_FUEL 3.0f      /* One in so many has fuel. */
#define JC_FEW_STARS 14.0f          /* In reach. With no more, any may be the only way on. */
#define JC_WHOLE_BLOCK_STARS 200.0f /* Boost stars. A block with more is cached cube by cube. */

/* For a ship that must make its fuel last. */
#define JC_USUAL_EXCESS 1.3f /* A leg's jumps over the least, before it has a field. */
#define JC_MOST_STRETCH 8.0f /* Short jumps make a tank last no more times as far. */
static const float JC_CAUTIONS[] = {1.05f, 1.5f, 3};  /* Each if the one before has run dry. */
static const float JC_SAVING_CAUTIONS[] = {1, 1.08f}; /* The same, if it has run out of jumps. */

#endif
