/* The field's tuned figures. A wrong one costs jumps or time, and never makes a route unflyable.
 * Percentages are of the pinned routes' total jumps, when that one figure was changed. The others
 * are judgements, which the pinned routes test only as a whole. */
#ifndef JC_FIELD_TUNING_H
#define JC_FIELD_TUNING_H

/* The speed model. The farthest of n stars in a sphere falls short of its edge by about
 * 1 / sqrt(n) of the radius. The shortfalls are factors on that. */
#define JC_SHORTFALL 0.87f      /* For a search that looks ahead. */
#define JC_LUCKY_SHORTFALL 0.5f /* For a bridge that is still worth a try. */
#define JC_CONNECTED_STARS 3.0f /* In reach. With fewer, a random walk is apt to end. */
#define JC_TRAIL_SHARE 0.35f    /* Of the range, gained by a jump along some pilot's trail, */
#define JC_TRAIL_RANGE_LY 65.0f /* if the range is no less than such a pilot's, */
#define JC_TRAIL_STARS 0.125f   /* and the density gives so many stars in reach. */
#define JC_EMPTY_SHARE 0.03f    /* Of the range, gained by a jump in empty space. */
#define JC_COMPANION_SHARE 0.3f /* Of the boost companions: those near enough to fly to. */
#define JC_TYPICAL_LOAD 0.55    /* Of the tank. */
#define JC_LEAST_JUMP_COST 0.01 /* Keeps a march finite where the request's times are 0. */
enum { JC_FILLERS_MAX = 12 };   /* Plain stars in a row, between two boost stars. */

/* The grids. */
enum { JC_COARSE_LEVEL = 2 };    /* Cubes of 1,000 ly. */
enum { JC_CUBES_MAX = 2000000 }; /* In one grid, at some 40 bytes each. */
#define JC_COARSE_FILL 0.5f      /* Of a coarse cube, holds its stars: the galaxy is in layers. */
#define JC_BLUR_ACROSS 0.15f     /* Of a 250 ly cube's density, taken from each neighbour beside, */
#define JC_BLUR_UP 0.07f         /* above and below it. No blur: +0.3%. */

/* The boost stars that are taken one by one. Those of the second kind save 1.5% on the everyday
 * requests that a narrow beam does worst at. */
#define JC_SPARSE_BOOSTS 30.0f     /* In a coarse cube. Fewer always are. Never: +0.4%. */
#define JC_CROWD_BOOSTS 20.0f      /* In boosted reach. Fewer are, as far as the beam allows. */
#define JC_FEWER_BOOSTS 0.8f       /* The step by which that is lowered. */
#define JC_MOST_LOST_JUMPS 300.0f  /* That count towards the allowance. */
#define JC_LINKED_BOOSTS 25.0f     /* That each is linked with, */
#define JC_LEAST_LINK_FILLERS 2.0f /* and all those within so many fillers. */
#define JC_NEXT_BOOST_JUMPS 20.0f  /* A ship heads for one that is so near, */
#define JC_NEXT_BOOST_LY 350.0f    /* and no farther. More is slower, and saves nothing. */

/* The coarse march, and its corridor. All but the first are multiplied by the breadth. */
#define JC_NEAR_ENDS_LY 500.0f        /* Around each end, however short the leg. */
#define JC_DISC_LY 1400.0f            /* From the galactic plane. Nearly all stars lie within it. */
#define JC_STRAY_SHARE 0.15f          /* Of the leg's length: how far a detour may stray, */
#define JC_STRAY_LY 2500.0f           /* and so much more. */
#define JC_CORRIDOR_CUBES 1.6f        /* Its radius and its height, in coarse cubes. */
#define JC_SPARSE_CORRIDOR_CUBES 3.5f /* Its radius where boost stars are few. */
#define JC_HIGHWAY_BREADTH 1.3f       /* The most breadth on the fastest highway, */
#define JC_BREADTH_PER_DELAY 2.0f     /* and so much more where the way takes twice as long. */

/* Whatever the breadth, a short leg has a narrow corridor, so more of its boost stars are real. */
#define JC_SHORT_CORRIDOR_CUBES 1.1f /* The most radius, in coarse cubes, */
#define JC_CORRIDOR_SHARE 0.6f       /* and this share of the leg's length more. */

/* The tube around a path. */
enum { JC_TUBE_CUBES_MAX = 500000 }; /* In the box that holds it. */
#define JC_TUBE_BOOSTS 30000.0f      /* In it, at the most. */
#define JC_WIDEST_TUBE_LY 400.0f     /* Its radius, with two boosted jumps more, */
#define JC_NARROWEST_TUBE_LY 220.0f  /* and with half of one: it then has no break. */
#define JC_TUBE_NARROWING 0.85f      /* The step from the one to the other. */

/* The march, and the field that it leaves. */
enum { JC_SOURCE_CUBES = 2 };    /* This near to the goal, costs go by straight distance. */
#define JC_OVERRUN_SHARE 1.1f    /* It goes on to this many times the start's cost, */
#define JC_OVERRUN_JUMPS 10.0f   /* and so much more. */
#define JC_BUCKETS_PER_CUBE 4.0f /* For the time that the fastest cube takes to cross. */
#define JC_LINK_SHARE 0.8f       /* Of the range, gained by a filler between sparse boost stars. */
#define JC_SLOWEST_SHARE 0.25f   /* Of the range. A slower cube would spoil the stars next to it. */
#define JC_COUNTED_JUMPS 3.0f    /* From the goal. Whole jumps cannot tell nearer stars apart. */

/* The search from the goal. Without it, `quick` has +1%. */
enum { JC_PLENTY_STARS = 12 }; /* In reach. With more, density tells enough. */
#define JC_LAST_LOAD 0.7f      /* Of the tank, on the last jumps, unless the pilot tops up. */

#endif
