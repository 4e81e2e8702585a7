/* What a command is. Each has a file of its own, and a row in main.c. */
#ifndef JC_CLI_COMMAND_H
#define JC_CLI_COMMAND_H

#include <jansson.h>
#include <stdbool.h>

#include "model/limits.h"
#include "view/view.h"

enum { JC_DURATION_MAX_DAYS = 3650 };

struct jc_flag {
    const char *name;  /* Without the dashes. */
    const char *value; /* How the help names its value. NULL for a switch; in [] if optional. */
    const char *help;
};

/* A parsed command line. */
struct jc_args {
    const char *data_dir;
    bool json, help;
    char **operands;
    size_t operand_count;
    struct jc_given {
        const struct jc_flag *flag;
        const char *value; /* "true" when none was given. */
    } * given;             /* In order, with repeats. */
    size_t given_count;
    size_t configured_count; /* The last that many came from a config, and own their values. */
};

struct jc_command {
    const char *name;
    const char *operands; /* For the help, such as "FROM TO". */
    const char *summary;
    size_t least_operands, most_operands;
    const struct jc_flag *flags; /* Besides the common ones. */
    size_t flag_count;
    bool is_configured; /* It takes every key of --config, and not only `data`. */

    /* May be NULL. For flags that come from another table: sets them, and returns how many. */
    size_t (*list_flags)(const struct jc_flag **flags);

    /* Sets *reply as the functions of wire/ do. Success with none means that memory ran short,
     * unless the command has no `print`. */
    enum jc_status (*run)(const struct jc_args *args, json_t **reply, struct jc_error *err);

    /* Prints a reply for people. With --json it is not called. NULL if there is no reply. */
    void (*print)(const struct jc_args *args, const json_t *reply);
};

extern const struct jc_command JC_COMMAND_CHANGES;
extern const struct jc_command JC_COMMAND_COMPACT;
extern const struct jc_command JC_COMMAND_CORRECT;
extern const struct jc_command JC_COMMAND_DEMO;
extern const struct jc_command JC_COMMAND_EXPORT;
extern const struct jc_command JC_COMMAND_FORGET;
extern const struct jc_command JC_COMMAND_HISTORY;
extern const struct jc_command JC_COMMAND_IMPORT;
extern const struct jc_command JC_COMMAND_LOCATE;
extern const struct jc_command JC_COMMAND_NEAR;
extern const struct jc_command JC_COMMAND_RESTORE;
extern const struct jc_command JC_COMMAND_REVERT;
extern const struct jc_command JC_COMMAND_ROUTE;
extern const struct jc_command JC_COMMAND_SERVE;
extern const struct jc_command JC_COMMAND_SHIP;
extern const struct jc_command JC_COMMAND_SNAPSHOT;
extern const struct jc_command JC_COMMAND_STATUS;
extern const struct jc_command JC_COMMAND_SYSTEM;
extern const struct jc_command JC_COMMAND_TREE;
extern const struct jc_command JC_COMMAND_VERIFY;

/* The last value given for that flag, or NULL. */
const char *jc_args_value(const struct jc_args *args, const char *name);

/* Whether the switch was given, and not as false. */
bool jc_args_switch(const struct jc_args *args, const char *name);

/* An operand that means a system, as jc_wire_resolve() takes it: "X,Y,Z" becomes an object.
 * NULL when it is not UTF-8. */
json_t *jc_args_system(const char *operand);

/* Reads "250ms", "2s", "15m", "1h" or "14d". The flag, if it was not given, leaves *seconds. */
JC_MUST_USE enum jc_status jc_args_duration(const struct jc_args *args, const char *name,
                                            double *seconds, struct jc_error *err);

/* Reads a count such as "4", or a size such as "256M", in the same way. */
JC_MUST_USE enum jc_status jc_args_size(const struct jc_args *args, const char *name, size_t least,
                                        size_t most, size_t *size, struct jc_error *err);

/* What one plot may use: the defaults, and these flags for changing them. */
/* clang-format off */
#define JC_LIMIT_FLAGS                                                        \
    {"time-limit", "DURATION", "the longest that one plot may take (15s)"},   \
    {"plot-memory", "SIZE", "the most memory that one plot may use (256M)"},  \
    {"threads", "N", "the most threads that one plot may use (the cores)"}
/* clang-format on */

/* For the exhaustive searches, in a process that serves nobody else. */
#define JC_OWN_PLOT_MEMORY ((size_t)4 << 30)

JC_MUST_USE enum jc_status jc_args_plot_memory(const struct jc_args *args, size_t *bytes,
                                               struct jc_error *err);
JC_MUST_USE enum jc_status jc_args_limits(const struct jc_args *args, struct jc_plot_limits *limits,
                                          struct jc_error *err);

/* The current stars of --data. The caller unpins them. */
JC_MUST_USE enum jc_status jc_args_view(const struct jc_args *args, struct jc_view **view,
                                        struct jc_error *err);

/* The same, but no stars where there is no store. */
JC_MUST_USE enum jc_status jc_args_view_or_empty(const struct jc_args *args, struct jc_view **view,
                                                 struct jc_error *err);

#endif
