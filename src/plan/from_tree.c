#include "plan/describe.h"
#include "plan/plot.h"
#include "search/path_tree.h"

enum jc_status jc_plot_in_tree(const struct jc_view *view, const struct jc_tree *tree,
                               const struct jc_request *request,
                               const struct jc_plot_limits *limits, struct jc_route *route,
                               struct jc_error *err)
{
    struct jc_watch watch = jc_watch_start(limits);
    struct jc_rules rules;
    const struct jc_search search = {view, &rules, &watch, err};
    struct jc_path path = {0};

    *route = (struct jc_route){0};
    jc_rules_init(&rules, request, JC_FEWEST_JUMPS, 0);

    enum jc_status status = jc_tree_follow(&search, tree, &path, &route->lower_bound);

    if (status == JC_E_NO_ROUTE)
        status = jc_search_explain(&search, route);
    if (status == JC_OK)
        status = jc_logbook_write(&search, &path, route);
    jc_path_release(&path);
    return status;
}
