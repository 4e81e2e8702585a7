#include "dump/correction_file.h"

#include <inttypes.h>

#include "base/parse.h"
#include "input/window.h"
#include "wire/correction.h"

static enum jc_status read_line(const char *text, size_t length, jc_corrections *corrections,
                                struct jc_error *err)
{
    json_error_t fault;
    json_t *object;

    if (length > JC_CORRECTION_LINE_MAX)
        return jc_fail(err, JC_E_INPUT, "at over %d bytes, it is no correction",
                       JC_CORRECTION_LINE_MAX);
    if (corrections->count == JC_CORRECTIONS_MAX)
        return jc_fail(err, JC_E_INPUT, "give at most %d corrections at once", JC_CORRECTIONS_MAX);
    if (!JC_ARRAY_RESERVE(corrections, 1))
        return jc_fail_nomem(err);

    JC_TRY(jc_json_parse(text, length, JSON_REJECT_DUPLICATES, &object, &fault, err));
    if (object == NULL)
        return jc_fail(err, JC_E_INPUT, "give one JSON object a line, in UTF-8: %s", fault.text);
    const enum jc_status status =
        jc_wire_read_correction(object, &corrections->items[corrections->count++], err);
    json_decref(object);
    return status == JC_E_REQUEST ? JC_E_INPUT : status;
}

static enum jc_status read_window(struct jc_window *window, jc_corrections *corrections,
                                  struct jc_error *err)
{
    for (; window->at < window->end; window->line++) {
        const char *text = jc_window_past_bom(window);
        const char *newline = memchr(text, '\n', (size_t)(window->end - text));

        window->at = newline != NULL ? newline + 1 : window->end;
        if (text + strspn(text, " \t\r") >= (newline != NULL ? newline : window->end))
            continue;
        const enum jc_status status =
            read_line(text, (size_t)(window->at - text), corrections, err);
        if (status != JC_OK)
            return jc_fail(err, status, "%s: line %" PRIu64 ": %s", window->name, window->line,
                           err->text);
    }
    return JC_OK;
}

enum jc_status jc_correction_file_read(const char *path, jc_corrections *corrections,
                                       struct jc_error *err)
{
    struct jc_window window;

    enum jc_status status = jc_window_init(&window, path, NULL, NULL, err);
    while (status == JC_OK && (window.at < window.end || !window.is_last))
        status = window.at < window.end ? read_window(&window, corrections, err)
                                        : jc_window_extend(&window, err);
    jc_window_release(&window);
    return status;
}
