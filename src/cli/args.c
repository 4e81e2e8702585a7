#include "cli/args.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/config.h"
#include "wire/json.h"

enum { NAME_BUFFER = 64 };

static const char *likeliest_flag(const struct jc_command *command, const char *name)
{
    const size_t stride = sizeof(struct jc_flag);
    const char *meant = jc_wire_suggest(name, command->flags, command->flag_count, stride);

    return meant != NULL ? meant
                         : jc_wire_suggest(name, JC_COMMON_FLAGS, JC_COMMON_FLAG_COUNT, stride);
}

static bool needs_value(const struct jc_flag *flag)
{
    return flag->value != NULL && flag->value[0] != '[';
}

static void explain_unknown_flag(const struct jc_command *command, const char *word,
                                 struct jc_error *err)
{
    const int length = (int)JC_MIN(strcspn(word, "="), NAME_BUFFER - 1);
    char typed[NAME_BUFFER];

    snprintf(typed, sizeof typed, "%.*s", length, word);

    const char *name = typed + strspn(typed, "-");
    const bool negates = strncmp(name, "no-", 3) == 0;
    const char *meant = likeliest_flag(command, negates ? name + 3 : name);

    if (meant != NULL && !(negates && needs_value(jc_find_flag(command, meant))))
        jc_error_set(err, "unknown flag %s; did you mean --%s%s?", typed, negates ? "no-" : "",
                     meant);
    else
        jc_error_set(err, "unknown flag %s; see jetcone %s --help", typed, command->name);
}

/* Whether the word is true, false, figures such as a=1, or one of the flag's "[this|that]". */
static bool is_choice(const struct jc_flag *flag, const char *word)
{
    const size_t length = strlen(word);

    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
        return true;
    if (flag->value != NULL && word[0] != '-' && strpbrk(word, "={") != NULL)
        return true;
    for (const char *mark = flag->value; mark != NULL; mark = strchr(mark + 1, '|'))
        if (strcspn(mark + 1, "|]") == length && strncmp(mark + 1, word, length) == 0)
            return true;
    return false;
}

/* Reads the flag at words[*at], and moves on to its value if that is a word of its own. */
static enum jc_status read_flag(const struct jc_command *command, char **words, size_t count,
                                size_t *at, struct jc_given *given, struct jc_error *err)
{
    const char *word = words[*at] + 2, *equals = strchr(word, '=');
    const char *next = *at + 1 < count ? words[*at + 1] : NULL;
    char name[NAME_BUFFER];

    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    *given = (struct jc_given){jc_find_flag(command, name), "true"};
    if (given->flag == NULL) {
        if (strncmp(name, "no-", 3) == 0 && equals == NULL)
            *given = (struct jc_given){jc_find_flag(command, name + 3), "false"};
        if (given->flag == NULL || needs_value(given->flag)) {
            explain_unknown_flag(command, words[*at], err);
            return JC_E_REQUEST;
        }
    } else if (equals != NULL) {
        given->value = equals + 1;
        if (given->flag->value == NULL && !is_choice(given->flag, given->value))
            return jc_fail(err, JC_E_REQUEST, "--%s takes no value but true or false", name);
    } else if (needs_value(given->flag)) {
        if (next == NULL || strncmp(next, "--", 2) == 0)
            return jc_fail(err, JC_E_REQUEST, "--%s needs a value: %s", name, given->flag->value);
        given->value = words[++*at];
    } else if (next != NULL && is_choice(given->flag, next)) {
        given->value = words[++*at];
    }
    return JC_OK;
}

static bool lacks_choice(const struct jc_given *given)
{
    return given->flag->value != NULL && !needs_value(given->flag) &&
           strcmp(given->value, "true") == 0;
}

static const char *from_environment(const char *name)
{
    const char *value = getenv(name);

    return value != NULL && value[0] != '\0' ? value : NULL;
}

static const char *default_data_dir(void)
{
    static char path[PATH_MAX];
    const char *xdg = from_environment("XDG_DATA_HOME"), *home = from_environment("HOME");

    if (access(JC_SYSTEM_DATA_DIR, F_OK) == 0 || (xdg == NULL && home == NULL))
        return JC_SYSTEM_DATA_DIR;
    if (xdg != NULL)
        snprintf(path, sizeof path, "%s/jetcone", xdg);
    else
        snprintf(path, sizeof path, "%s/.local/share/jetcone", home);
    return path;
}

/* Only the store is taken from a config that was not asked for: the rest would put a server that
 * was started by hand on the live relay. */
