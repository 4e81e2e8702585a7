/* A place in a store's sequence of changes, written "7f3a9c21-81234". */
#ifndef JC_VIEW_CURSOR_H
#define JC_VIEW_CURSOR_H

#include <stdbool.h>
#include <stdint.h>

struct jc_cursor {
    uint32_t history;
    uint64_t number;
};

enum { JC_CURSOR_BUFFER = 32 };

void jc_cursor_spell(struct jc_cursor cursor, char text[JC_CURSOR_BUFFER]);

/* Takes any HISTORY-N. A history that is not spelled as ours are becomes 0, which no store has. */
bool jc_cursor_parse(const char *text, struct jc_cursor *cursor);

#endif
