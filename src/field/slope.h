/* The costs that a march found, as a smooth function of place. */
#ifndef JC_FIELD_SLOPE_H
#define JC_FIELD_SLOPE_H

#include "field/fast_marching.h"

/* The compiler's own vector, which gives the same results on any processor. */
typedef float jc_four __attribute__((vector_size(4 * sizeof(float))));

struct jc_slope {
    struct jc_grid grid;
    float *costs;
    jc_four *aims; /* Downhill from each cube, as x, y and z. */
    struct jc_vector goal;
    float cost_per_ly; /* At the goal. */
    float steepest;    /* The most that the cost may rise within a cube. */
};

/* Marches over the grid, which has been surveyed, from the goal. */
bool jc_slope_march(struct jc_slope *slope, struct jc_task *task, const struct jc_pace *pace,
                    struct jc_landmarks *landmarks, struct jc_vector start, struct jc_vector goal);

/* Accepts a zeroed one. */
void jc_slope_release(struct jc_slope *slope);

float jc_slope_cost(const struct jc_slope *slope, struct jc_vector at);

/* The direction in which the cost falls fastest. */
struct jc_vector jc_slope_aim(const struct jc_slope *slope, struct jc_vector at);

#endif
