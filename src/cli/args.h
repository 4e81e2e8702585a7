/* Reading a command line. Only words that begin with two dashes are flags, so coordinates may be
 * negative. A switch also comes as --no-NAME, or followed by true or false. */
#ifndef JC_CLI_ARGS_H
#define JC_CLI_ARGS_H

#include "cli/command.h"

/* Those that every command takes. */
enum { JC_COMMON_FLAG_COUNT = 4 };
extern const struct jc_flag JC_COMMON_FLAGS[JC_COMMON_FLAG_COUNT];

bool jc_is_help_flag(const char *word);

/* NULL if the command takes none of that name. */
const struct jc_flag *jc_find_flag(const struct jc_command *command, const char *name);

/* The zeroed *args borrows the words. Release it whether or not this succeeds. */
JC_MUST_USE enum jc_status jc_args_parse(const struct jc_command *command, char **words,
                                         size_t count, struct jc_args *args, struct jc_error *err);

/* The same command line, with its config as that is now. */
JC_MUST_USE enum jc_status jc_args_reread(const struct jc_command *command,
                                          const struct jc_args *first, struct jc_args *args,
                                          struct jc_error *err);
void jc_args_release(struct jc_args *args);

#endif
