#include "graph/trace.h"

static enum jc_boost plainest_way(const struct jc_rules *rules, const struct jc_path *path,
                                  const struct jc_node *to)
{
    const struct jc_node *from = &path->items[path->count - 1].node;
    const double distance_ly = jc_distance_ly(from->at, to->at);

    if (!(path->count == 1 && jc_starts_charged(rules)) &&
        distance_ly <= jc_rules_reach_ly(rules, 1, 0))
        return JC_BOOST_NONE;
    return distance_ly <= jc_rules_reach_ly(rules, rules->factors[from->boost], 0) ? from->boost
                                                                                   : JC_BOOST_GATE;
}

void jc_trace_node(struct jc_task *task, struct jc_path *path, const struct jc_node *node)
{
    if (path->count > 0) {
        struct jc_step *last = &path->items[path->count - 1];

        if (last->node.id64 == node->id64)
            return;
        last->boost = (uint8_t)plainest_way(task->rules, path, node);
    }
    if (!JC_ARRAY_PUSH(path, (struct jc_step){.node = *node}))
        task->status = jc_fail_nomem(&task->err);
}

bool jc_trace_id64(struct jc_task *task, struct jc_path *path, uint64_t id64)
{
    struct jc_system system;
    struct jc_node node;
    bool found = false;

    if (task->status == JC_OK)
        task->status = jc_view_get(task->view, id64, &system, &found, &task->err);
    if (task->status != JC_OK || !found || !jc_admit(task->rules, &system.star, &node))
        return false;
    jc_trace_node(task, path, &node);
    return true;
}
