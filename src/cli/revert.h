/* `import --undo`, which is much like `revert`. */
#ifndef JC_CLI_REVERT_H
#define JC_CLI_REVERT_H

#include "cli/command.h"

JC_MUST_USE enum jc_status jc_run_undo(const struct jc_args *args, json_t **reply,
                                       struct jc_error *err);
void jc_print_undone(const json_t *reply);

#endif
