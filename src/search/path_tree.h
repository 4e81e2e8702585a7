/* The shortest routes from one system to all others, at a fixed range. */
#ifndef JC_SEARCH_PATH_TREE_H
#define JC_SEARCH_PATH_TREE_H

#include "graph/task.h"

struct jc_tree_entry {
    uint64_t id64;
    uint64_t parent; /* The root is its own. */
};

struct jc_tree {
    const struct jc_tree_entry *entries; /* In order of id64. */
    uint64_t count;
    double radius_ly;        /* No system farther from the root is in it. May be infinite. */
    struct jc_cursor cursor; /* Of the stars that it was built from. */
    uint32_t most_jumps;
};

/* Builds a tree from the rules' start, which lasts until the caller ends the task. */
JC_MUST_USE enum jc_status jc_tree_build(struct jc_task *task, double radius_ly,
                                         struct jc_tree *tree);

/* Fills an empty path to the rules' end, and gives a proved minimum of jumps. The tree is trusted
 * for nothing: each jump is flown in the query's view. Fails with JC_E_NO_ROUTE, which is a proof,
 * with JC_E_GAVE_UP if the tree has no route that still holds, or as a view does. */
JC_MUST_USE enum jc_status jc_tree_follow(const struct jc_query *query, const struct jc_tree *tree,
                                          struct jc_path *path, uint32_t *proved);

bool jc_tree_is_stale(const struct jc_tree *tree, const struct jc_view *view);

#endif
