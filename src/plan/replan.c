#include "plan/replan.h"

#include "graph/neighbours.h"
#include "plan/crossover.h"
#include "plan/fallback.h"
#include "plan/legs.h"
#include "plan/section.h"
#include "search/astar.h"

/* These are judgements, tried on bench/quality.py's seed 1. */
enum {
    MOST_BEAMS = 8,
    SHORTEST_FOR_BEAMS = 48, /* Jumps. */
    FIRST_TRIM = 32,         /* So small a share of a span is left out at each end, */
    TRIM_GROWTH = 4,         /* and then so many times more, up to a quarter. */
    OVERLAP_TRIMS = 4,       /* By which a beam for an end begins farther in. */
    DEAD_END_JUMPS = 16,     /* Of a beam's last ones, which are not built on. */

    FEW_STARS = 12,         /* In reach of a sparse step. */
    FEWEST_SPARSE = 4,      /* Steps, in a span that is worth a search. */
    LONGEST_FOR_ASTAR = 96, /* Jumps. */
    SHORTEST_TO_HALVE = 16, /* Jumps. */
    MOST_UNFINISHED = 4,    /* Searches. Those that finish are much quicker, and go uncounted. */
};

static const double LEAST_SPARSE_SHARE = 0.4;
static const double LEAST_DETOUR = 1.8; /* The reach of its jumps, over the distance gained. */

/* Steps of the path, both included. Later spans go first, so that the numbers of the rest hold. */
struct span {
    size_t first, last;
};

struct replan {
    const struct jc_query *query;
    struct jc_path *path;
    unsigned tries_left;
    bool *is_sparse; /* For each step. */
};

typedef enum jc_status span_planner(struct replan *replan, struct span span);

static size_t jumps_in(struct span span)
{
    return span.last - span.first;
}

/* A section had best end where the ship can take whatever fuel the rest needs. */
static bool may_end_at(const struct replan *replan, size_t step)
{
    return !replan->query->rules->scoops || replan->path->items[step].node.has_fuel ||
           step == jc_path_jumps(replan->path);
}

/* The last step of the span at which a section may end, or else its first. */
static size_t last_end_in(const struct replan *replan, struct span span)
{
    while (span.last > span.first && !may_end_at(replan, span.last))
        span.last--;
    return span.last;
}

static enum jc_status plan_halves(struct replan *replan, struct span span, span_planner *plan)
{
    size_t middle = span.first + jumps_in(span) / 2;

    while (middle < span.last - jumps_in(span) / 4 && !may_end_at(replan, middle))
        middle++;
    JC_TRY(plan(replan, (struct span){middle, span.last}));
    return plan(replan, (struct span){span.first, middle});
}

static enum jc_status plan_each_leg(struct replan *replan, span_planner *plan)
{
    const struct jc_rules *rules = replan->query->rules;
    size_t steps[JC_COUNT(rules->stops)] = {0};

    for (size_t stop = 1, step = 0; stop < rules->last_stop; steps[stop++] = step)
        while (replan->path->items[step].node.id64 != rules->stops[stop].id64)
            step++;
    steps[rules->last_stop] = jc_path_jumps(replan->path);
    for (size_t stop = rules->last_stop; stop > 0; stop--)
        JC_TRY(plan(replan, (struct span){steps[stop - 1], steps[stop]}));
    return JC_OK;
}

/* A beam that dies near the goal has still flown most of the way well. */
static enum jc_status finish_partial(const struct jc_query *query, struct jc_path *partial,
                                     struct jc_path *path)
{
    const struct jc_rules *rules = query->rules;
    struct jc_section rest;

    if (partial == NULL || partial->count < SHORTEST_FOR_BEAMS || rules->last_stop > 1)
        return JC_OK;
    partial->count -= DEAD_END_JUMPS;
    while (partial->count > 1 && rules->scoops && !partial->items[partial->count - 1].node.has_fuel)
        partial->count--;
    jc_section_branch(&rest, query, partial, partial->count - 1, &rules->stops[1]);

    enum jc_status status = jc_fallback_find(&rest.query, &rest.path);

    if (status == JC_OK)
        status = jc_section_graft(&rest, query, partial);
    if (status == JC_OK)
        status = jc_cross_over(query, path, partial);
    jc_section_close(&rest);
    return jc_is_verdict(status) ? JC_OK : status;
}

static enum jc_status run_beams(struct replan *replan, struct span span, bool *arrived)
{
    struct jc_section section;
    enum jc_status status =
        jc_section_open(&section, replan->query, replan->path, span.first, span.last);

    jc_path_release(&section.path);
    if (status == JC_OK)
        status = jc_legs_find(&section.query, &section.path, NULL);
    *arrived = section.path.count > 0;
    if (status == JC_OK && *arrived)
        status = jc_splice(replan->query, replan->path, span.first, span.last, &section.path);
    jc_section_close(&section);
    return status;
}

static span_planner plan_by_beams;

/* After a beam has flown the inner span. One of the ends is mostly easy, and a beam that begins
 * well inside need not pass the system where the fallback happened to be. */
static enum jc_status plan_ends(struct replan *replan, struct span span, struct span inner,
                                size_t overlap)
{
    bool arrived;

    JC_TRY(run_beams(replan, (struct span){inner.last - overlap, span.last}, &arrived));
    if (!arrived)
        JC_TRY(plan_by_beams(replan, (struct span){inner.last, span.last}));

    const size_t head_last = last_end_in(replan, (struct span){inner.first, inner.first + overlap});

    JC_TRY(run_beams(replan, (struct span){span.first, head_last}, &arrived));
    return arrived ? JC_OK : plan_by_beams(replan, (struct span){span.first, inner.first});
}

