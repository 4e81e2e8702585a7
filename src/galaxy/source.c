#include "galaxy/source.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "galaxy/doubt.h"

const char *const JC_SOURCE_NAMES[JC_SOURCE_KINDS] = {
    [JC_SOURCE_UNKNOWN] = "unknown", [JC_SOURCE_FEED] = "feed", [JC_SOURCE_JOURNAL] = "journal",
    [JC_SOURCE_IMPORT] = "import",   [JC_SOURCE_DUMP] = "dump", [JC_SOURCE_OPERATOR] = "operator",
    [JC_SOURCE_REVERT] = "revert",
};

static void copy_text(char *buffer, size_t room, const char *text)
{
    *(char *)mempcpy(buffer, text, strnlen(text, room - 1)) = '\0';
    jc_text_defuse(buffer);
}

struct jc_source jc_source_of_feed(const char *sender, const char *version)
{
    struct jc_source source = {.kind = JC_SOURCE_FEED};

    copy_text(source.sender, sizeof source.sender,
              sender != NULL && sender[0] != '\0' ? sender : "unnamed");
    copy_text(source.version, sizeof source.version, version != NULL ? version : "");
    return source;
}

/* EDMarketConnector adds the operating system in brackets, but a bug of its own is in them all. */
static size_t program_length(const char *sender)
{
    const char *tail = strstr(sender, " [");

    return tail != NULL && sender[strlen(sender) - 1] == ']' ? (size_t)(tail - sender)
                                                             : strlen(sender);
}

uint16_t jc_source_program(const struct jc_source *source)
{
    const uint64_t hash = jc_text_hash(source->sender, program_length(source->sender));

    return (uint16_t)(JC_PROGRAM_DUMP + 1 + hash % (UINT16_MAX - JC_PROGRAM_DUMP));
}

static bool matches_up_to(const struct jc_source *source, size_t length, const char *pattern)
{
    return strncasecmp(pattern, source->sender, length) == 0 &&
           (pattern[length] == '\0' ||
            (pattern[length] == '/' && strcasecmp(pattern + length + 1, source->version) == 0));
}

bool jc_source_matches(const struct jc_source *source, const char *pattern)
{
    return source->kind == JC_SOURCE_FEED &&
           (matches_up_to(source, strlen(source->sender), pattern) ||
            matches_up_to(source, program_length(source->sender), pattern));
}
