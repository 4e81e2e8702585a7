/* EDSM's look-ups. Each takes a form of edsm/question.h. What is not found is an empty list. */
#ifndef JC_EDSM_LOOKUP_H
#define JC_EDSM_LOOKUP_H

#include "wire/lookup.h"

enum {
    JC_EDSM_NAMESAKES_MAX = 20,
    JC_EDSM_COMPLETIONS = 1000,
    JC_EDSM_NEIGHBOURS_MAX = 100000,
};

/* By name. */
jc_wire_lookup jc_edsm_system, jc_edsm_systems;

/* Around a system or a point, nearest first. */
jc_wire_lookup jc_edsm_sphere, jc_edsm_cube;

/* Whether the form names a system, and if so, finding it. */
bool jc_edsm_names_a_system(const json_t *form);
JC_MUST_USE enum jc_status jc_edsm_find(const struct jc_view *view, const json_t *form,
                                        struct jc_system *system, bool *found,
                                        struct jc_error *err);

#endif
