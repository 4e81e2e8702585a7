#include "input/window.h"

#include <inttypes.h>
#include <stdlib.h>

enum jc_status jc_window_init(struct jc_window *window, const char *path, const char *name,
                              const struct jc_progress *progress, struct jc_error *err)
{
    if (name == NULL)
        name = strcmp(path, "-") == 0 ? "standard input" : path;
    *window = (struct jc_window){.name = name, .line = 1};
    if (!JC_ARRAY_RESERVE(&window->bytes, 2 * JC_CHUNK_BYTES))
        return jc_fail_nomem(err);
    window->at = window->end = window->bytes.items;
    JC_TRY(jc_readahead_open(path, window->name, progress, &window->ahead, err));
    return jc_window_extend(window, err);
}

void jc_window_release(struct jc_window *window)
{
    jc_readahead_close(window->ahead);
    free(window->bytes.items);
}

static void drop_read_text(struct jc_window *window)
{
    char *bytes = window->bytes.items;

    bytes[window->end - bytes] = window->covered;
    window->bytes.count -= (size_t)(window->at - bytes);
    memmove(bytes, window->at, window->bytes.count);
}

/* The line that starts at that offset is too long. */
static enum jc_status fail_long_line(const struct jc_window *window, size_t start,
                                     struct jc_error *err)
{
    uint64_t line = window->line;

    for (size_t i = 0; i < start; i++)
        line += window->bytes.items[i] == '\n';
    return jc_fail(err, JC_E_INPUT,
                   "%s: line %" PRIu64 " is too long: the limit is %d MB; write a record a line",
                   window->name, line, JC_LINE_MAX_MB);
}

/* Appends a chunk. *whole is the length of the whole lines held, before and after. */
static enum jc_status append_chunk(struct jc_window *window, size_t *whole, struct jc_error *err)
{
    size_t size;

    if (!JC_ARRAY_RESERVE(&window->bytes, JC_CHUNK_BYTES + JC_WINDOW_PADDING))
        return jc_fail_nomem(err);
    char *chunk = window->bytes.items + window->bytes.count;
    JC_TRY(jc_readahead_take(window->ahead, chunk, &size, err));
    memset(chunk + size, 0, JC_WINDOW_PADDING);

    const char *first_end = memchr(chunk, '\n', size);
    if (window->bytes.count - *whole + (first_end != NULL ? (size_t)(first_end - chunk) : size) >
        JC_LINE_MAX)
        return fail_long_line(window, *whole, err);

    window->bytes.count += size;
    window->is_last = size < JC_CHUNK_BYTES;
    if (window->is_last)
        *whole = window->bytes.count;
    else if (first_end != NULL)
        *whole = (size_t)((char *)memrchr(chunk, '\n', size) + 1 - window->bytes.items);
    return JC_OK;
}

enum jc_status jc_window_extend(struct jc_window *window, struct jc_error *err)
{
    const size_t unread = (size_t)(window->end - window->at);
    size_t whole = unread;

    if (window->is_last)
        return JC_OK;
    drop_read_text(window);
    do
        JC_TRY(append_chunk(window, &whole, err));
    while (!window->is_last && (whole == unread || whole < JC_MIN(2 * unread, JC_LINE_MAX)));

    window->at = window->bytes.items;
    window->end = window->at + whole;
    window->covered = window->bytes.items[whole];
    window->bytes.items[whole] = '\0';
    return JC_OK;
}
