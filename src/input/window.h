/* A window of whole lines that slides over a file, so that a parser sees each line in one piece. */
#ifndef JC_INPUT_WINDOW_H
#define JC_INPUT_WINDOW_H

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "input/readahead.h"

enum {
    JC_LINE_MAX_MB = 128, /* The longest lines of real dumps have a few MB. */
    JC_LINE_MAX = JC_LINE_MAX_MB << 20,
    JC_WINDOW_PADDING = 32,
};

struct jc_window {
    const char *name; /* The file's, for messages. */
    /* The unread text; the parser advances `at`. *end is NUL, and JC_WINDOW_PADDING bytes from
     * there on may be read. */
    const char *at, *end;
    uint64_t line; /* Of `at`, from 1. The parser keeps it. */
    bool is_last;  /* The file ends at `end`. */

    struct jc_readahead *ahead;
    JC_ARRAY(char) bytes; /* Past `end` it holds the start of the next line, */
    char covered;         /* whose first byte the NUL covers. */
};

/* Opens on the first lines. The name may be NULL, for the path's own. Release the window even after
 * a failure. */
JC_MUST_USE enum jc_status jc_window_init(struct jc_window *window, const char *path,
                                          const char *name, const struct jc_progress *progress,
                                          struct jc_error *err);
void jc_window_release(struct jc_window *window);

/* Drops what is read and adds lines, unless is_last. The unread text moves, and at least doubles,
 * so that parsing it again from its start costs little in all. */
JC_MUST_USE enum jc_status jc_window_extend(struct jc_window *window, struct jc_error *err);

/* Where the unread text starts. Files that were joined with cat have a byte order mark each. */
static inline const char *jc_window_past_bom(const struct jc_window *window)
{
    return window->at + jc_text_bom_length(window->at, (size_t)(window->end - window->at));
}

#endif