static enum jc_status read_config(const struct jc_command *command, struct jc_args *args,
                                  struct jc_error *err)
{
    const char *named = jc_args_value(args, "config"), *usual = from_environment("JETCONE_CONFIG");

    if (named != NULL)
        JC_TRY(jc_config_read(command->is_configured ? command : NULL, named, args, err));
    if (jc_args_value(args, "data") != NULL || jc_args_value(args, "server") != NULL ||
        from_environment("JETCONE_DATA") != NULL)
        return JC_OK;
    if (usual == NULL && access(JC_SYSTEM_CONFIG, F_OK) == 0)
        usual = JC_SYSTEM_CONFIG;
    return usual != NULL ? jc_config_read(NULL, usual, args, err) : JC_OK;
}

static enum jc_status configure(const struct jc_command *command, struct jc_args *args,
                                struct jc_error *err)
{
    JC_TRY(read_config(command, args, err));
    args->data_dir = jc_args_value(args, "data");
    if (args->data_dir == NULL)
        args->data_dir = from_environment("JETCONE_DATA");
    if (args->data_dir == NULL)
        args->data_dir = default_data_dir();
    return args->data_dir[0] != '\0' ? JC_OK : jc_fail(err, JC_E_REQUEST, "--data needs a folder");
}

/* `wanting` is the flag before the first operand too many, if that may have been its value. */
static enum jc_status check_operands(const struct jc_command *command, const struct jc_args *args,
                                     const struct jc_flag *wanting, struct jc_error *err)
{
    if (args->operand_count < command->least_operands)
        return jc_fail(err, JC_E_REQUEST, "usage: jetcone %s %s", command->name, command->operands);
    if (args->operand_count <= command->most_operands)
        return JC_OK;

    for (size_t i = 0; i < args->operand_count; i++) {
        if (args->operands[i][0] == '-' && isalpha((unsigned char)args->operands[i][1])) {
            explain_unknown_flag(command, args->operands[i], err);
            return JC_E_REQUEST;
        }
    }

    const char *extra = args->operands[command->most_operands];
    if (wanting != NULL)
        return jc_fail(err, JC_E_REQUEST, "unexpected \"%.100s\"; write --%s %s: %s", extra,
                       wanting->name, wanting->value, wanting->help);
    return jc_fail(err, JC_E_REQUEST, "unexpected \"%.100s\"%s; see jetcone %s --help", extra,
                   command->most_operands > 0 ? " (a name with spaces needs quotes)" : "",
                   command->name);
}

enum jc_status jc_args_parse(const struct jc_command *command, char **words, size_t count,
                             struct jc_args *args, struct jc_error *err)
{
    const struct jc_flag *wanting = NULL;
    bool flags_ended = false;

    /* These two hold even if something else is wrong. */
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        args->help |= jc_is_help_flag(words[i]);
        args->json |= strcmp(words[i], "--json") == 0;
    }
    if (args->help)
        return JC_OK;

    args->operands = words;
    args->given = calloc(count + 1, sizeof *args->given);
    if (args->given == NULL)
        return jc_fail_nomem(err);
    for (size_t i = 0; i < count; i++) {
        if (flags_ended || strncmp(words[i], "--", 2) != 0) {
            args->operands[args->operand_count++] = words[i];
        } else if (words[i][2] == '\0') {
            flags_ended = true;
        } else {
            struct jc_given *given = &args->given[args->given_count++];

            JC_TRY(read_flag(command, words, count, &i, given, err));
            if (args->operand_count == command->most_operands)
                wanting = lacks_choice(given) ? given->flag : NULL;
        }
    }

    JC_TRY(configure(command, args, err));

    const char *format = jc_args_value(args, "format");
    args->json = jc_args_switch(args, "json") || (format != NULL && strcmp(format, "json") == 0);
    return check_operands(command, args, wanting, err);
}

enum jc_status jc_args_reread(const struct jc_command *command, const struct jc_args *first,
                              struct jc_args *args, struct jc_error *err)
{
    const size_t typed_count = first->given_count - first->configured_count;

    args->given = calloc(typed_count + 1, sizeof *args->given);
    if (args->given == NULL)
        return jc_fail_nomem(err);
    memcpy(args->given, first->given, typed_count * sizeof *args->given);
    args->given_count = typed_count;
    return configure(command, args, err);
}

void jc_args_release(struct jc_args *args)
{
    for (size_t i = args->given_count - args->configured_count; i < args->given_count; i++)
        free((char *)args->given[i].value);
    free(args->given);
}
