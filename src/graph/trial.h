/* One run of one search, with an allowance of work. A unit of work is a star looked at, which does
 * not depend on the clock or on how the pages are cut, so neither does the result. */
#ifndef JC_GRAPH_TRIAL_H
#define JC_GRAPH_TRIAL_H

#include "graph/task.h"
#include "model/path.h"

/* A search runs on the calling thread, and may use all the memory of the watch's limits. */
struct jc_search {
    const struct jc_view *view;
    const struct jc_rules *rules;
    struct jc_watch *watch;
    struct jc_error *err;
};

#define JC_ENDLESS_WORK UINT64_MAX

/* A question of unknown difficulty is asked again and again, with so many times more work, up to
 * what the request's effort allows. The first round takes some tens of milliseconds. */
enum { JC_FIRST_WORK = 1 << 17, JC_MORE_WORK = 8 };

static inline uint64_t jc_last_work(const struct jc_rules *rules)
{
    static const uint64_t BY_EFFORT[JC_EFFORTS] = {1 << 20, 1 << 23, 1 << 26};

    return BY_EFFORT[rules->request->effort];
}

struct jc_trial {
    struct jc_task task; /* It fails with JC_E_GAVE_UP at the end of work, time or memory. */
    const struct jc_rules *rules;
    const struct jc_search *search;
    uint64_t work, most_work, next_check;
};

struct jc_trial jc_trial_start(const struct jc_search *search, uint64_t most_work);

bool jc_trial_check(struct jc_trial *trial);

static inline bool jc_trial_goes_on(const struct jc_trial *trial)
{
    return trial->task.status == JC_OK;
}

/* False once the trial has failed. */
static inline bool jc_trial_spend(struct jc_trial *trial, uint64_t work)
{
    trial->work += work;
    return trial->work < trial->next_check ? jc_trial_goes_on(trial) : jc_trial_check(trial);
}

/* The trial's failure, explained in the search's err; or else JC_OK or JC_E_NO_ROUTE. */
JC_MUST_USE enum jc_status jc_trial_verdict(const struct jc_trial *trial, bool found);

/* Whether a search ended with one of its three answers, rather than by an error. */
static inline bool jc_is_verdict(enum jc_status status)
{
    return status == JC_OK || status == JC_E_NO_ROUTE || status == JC_E_GAVE_UP;
}

/* Whether a flight is no more than its position: a fixed range, and no injections. */
static inline bool jc_is_plain(const struct jc_rules *rules)
{
    return !jc_ship_burns(rules->ship) && rules->injection == JC_BOOST_NONE;
}

/* Where that leg begins: at the start, charge and all, until the ship has made a jump. */
const struct jc_site *jc_leg_start(const struct jc_rules *rules, size_t leg);

/* Whether the drive holds a charge as the route begins. It cannot jump without using that. */
static inline bool jc_starts_charged(const struct jc_rules *rules)
{
    return rules->request->charge != JC_BOOST_NONE;
}

/* For a fixed range: adds a system, and leaves the one before it in the plainest way that gets
 * there. A system that already ends the path is not added again. */
void jc_path_extend(struct jc_trial *trial, struct jc_path *path, const struct jc_site *site);

/* The same, by id64. False if the view has no such system, or the rules bar it. */
bool jc_path_extend_to(struct jc_trial *trial, struct jc_path *path, uint64_t id64);

#endif
