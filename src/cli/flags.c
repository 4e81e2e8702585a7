#include "cli/flags.h"

#include <string.h>

const struct jc_flag JC_COMMON_FLAGS[JC_COMMON_FLAG_COUNT] = {
    {"data", "DIR",
     "the store: by default $JETCONE_DATA, else the `data` of " JC_SYSTEM_CONFIG
     ", else " JC_SYSTEM_DATA_DIR " if it exists, else ~/.local/share/jetcone"},
    {"config", "FILE", "take `data` from its `key = value` lines; `serve` takes all its flags"},
    {"json", NULL, "print the result as the HTTP API would"},
    {"help", NULL, "print this"},
};

bool jc_is_help_flag(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

const struct jc_flag *jc_find_flag(const struct jc_command *command, const char *name)
{
    for (size_t i = 0; i < command->flag_count; i++)
        if (strcmp(command->flags[i].name, name) == 0)
            return &command->flags[i];
    for (size_t i = 0; i < JC_COMMON_FLAG_COUNT; i++)
        if (strcmp(JC_COMMON_FLAGS[i].name, name) == 0)
            return &JC_COMMON_FLAGS[i];
    return NULL;
}
