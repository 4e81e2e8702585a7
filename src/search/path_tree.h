/* The shortest routes from one system to all others, at a fixed range. */
#ifndef JC_SEARCH_PATH_TREE_H
#define JC_SEARCH_PATH_TREE_H

#include "graph/trial.h"

struct jc_twig {
    uint64_t id64;
    uint64_t parent; /* The root is its own. */
};

struct jc_tree {
    const struct jc_twig *twigs; /* In order of id64. */
    uint64_t count;
    double radius_ly;        /* No system farther from the root is in it. May be infinite. */
    struct jc_cursor cursor; /* Of the stars that it was grown in. */
    uint32_t most_jumps;
};

/* Grows a tree from the rules' start. The caller frees *twigs, which the tree borrows. */
JC_MUST_USE enum jc_status jc_tree_grow(const struct jc_search *search, double radius_ly,
                                        struct jc_twig **twigs, struct jc_tree *tree);

/* Fills an empty path to the rules' end, and gives a proved minimum of jumps. The tree is trusted
 * for nothing: each jump is flown in the search's view. Fails with JC_E_NO_ROUTE, which is a proof,
 * with JC_E_GAVE_UP if the tree has no route that still holds, or as a view does. */
JC_MUST_USE enum jc_status jc_tree_follow(const struct jc_search *search,
                                          const struct jc_tree *tree, struct jc_path *path,
                                          uint32_t *lower_bound);

bool jc_tree_is_stale(const struct jc_tree *tree, const struct jc_view *view);

#endif
