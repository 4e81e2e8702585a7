/* The flags that a command takes. */
#ifndef JC_CLI_FLAGS_H
#define JC_CLI_FLAGS_H

#include "cli/command.h"

#define JC_SYSTEM_DATA_DIR "/var/lib/jetcone"
#define JC_SYSTEM_CONFIG "/etc/jetcone/jetcone.conf"

/* Those that every command takes. */
enum { JC_COMMON_FLAG_COUNT = 4 };
extern const struct jc_flag JC_COMMON_FLAGS[JC_COMMON_FLAG_COUNT];

bool jc_is_help_flag(const char *word);

/* NULL if the command takes none of that name. */
const struct jc_flag *jc_find_flag(const struct jc_command *command, const char *name);

#endif
