/* Allowances for rounding. A proof gives them to the ship, and a search keeps them back. */
#ifndef JC_MODEL_TOLERANCE_H
#define JC_MODEL_TOLERANCE_H

#include <math.h>

#define JC_ROUNDING 1e-9       /* In a figure that a few operations on doubles have made. */
#define JC_SLACK_LY 1e-6       /* Far below the grid's 1/32 ly. */
#define JC_SLACK_T 1e-7        /* Covers the error of pow() in a burn. */
#define JC_SLACK_JUMPS 1e-7    /* In a distance that was divided by a reach. */
#define JC_FLOAT_PLAY 1.00001f /* A factor that covers a few operations on floats. */
#define JC_LEAST_REACH_LY 1e-3 /* Stands in for a reach of 0 as a divisor. */

/* Rounds up, but adds no jump where the distance is an exact multiple of the reach. */
static inline double jc_whole_jumps(double jumps)
{
    return ceil(jumps - JC_SLACK_JUMPS);
}

#endif
