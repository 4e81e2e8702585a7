#include "graph/trial.h"

enum { WORK_BETWEEN_CHECKS = 2048 };

struct jc_trial jc_trial_start(const struct jc_search *search, uint64_t most_work)
{
    const struct jc_plot_limits *limits = search->watch->limits;

    return (struct jc_trial){
        .task = jc_task_start(search->view, limits, limits->memory_bytes),
        .rules = search->rules,
        .search = search,
        .most_work = most_work,
    };
}

bool jc_trial_check(struct jc_trial *trial)
{
    struct jc_task *task = &trial->task;
    struct jc_watch *watch = trial->search->watch;

    if (task->status != JC_OK)
        return false;
    if (trial->work >= trial->most_work)
        task->status =
            jc_fail(&task->err, JC_E_GAVE_UP, "the work that this effort allows is spent");
    else if (jc_watch_says_stop(watch))
        task->status =
            jc_fail(&task->err, JC_E_GAVE_UP, "%s",
                    watch->cancelled ? "the plot was cancelled" : "the time limit has passed");
    trial->next_check = JC_MIN(trial->work + WORK_BETWEEN_CHECKS, trial->most_work);
    return task->status == JC_OK;
}

enum jc_status jc_trial_verdict(const struct jc_trial *trial, bool found)
{
    struct jc_error *err = trial->search->err;

    if (trial->task.status == JC_E_GAVE_UP)
        return jc_fail(err, JC_E_GAVE_UP, "no route was found or ruled out: %s",
                       trial->task.err.text);
    if (trial->task.status != JC_OK) {
        *err = trial->task.err;
        return trial->task.status;
    }
    return found ? JC_OK : jc_fail(err, JC_E_NO_ROUTE, "there is no route");
}

const struct jc_site *jc_leg_start(const struct jc_rules *rules, size_t leg)
{
    for (size_t i = 1; i <= leg; i++)
        if (rules->stops[i].id64 != rules->start.id64)
            return &rules->stops[leg];
    return &rules->start;
}

static enum jc_boost plainest_way(const struct jc_rules *rules, const struct jc_path *path,
                                  const struct jc_site *to)
{
    const struct jc_site *from = &path->items[path->count - 1].site;
    const struct jc_flight flight = jc_flight_start(rules);
    const double distance_ly = jc_distance_ly(from->at, to->at);

    if (!(path->count == 1 && jc_starts_charged(rules)) &&
        distance_ly <= jc_flight_reach(rules, &flight, JC_BOOST_NONE))
        return JC_BOOST_NONE;
    return distance_ly <= jc_flight_reach(rules, &flight, from->boost) ? from->boost
                                                                       : JC_BOOST_GATE;
}

void jc_path_extend(struct jc_trial *trial, struct jc_path *path, const struct jc_site *site)
{
    if (path->count > 0) {
        struct jc_step *last = &path->items[path->count - 1];

        if (last->site.id64 == site->id64)
            return;
        last->boost = (uint8_t)plainest_way(trial->rules, path, site);
    }
    (void)JC_TASK_PUSH(&trial->task, path, (struct jc_step){.site = *site});
}

bool jc_path_extend_to(struct jc_trial *trial, struct jc_path *path, uint64_t id64)
{
    struct jc_task *task = &trial->task;
    struct jc_system system;
    struct jc_site site;
    bool found = false;

    if (task->status == JC_OK)
        task->status = jc_view_get(task->view, id64, &system, &found, &task->err);
    if (task->status != JC_OK || !found || !jc_rules_admit(trial->rules, &system.star, &site))
        return false;
    jc_path_extend(trial, path, &site);
    return true;
}
