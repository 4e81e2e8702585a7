/* The flights that a best-first search keeps, and the rule by which it drops the others. */
#ifndef JC_SEARCH_DOMINANCE_H
#define JC_SEARCH_DOMINANCE_H

#include "graph/hash_map.h"
#include "graph/trial.h"

/* A flight that is ready to leave a site. */
struct jc_label {
    struct jc_site site;
    struct jc_flight flight;
    uint32_t parent; /* The first labels have none, and no jumps. */
    uint32_t shelf;
    uint16_t jumps;
    uint8_t next_stop;
    uint8_t arrival; /* How it left its parent. */
    bool refuelled;
};

/* Of the labels that are much the same, these two are kept. */
struct jc_shelf {
    uint32_t cheapest, fullest;
};

/* Set the grades of a zeroed one. */
struct jc_labels {
    struct jc_label *items;
    size_t count, capacity;

    unsigned grades;
    bool lossy; /* A flight was dropped that might have gone where no other can. */
    struct jc_hash_map shelf_numbers;
    JC_ARRAY(struct jc_shelf) shelves;
};

/* What searches minimise: the flight's cost, and above that its injections. */
double jc_label_cost(const struct jc_flight *flight);

/* Appends the label, unless one that is much the same is as cheap, and one is as full. */
bool jc_labels_add(struct jc_labels *labels, struct jc_trial *trial, const struct jc_label *label);

/* The fullest of those that are much the same, or NULL. */
const struct jc_label *jc_labels_fullest(const struct jc_labels *labels,
                                         const struct jc_rules *rules, const struct jc_label *like);

/* False once later labels have outdone that one. */
bool jc_labels_keep(const struct jc_labels *labels, uint32_t index);

/* Replaces the path by the one that ends in that label. */
void jc_labels_trace(const struct jc_labels *labels, struct jc_trial *trial, uint32_t last,
                     struct jc_path *path);

void jc_labels_release(struct jc_labels *labels);

#endif
