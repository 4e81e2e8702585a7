/* The parameters of Spansh's and EDSM's APIs: an object that gives each name an array of strings.
 * Unknown names are ignored and an empty value counts as none, because clients send both. */
#ifndef JC_WIRE_FORM_H
#define JC_WIRE_FORM_H

#include <jansson.h>
#include <stdbool.h>

#include "base/status.h"

enum { JC_FORM_VALUES_MAX = 1000 }; /* Of names, and of one name's values. */

/* Faults, here and below, are JC_E_REQUEST. */
JC_MUST_USE enum jc_status jc_form_add(json_t *form, const char *name, const char *value,
                                       struct jc_error *err);

/* The last value, or `usual`. */
const char *jc_form_text(const json_t *form, const char *name, const char *usual);

/* A number, or a flag that is 0 or 1, in a struct of doubles. A table ends with a zeroed row. */
struct jc_form_field {
    const char *name;
    size_t offset;
    enum { JC_FORM_NUMBER, JC_FORM_WHOLE, JC_FORM_FLAG } type;
    double usual; /* NAN if it must be given. */
    double least, most;
};

JC_MUST_USE enum jc_status jc_form_read(const json_t *form, const struct jc_form_field *fields,
                                        void *values, struct jc_error *err);

/* An object of the values that were read. NULL when memory is short. */
json_t *jc_form_echo(const struct jc_form_field *fields, const void *values);

#endif
