#include "cli/cursor_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

/* What editors and shells put around a line. */
#define PADDING " \t\r\n"

enum jc_status jc_cursor_file_read(const char *path, struct jc_cursor *cursor, struct jc_error *err)
{
    char text[4 * JC_CURSOR_BUFFER] = "", *rest;
    struct jc_mapping file;

    JC_TRY(jc_map(path, &file, err));
    if (file.size > 0 && file.size < sizeof text)
        memcpy(text, file.bytes, file.size);
    jc_unmap(file);

    char *start = text + jc_text_bom_length(text, sizeof text);
    const char *word = strlen(text) == file.size ? strtok_r(start, PADDING, &rest) : NULL;
    if (word == NULL || strtok_r(NULL, PADDING, &rest) != NULL || !jc_cursor_parse(word, cursor))
        return jc_fail(err, JC_E_INPUT,
                       "%s should hold just a cursor such as 7f3a9c21-81234, in ASCII or UTF-8",
                       path);
    return JC_OK;
}

enum jc_status jc_cursor_file_check(const char *path, struct jc_error *err)
{
    char buffer[PATH_MAX];
    struct stat facts;

    if (path == NULL)
        return JC_OK;
    if (path[0] == '\0' || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)))
        return jc_fail(err, JC_E_REQUEST, "--cursor-file: name a plain file, not \"%s\"", path);
    if (access(jc_path_folder(path, buffer), W_OK) != 0)
        return jc_fail_errno(err, "write", path);
    return JC_OK;
}

static enum jc_status write_synced(const char *path, const char *line, struct jc_error *err)
{
    FILE *out = fopen(path, "we");

    if (out == NULL)
        return jc_fail_errno(err, "create", path);
    const bool written = fprintf(out, "%s\n", line) > 0 && fflush(out) == 0 && !fsync(fileno(out));
    const enum jc_status status = written ? JC_OK : jc_fail_errno(err, "write", path);
    fclose(out);
    return status;
}

enum jc_status jc_cursor_file_record(const char *path, struct jc_cursor cursor,
                                     struct jc_error *err)
{
    char text[JC_CURSOR_BUFFER], draft[PATH_MAX];

    if (fflush(stdout) != 0 || ferror(stdout))
        return jc_fail_errno(err, "write to", "standard output");
    if (path == NULL)
        return JC_OK;
    if (fsync(STDOUT_FILENO) != 0 && errno != EINVAL) /* Pipes and terminals have no disk. */
        return jc_fail_errno(err, "sync", "standard output");

    jc_cursor_spell(cursor, text);
    snprintf(draft, sizeof draft, "%s.%d", path, getpid());
    enum jc_status status = write_synced(draft, text, err);
    if (status == JC_OK && rename(draft, path) != 0)
        status = jc_fail_errno(err, "replace", path);
    if (status != JC_OK)
        unlink(draft);
    return status == JC_OK ? jc_dir_sync(jc_path_folder(path, draft), err) : status;
}
