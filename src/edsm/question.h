/* What EDSM's clients send, as a form of wire/form.h with one spelling for each parameter. */
#ifndef JC_EDSM_QUESTION_H
#define JC_EDSM_QUESTION_H

#include "wire/form.h"

#define JC_EDSM_NAME "systemName"
#define JC_EDSM_NAMES "systemName[]"

/* Adds a parameter of a query string or a form. */
JC_MUST_USE enum jc_status jc_edsm_add(json_t *form, const char *name, const char *value,
                                       struct jc_error *err);

/* Adds those of a body of JSON. */
JC_MUST_USE enum jc_status jc_edsm_add_json(json_t *form, const json_t *body, struct jc_error *err);

#endif
