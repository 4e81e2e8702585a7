/* A system as EDSM shows it. */
#ifndef JC_EDSM_RECORD_H
#define JC_EDSM_RECORD_H

#include "galaxy/system.h"
#include "wire/form.h"

/* Which parts a question wants, each as 0 or 1. */
struct jc_edsm_parts {
    double id, coordinates, permit, information, primary_star;
};

JC_MUST_USE enum jc_status jc_edsm_parts_read(const json_t *form, struct jc_edsm_parts *parts,
                                              struct jc_error *err);

/* NULL when memory is short. */
json_t *jc_edsm_record(const struct jc_system *system, const struct jc_edsm_parts *parts);

#endif
