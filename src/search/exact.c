/* The proof that no route is shorter than a known one: a flood through just those real stars from
 * which a lower bound still allows a shorter leg. */
#include <stdlib.h>

#include "bound/boost_graph.h"
#include "bound/lower_bound.h"
#include "search/bfs.h"
#include "search/named.h"

struct allowance {
    uint32_t jumps;
    struct jc_skeleton *skeleton; /* The bound, or if it is NULL: */
    const struct jc_guide *guide;
    double greed;
};

static bool is_in_time(const void *context, struct jc_box box, double reach_ly, uint32_t jumps)
{
    const struct allowance *allowance = context;

    if (jumps >= allowance->jumps)
        return false;
    if (allowance->skeleton != NULL)
        return jc_skeleton_allows(allowance->skeleton, box, reach_ly, allowance->jumps - jumps);
    return jumps + allowance->greed * jc_guide_box_jumps(allowance->guide, box) <=
           allowance->jumps + 1e-6;
}

/* Tries the least that the skeleton allows, and then one jump more each time. */
static uint32_t shorten_by_skeleton(struct jc_trial *trial, const struct jc_site *from,
                                    const struct jc_site *to, uint32_t known, struct jc_path *path)
{
    struct jc_skeleton skeleton;
    struct allowance allowance = {1, .skeleton = &skeleton};

    jc_skeleton_build(&skeleton, trial, from, to, known - 1);
    for (; allowance.jumps < known && jc_trial_goes_on(trial); allowance.jumps++)
        if (is_in_time(&allowance, jc_box_of(from->at), skeleton.reach_ly[from->boost], 0) &&
            (jc_flood_leg(trial, is_in_time, &allowance, from, to, path) > 0 ||
             !jc_trial_goes_on(trial)))
            break;
    jc_skeleton_release(&skeleton);
    return allowance.jumps;
}

static uint32_t shorten_by_estimate(struct jc_trial *trial, const struct jc_site *from,
                                    const struct jc_site *to, uint32_t known, struct jc_path *path)
{
    struct jc_guide guide;
    const struct allowance allowance = {known - 1, NULL, &guide, trial->rules->request->greediness};

    jc_guide_build(&guide, trial, to, trial->rules->longest_ly, false);

    const uint32_t jumps = jc_flood_leg(trial, is_in_time, &allowance, from, to, path);

    free(guide.items);
    return jumps > 0 ? jumps : jc_trial_goes_on(trial) ? known : 1;
}

/* Extends the path by the shortest leg if that beats `known` jumps. Returns the jumps proved. */
static uint32_t shorten(struct jc_trial *trial, const struct jc_site *from,
                        const struct jc_site *to, uint32_t known, struct jc_path *path)
{
    if (known <= 1)
        return known;
    return trial->rules->request->algorithm == JC_ALGORITHM_ASTAR
               ? shorten_by_estimate(trial, from, to, known, path)
               : shorten_by_skeleton(trial, from, to, known, path);
}

static enum jc_status shorten_legs(const struct jc_search *search, const struct jc_path *known,
                                   struct jc_path *path, uint32_t *proved)
{
    const struct jc_rules *rules = search->rules;
    size_t first = 0, last = 0;

    for (size_t leg = 0; leg < rules->last_stop; leg++, first = last) {
        const struct jc_site *from = jc_leg_start(rules, leg), *to = &rules->stops[leg + 1];
        struct jc_trial trial = jc_trial_start(search, JC_ENDLESS_WORK);

        while (last + 1 < known->count && known->items[last].site.id64 != to->id64)
            last++;
        jc_path_extend(&trial, path, from);

        const size_t count_before = path->count;

        *proved += shorten(&trial, from, to, (uint32_t)(last - first), path);
        if (trial.task.status == JC_E_GAVE_UP || path->count == count_before) {
            if (trial.task.status == JC_E_GAVE_UP)
                trial = jc_trial_start(search, JC_ENDLESS_WORK);
            path->count = count_before;
            for (size_t i = first + 1; i <= last; i++)
                jc_path_extend(&trial, path, &known->items[i].site);
        }
        JC_TRY(jc_trial_verdict(&trial, true));
    }
    return JC_OK;
}

enum jc_status jc_search_exact(const struct jc_search *search, struct jc_path *path,
                               struct jc_route *route)
{
    struct jc_path shortest = {0};

    if (!jc_is_plain(search->rules))
        return JC_OK;
    if (jc_search_lower_bound(search) + 1 == path->count) {
        route->lower_bound = (uint32_t)path->count - 1;
        route->cut_short = false;
        return JC_OK;
    }

    const enum jc_status status = shorten_legs(search, path, &shortest, &route->lower_bound);

    jc_path_release(status == JC_OK ? path : &shortest);
    if (status == JC_OK)
        *path = shortest;
    route->cut_short = route->lower_bound + 1 < path->count;
    return status;
}
