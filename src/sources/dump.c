#include "sources/dump.h"

#include "sources/json_file.h"

enum jc_status jc_dump_read(const char *path, const struct jc_sink *sink,
                            const struct jc_dump_progress *progress,
                            struct jc_dump_summary *summary, struct jc_error *err)
{
    struct jc_window window;
    enum jc_status status = jc_window_init(&window, path, progress, err);

    *summary = (struct jc_dump_summary){0};
    if (status == JC_OK)
        status = jc_json_file_read(&window, sink, summary, err);
    if (status == JC_OK && summary->format == NULL)
        status = jc_fail(err, JC_E_INPUT, "%s is %s", window.name,
                         summary->records == 0 ? "empty" : "in no recognised format");
    jc_window_release(&window);
    return status;
}
