/* The labels that A* keeps, and the rule by which it drops the others. */
#ifndef JC_SEARCH_DOMINANCE_H
#define JC_SEARCH_DOMINANCE_H

#include "graph/hash_map.h"

/* A ship that is ready to leave a node. */
struct jc_label {
    struct jc_node node;
    struct jc_state state;
    uint32_t parent; /* The first labels have none, and no jumps. */
    uint32_t bag;
    uint16_t jumps;
    uint8_t next_stop;
    uint8_t came_by; /* The boost with which it left its parent. */
    bool refuelled;
};

/* Of the labels that are much the same, these two are kept. */
struct jc_label_bag {
    uint32_t cheapest, fullest;
};

/* Set the bands of a zeroed one. */
struct jc_labels {
    struct jc_label *items;
    size_t count, capacity;

    unsigned bands; /* Of the tank. */
    bool lossy;     /* A label was dropped that might have gone where no other can. */
    struct jc_hash_map bag_numbers;
    JC_ARRAY(struct jc_label_bag) bags;
};

static inline double jc_label_cost(const struct jc_state *state)
{
    return jc_state_cost(state, JC_ASTAR_INJECTION_COST);
}

/* Appends the label, unless one of its bag is as cheap, and one is as full. */
bool jc_labels_add(struct jc_task *task, struct jc_labels *labels, const struct jc_label *label);

/* The fullest of the bag that such a label would be in, or NULL. */
const struct jc_label *jc_labels_fullest(const struct jc_labels *labels,
                                         const struct jc_rules *rules, const struct jc_label *like);

/* False once later labels have outdone that one. */
bool jc_labels_keep(const struct jc_labels *labels, uint32_t index);

/* Replaces the path by the one that ends in that label, even if the task has given up. */
void jc_labels_trace(struct jc_task *task, const struct jc_labels *labels, uint32_t last,
                     struct jc_path *path);

#endif
