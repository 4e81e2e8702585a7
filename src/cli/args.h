/* Reading a command line. Only words that begin with two dashes are flags, so coordinates may be
 * negative. A switch also comes as --no-NAME, or followed by true or false. */
#ifndef JC_CLI_ARGS_H
#define JC_CLI_ARGS_H

#include "cli/flags.h"

/* The zeroed *args borrows the words. Release it whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_args_parse(const struct jc_command *command, char **words,
                                         size_t count, struct jc_args *args, struct jc_error *err);

/* The same command line, with its config as that is now. */
JC_MUST_USE enum jc_status jc_args_reread(const struct jc_command *command,
                                          const struct jc_args *first, struct jc_args *args,
                                          struct jc_error *err);
void jc_args_release(struct jc_args *args);

#endif
