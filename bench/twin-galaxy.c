/* Writes the twin galaxy, or a cut of it, to standard output. demo/twin.h explains the flags. */
#include <getopt.h>
#include <string.h>

#include "base/text.h"
#include "demo/twin.h"

static bool parse_box(char *text, double box[6])
{
    for (int i = 0; i < 6; i++)
        if (text == NULL || !jc_text_to_number(strsep(&text, ","), &box[i]))
            return false;
    return text == NULL;
}

static bool parse_options(int argc, char **argv, struct jc_twin_options *options)
{
    static const struct option FLAGS[] = {
        {"seed", required_argument, NULL, 's'},
        {"thin", required_argument, NULL, 't'},
        {"box", required_argument, NULL, 'b'},
        {"raw", no_argument, NULL, 'r'},
        {0},
    };

    for (int flag; (flag = getopt_long(argc, argv, "", FLAGS, NULL)) != -1;) {
        if (flag == '?' || (flag == 's' && !jc_text_to_u64(optarg, &options->seed)) ||
            (flag == 't' && !jc_text_to_number(optarg, &options->thin)) ||
            (flag == 'b' && !parse_box(optarg, options->box)))
            return false;
        options->raw |= flag == 'r';
    }
    return optind == argc;
}

int main(int argc, char **argv)
{
    static char buffer[1 << 20];
    struct jc_twin_options options = JC_TWIN_DEFAULTS;
    struct jc_error err;

    if (!parse_options(argc, argv, &options)) {
        fputs("usage: twin-galaxy [--seed N] [--thin SHARE] [--box X0,X1,Y0,Y1,Z0,Z1] [--raw]\n",
              stderr);
        return 2;
    }
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    if (jc_twin_write(&options, stdout, &err) != JC_OK) {
        fprintf(stderr, "twin-galaxy: %s\n", err.text);
        return 1;
    }
    return 0;
}
