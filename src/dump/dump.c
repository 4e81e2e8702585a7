#include "dump/dump.h"

#include <fnmatch.h>

#include "dump/csv_file.h"
#include "dump/json_file.h"

/* Files that people bring by mistake, known by their first bytes. */
static const struct {
    const char *start, *advice;
} MISTAKES[] = {
    {"\xff\xfe", "it is UTF-16 text; save it as UTF-8"},
    {"\xfe\xff", "it is UTF-16 text; save it as UTF-8"},
    {"PK\x03\x04", "it is a zip archive or a workbook; unpack it, or save it as CSV"},
    {"\xfd"
     "7zXZ",
     "it is packed with xz; pipe it in through xz -dc"},
    {"\x28\xb5\x2f\xfd", "it is packed with zstd; pipe it in through zstd -dc"},
    {"\x1f\x8b", "it is packed twice; pipe it in through gzip -dc"},
    {"<", "it is HTML or XML, perhaps the page of a download that failed"},
};

static enum jc_status fail_unrecognised(const struct jc_window *window, const char *advice,
                                        struct jc_error *err)
{
    return jc_fail(err, JC_E_INPUT, "%s is not in a recognised format: %s", window->name, advice);
}

enum jc_status jc_dump_check_text(const struct jc_window *window, struct jc_error *err)
{
    for (size_t i = 0; i < JC_COUNT(MISTAKES); i++)
        if (strncmp(window->at, MISTAKES[i].start, strlen(MISTAKES[i].start)) == 0)
            return fail_unrecognised(window, MISTAKES[i].advice, err);
    return JC_OK;
}

/* A crash can leave one of the game's files with no whole event. Only its name then tells it from
 * a download that failed. */
static bool is_named_as_journal(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash != NULL ? slash + 1 : path;

    return fnmatch("Journal*.log*", name, FNM_CASEFOLD) == 0 ||
           strcasecmp(name, "NavRoute.json") == 0;
}

static enum jc_status read_file(struct jc_window *window, const struct jc_sink *sink,
                                struct jc_dump_summary *summary, struct jc_error *err)
{
    const bool is_journal = is_named_as_journal(window->name);

    JC_TRY(jc_dump_check_text(window, err));
    JC_TRY(jc_csv_file_read(window, sink, summary, err));
    if (summary->format == NULL)
        JC_TRY(jc_json_file_read(window, is_journal, sink, summary, err));
    if (summary->records == 0 && !is_journal)
        return jc_fail(err, JC_E_INPUT, "%s is empty: it holds no records", window->name);
    if (summary->format == NULL)
        return fail_unrecognised(window,
                                 "expected a Spansh or EDSM dump, an EDDN archive, a journal, "
                                 "NavRoute.json, or CSV with the columns system, x, y and z",
                                 err);
    return JC_OK;
}

enum jc_status jc_dump_read(const char *path, const char *name, const struct jc_sink *sink,
                            const struct jc_progress *progress, struct jc_dump_summary *summary,
                            struct jc_error *err)
{
    struct jc_window window;
    enum jc_status status = jc_window_init(&window, path, name, progress, err);

    *summary = (struct jc_dump_summary){0};
    if (status == JC_OK)
        status = read_file(&window, sink, summary, err);
    jc_window_release(&window);
    return status;
}
