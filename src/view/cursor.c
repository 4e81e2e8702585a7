#include "view/cursor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

void jc_cursor_spell(struct jc_cursor cursor, char text[JC_CURSOR_BUFFER])
{
    snprintf(text, JC_CURSOR_BUFFER, "%08" PRIx32 "-%" PRIu64, cursor.history, cursor.number);
}

bool jc_cursor_parse(const char *text, struct jc_cursor *cursor)
{
    const char *dash = strrchr(text, '-');

    if (dash == NULL || dash == text || !jc_text_to_u64(dash + 1, &cursor->number))
        return false;
    const bool ours = dash - text == 8 && strspn(text, "0123456789abcdef") == 8;
    cursor->history = ours ? (uint32_t)strtoul(text, NULL, 16) : 0;
    return true;
}