/* What kills a beam is mostly at an end, so it is tried between ends that lie ever farther in. */
static enum jc_status plan_by_beams(struct replan *replan, struct span span)
{
    const size_t jumps = jumps_in(span), count = replan->path->count;

    if (jumps < SHORTEST_FOR_BEAMS)
        return JC_OK;
    for (size_t trim = JC_MAX(TRIM_GROWTH, jumps / FIRST_TRIM); trim <= jumps / 4;
         trim *= TRIM_GROWTH) {
        struct span inner = {span.first + trim, span.last - trim};
        bool arrived;

        if (replan->tries_left == 0)
            return JC_OK;
        replan->tries_left--;
        inner.last = last_end_in(replan, (struct span){inner.first + jumps / 4, inner.last});
        JC_TRY(run_beams(replan, inner, &arrived));
        if (!arrived)
            continue;
        span.last = span.last + replan->path->count - count;
        inner.last = inner.last + replan->path->count - count;
        return plan_ends(replan, span, inner, JC_MIN(OVERLAP_TRIMS * trim, jumps_in(inner) / 2));
    }
    return plan_halves(replan, span, plan_by_beams);
}

enum jc_status jc_replan_by_beams(const struct jc_query *query, struct jc_path *partial,
                                  struct jc_path *path)
{
    JC_TRY(finish_partial(query, partial, path));
    return plan_each_leg(&(struct replan){query, path, .tries_left = MOST_BEAMS}, plan_by_beams);
}

static bool has_few_neighbours(struct jc_task *task, struct jc_point at)
{
    const double reach_ly = jc_rules_reach_ly(task->rules, 1, task->rules->ship->tank);
    struct jc_neighbours near;
    unsigned count = 0;

    jc_neighbours_in_cap(&near, task, JC_TABLE_SYSTEMS, jc_cap_sphere(at, reach_ly));
    while (count <= FEW_STARS && jc_neighbours_next(&near))
        count += jc_distance_ly(at, jc_neighbour_at(&near)) <= reach_ly;
    return count <= FEW_STARS;
}

/* From a little before its first sparse step to a little after its last. */
static struct span sparse_part(const struct replan *replan, struct span span)
{
    struct span part = span;

    while (part.first < part.last && !replan->is_sparse[part.first])
        part.first++;
    while (part.first < part.last && !replan->is_sparse[part.last])
        part.last--;
    part.first -= JC_MIN(FEWEST_SPARSE, part.first - span.first);
    part.last += JC_MIN(FEWEST_SPARSE, span.last - part.last);
    while (part.last < span.last && !may_end_at(replan, part.last))
        part.last++;
    part.last = last_end_in(replan, part);
    return part;
}

static bool is_detour(const struct replan *replan, struct span span)
{
    const struct jc_rules *rules = replan->query->rules;
    const struct jc_step *steps = replan->path->items;
    double reach_ly = 0;

    for (size_t i = span.first; i < span.last; i++)
        reach_ly += jc_rules_reach_ly(rules, rules->factors[steps[i].boost], rules->ship->tank);
    return reach_ly >
           LEAST_DETOUR * jc_distance_ly(steps[span.first].node.at, steps[span.last].node.at);
}

static enum jc_status run_astar(struct replan *replan, struct span span, bool *finished)
{
    struct jc_astar options = {1, JC_DETOUR_WORK, .skips_revisits = true};
    struct jc_section section;
    enum jc_status status =
        jc_section_open(&section, replan->query, replan->path, span.first, span.last);

    if (status == JC_OK)
        status = jc_astar(&section.query, &options, &section.path);
    if (status == JC_OK)
        status = jc_splice(replan->query, replan->path, span.first, span.last, &section.path);
    jc_section_close(&section);
    *finished = options.finished;
    return jc_is_verdict(status) ? JC_OK : status;
}

static enum jc_status plan_by_astar(struct replan *replan, struct span whole)
{
    const struct span span = sparse_part(replan, whole);
    size_t sparse = 0;
    bool finished = false;

    for (size_t i = span.first; i < span.last; i++)
        sparse += replan->is_sparse[i] && replan->path->items[i].boost == JC_BOOST_NONE;
    if (sparse < FEWEST_SPARSE || replan->tries_left == 0)
        return JC_OK;
    if (jumps_in(span) <= LONGEST_FOR_ASTAR &&
        (double)sparse >= LEAST_SPARSE_SHARE * (double)jumps_in(span) && is_detour(replan, span)) {
        JC_TRY(run_astar(replan, span, &finished));
        replan->tries_left -= !finished;
    }
    return finished || jumps_in(span) < SHORTEST_TO_HALVE
               ? JC_OK
               : plan_halves(replan, span, plan_by_astar);
}

enum jc_status jc_replan_detours(const struct jc_query *query, struct jc_path *path)
{
    struct jc_task task = jc_task_start(query, JC_ENDLESS_WORK);
    struct replan replan = {query, path, MOST_UNFINISHED,
                            jc_task_alloc(&task, path->count, sizeof(bool))};

    for (size_t i = 0; i < path->count && jc_task_goes_on(&task); i++)
        replan.is_sparse[i] = has_few_neighbours(&task, path->items[i].node.at);

    const enum jc_status status =
        jc_task_goes_on(&task) ? plan_each_leg(&replan, plan_by_astar) : JC_OK;
    const enum jc_status own_status = jc_task_finish(&task, true);

    return jc_is_verdict(own_status) ? status : own_status;
}
