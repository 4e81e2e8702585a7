#include "cli/help.h"

#include <string.h>

#include "cli/args.h"

enum { TEXT_COLUMN = 30, WIDTH = 100 };

/* Finishes a line that has reached `column` with the first line of `text`, wrapped. */
static void print_beside(FILE *out, int column, const char *text)
{
    const char *end = text + strcspn(text, "\n");

    if (column > TEXT_COLUMN - 2) {
        fputc('\n', out);
        column = 0;
    }
    for (; text < end; text += *text == ' ', column = 0) {
        int length = (int)JC_MIN(end - text, WIDTH - TEXT_COLUMN);
        const char *space = memrchr(text, ' ', (size_t)length + 1);

        if (text + length < end && space != NULL)
            length = (int)(space - text);
        fprintf(out, "%*s%.*s\n", TEXT_COLUMN - column, "", length, text);
        text += length;
    }
}

static const char *spaced(const char *text)
{
    return text != NULL && text[0] != '\0' ? " " : "";
}

static int print_name(FILE *out, const char *lead, const char *name, const char *rest)
{
    return fprintf(out, "%s%s%s%s", lead, name, spaced(rest), rest != NULL ? rest : "");
}

static void print_flags(FILE *out, const struct jc_flag *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        print_beside(out, print_name(out, "  --", flags[i].name, flags[i].value), flags[i].help);
}

void jc_help_overview(FILE *out, const struct jc_command *const *commands, size_t count)
{
    fputs("jetcone: a live star index and route server for Elite Dangerous\n\n"
          "Usage: jetcone COMMAND [FLAGS]\n\n",
          out);
    for (size_t i = 0; i < count; i++)
        print_beside(out, print_name(out, "  ", commands[i]->name, commands[i]->operands),
                     commands[i]->summary);
    fputs("\n`jetcone COMMAND --help` lists a command's flags, and `jetcone --version` the "
          "version.\n",
          out);
}

void jc_help_command(FILE *out, const struct jc_command *command)
{
    print_name(out, "Usage: jetcone ", command->name, command->operands);
    fprintf(out, " [FLAGS]\n\n%s\n\n", command->summary);
    print_flags(out, command->flags, command->flag_count);
    print_flags(out, JC_COMMON_FLAGS, JC_COMMON_FLAG_COUNT);
}
