/* What the leg from each stop to each other costs, in units of about a jump. To plot them all would
 * take far too long. So each is guessed from a field, the few that matter are measured, and those
 * correct the other guesses. */
#ifndef JC_PLAN_COST_MATRIX_H
#define JC_PLAN_COST_MATRIX_H

#include "graph/task.h"
#include "model/route.h"
#include "plan/order_search.h"

struct jc_cost_matrix {
    const struct jc_query *query; /* Its rules have the stops, as they were given. */
    size_t count;                 /* Of those, and for a free end one more that all reach free. */
    struct jc_matrix_leg *legs;
    double *costs;

    /* The work of measuring so far. */
    unsigned plots, jumps;
};

/* The matrix is the task's. False if that has failed. */
bool jc_matrix_init(struct jc_cost_matrix *matrix, struct jc_task *task, bool has_free_end);

/* What is known, and otherwise the corrected guess times the weight. Good until the next call. */
struct jc_leg_costs jc_matrix_costs(struct jc_cost_matrix *matrix, double weight);

bool jc_matrix_knows(const struct jc_cost_matrix *matrix, size_t from, size_t to);

/* Plots the leg. One for which no route is found costs more than any other. Fails as a view does.
 */
JC_MUST_USE enum jc_status jc_matrix_measure(struct jc_cost_matrix *matrix, size_t from, size_t to,
                                             enum jc_effort effort);

/* Takes the legs from the route of a request that has the stops in that order. */
void jc_matrix_learn(struct jc_cost_matrix *matrix, const struct jc_stop_order *order,
                     const struct jc_request *ordered, const struct jc_route *route);

#endif
