/* The help, written from the tables of commands and flags. */
#ifndef JC_CLI_HELP_H
#define JC_CLI_HELP_H

#include <stdio.h>

#include "cli/command.h"

void jc_help_overview(FILE *out, const struct jc_command *const *commands, size_t count);
void jc_help_command(FILE *out, const struct jc_command *command);

#endif
