/* A file of `flag = value` lines. A flag on the command line replaces all its lines. */
#ifndef JC_CLI_CONFIG_H
#define JC_CLI_CONFIG_H

#include "cli/command.h"

enum { JC_CONFIG_LINES_MAX = 1000 };

/* Adds to what the command line gave. With no command, it takes `data` and passes over the other
 * keys. Faults name the line. */
JC_MUST_USE enum jc_status jc_config_read(const struct jc_command *command, const char *path,
                                          struct jc_args *args, struct jc_error *err);

#endif
