#include "cli/config.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/flags.h"
#include "wire/json.h"

enum { LINE_BUFFER = 4096 };

struct reading {
    const struct jc_command *command;
    struct jc_args *args;
    size_t typed_count; /* Of the flags that the command line gave. */
    FILE *file;
    int line;
    enum jc_status status;
    struct jc_error *err;
};

static void cut_comment(char *text)
{
    for (char *at = text; *at != '\0'; at++)
        if ((*at == '#' || *at == ';') && (at == text || at[-1] == ' ' || at[-1] == '\t'))
            *at = '\0';
}

/* In a file whose lines end in CR alone, the first comment would hide all the rest. */
static bool has_lone_return(const char *line)
{
    const char *first = line + strcspn(line, "\r");

    return first[strspn(first, "\r\n")] != '\0';
}

/* Left to itself, inih takes an indented line for more of the last, and splits a long one. */
static char *next_line(char *text, int room, void *context)
{
    struct reading *reading = context;
    char line[LINE_BUFFER];

    if (reading->status != JC_OK || fgets(line, sizeof line, reading->file) == NULL)
        return NULL;
    const bool whole = strchr(line, '\n') != NULL || feof(reading->file);
    const bool has_nul = !whole && strlen(line) < sizeof line - 1, joined = has_lone_return(line);
    char *start = line + jc_text_bom_length(line, strlen(line));
    start += strspn(start, " \t");
    cut_comment(start);
    if (++reading->line > JC_CONFIG_LINES_MAX)
        reading->status = jc_fail(reading->err, JC_E_REQUEST, "there are too many lines");
    else if (has_nul || !jc_text_is_utf8(line, strlen(line)))
        reading->status = jc_fail(reading->err, JC_E_REQUEST, "save the file as UTF-8");
    else if (joined)
        reading->status = jc_fail(reading->err, JC_E_REQUEST, "end lines with LF or CRLF, not CR");
    else if (!whole || snprintf(text, (size_t)room, "%s", start) >= room)
        reading->status = jc_fail(reading->err, JC_E_REQUEST, "keep it under %d bytes", room);
    return reading->status == JC_OK ? text : NULL;
}

static enum jc_status tidy_switch(const char *key, char *value, struct jc_error *err)
{
    for (char *at = value; *at != '\0'; at++)
        *at = jc_text_lower(*at);
    if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
        return jc_fail(err, JC_E_REQUEST, "%s is true or false", key);
    return JC_OK;
}

static enum jc_status set(struct reading *reading, char *key, const char *value,
                          struct jc_error *err)
{
    const struct jc_command *command = reading->command;
    struct jc_args *args = reading->args;

    for (char *at = key; *at != '\0'; at++)
        *at = *at == '_' ? '-' : jc_text_lower(*at);
    if (command == NULL && strcmp(key, "data") != 0)
        return JC_OK;

    const struct jc_flag *flag = jc_find_flag(command != NULL ? command : &JC_COMMAND_SERVE, key);
    if (command != NULL && (flag == NULL || strcmp(key, "config") == 0)) {
        const char *meant = jc_wire_suggest(key, command->flags, command->flag_count, sizeof *flag);

        return jc_fail(err, JC_E_REQUEST, "there is no key \"%s\"; try %s", key,
                       meant != NULL && flag == NULL ? meant : "one of the flags in --help");
    }

    size_t length = strlen(value);
    if (length >= 2 && (value[0] == '"' || value[0] == '\'') && value[length - 1] == value[0]) {
        value++;
        length -= 2;
    }
    if (length == 0)
        return jc_fail(err, JC_E_REQUEST, "give %s a value, or leave the line out", key);

    for (size_t i = 0; i < reading->typed_count; i++)
        if (args->given[i].flag == flag)
            return JC_OK;
    char *copy = strndup(value, length);
    if (copy == NULL)
        return jc_fail_nomem(err);
    args->given[args->given_count++] = (struct jc_given){flag, copy};
    args->configured_count++;
    return flag->value == NULL ? tidy_switch(key, copy, err) : JC_OK;
}

static int take_pair(void *context, const char *section, const char *name, const char *value)
{
    struct reading *reading = context;
    char key[64];

    (void)section;
    snprintf(key, sizeof key, "%s", name);
    reading->status = set(reading, key, value, reading->err);
    return true;
}

enum jc_status jc_config_read(const struct jc_command *command, const char *path,
                              struct jc_args *args, struct jc_error *err)
{
    struct reading reading = {command, args, args->given_count, .err = err};
    struct jc_given *given =
        reallocarray(args->given, args->given_count + JC_CONFIG_LINES_MAX, sizeof *given);

    if (given == NULL)
        return jc_fail_nomem(err);
    args->given = given;
    reading.file = fopen(path, "re");
    if (reading.file == NULL)
        return jc_fail_errno(err, "open", path);

    const int bad_line = ini_parse_stream(next_line, &reading, take_pair, &reading);
    enum jc_status status = JC_OK;
    if (ferror(reading.file) || bad_line < 0)
        status = jc_fail_errno(err, "read", path);
    else if (bad_line > 0)
        status = jc_fail(err, JC_E_REQUEST, "%s: line %d: write key = value", path, bad_line);
    else if (reading.status != JC_OK)
        status = jc_fail(err, reading.status, "%s: line %d: %s", path, reading.line, err->text);
    fclose(reading.file);
    return status;
}
