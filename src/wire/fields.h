/* Reading a JSON object into a struct, as a table of its fields directs. */
#ifndef JC_WIRE_FIELDS_H
#define JC_WIRE_FIELDS_H

#include <jansson.h>
#include <stdbool.h>

#include "base/status.h"

enum jc_field_type {
    JC_FIELD_NUMBER, /* Into a double. */
    JC_FIELD_WHOLE,  /* Into a uint32_t. */
    JC_FIELD_SWITCH, /* Into a bool. */
    JC_FIELD_CHOICE, /* Into an enum or an unsigned, as the index of the choice. */
    JC_FIELD_OBJECT, /* Its members' offsets count from its own. */
    JC_FIELD_LIST,   /* `read` takes each item, and there are at most `most`. */
    JC_FIELD_OTHER,  /* `read` takes it; without one it is only allowed. */
};

/* A table ends with a zeroed row. */
struct jc_field { /* NOLINT(clang-analyzer-optin.performance.Padding): in reading order. */
    const char *name;
    enum jc_field_type type;
    size_t offset;
    double least, most;
    bool required;

    const char *const *choices; /* Ends with NULL. */
    const struct jc_field *members;

    /* `target` is the struct, plus the offset. `path` names the value in messages: "via[2]". */
    enum jc_status (*read)(void *target, const char *path, const json_t *value,
                           struct jc_error *err);

    const char *value, *help; /* For a flag of the same name. There is none without `help`. */
};

/* Reads the fields in the table's order. One that is absent or null is left as it was, and one
 * that is not in the table is refused. `path` names the object, and is "" for a whole request.
 * Faults are JC_E_REQUEST, and name the field and the mend. */
JC_MUST_USE enum jc_status jc_fields_read(const struct jc_field *fields, const char *path,
                                          const json_t *object, void *target, struct jc_error *err);

/* The member, or NULL if it is absent or null. */
const json_t *jc_fields_get(const json_t *object, const char *name);

/* Fails with "path: give what is wanted, not the value". */
JC_MUST_USE enum jc_status jc_fields_refuse(const char *path, const char *wanted,
                                            const json_t *value, struct jc_error *err);

#endif
