#include "cli/advice.h"

#include <string.h>

#include "cli/print.h"
#include "cli/route_table.h"

static void print_gap(FILE *out, const json_t *gap)
{
    fprintf(out, "\nThe gap: on the way to %s, no way was found beyond %s.\n",
            jc_text_at(json_object_get(gap, "before"), "name").text,
            jc_text_at(json_object_get(gap, "from"), "name").text);
    fprintf(out, "The next known system is %s, %.1f ly on.\n",
            jc_text_at(json_object_get(gap, "to"), "name").text, jc_number_at(gap, "distance_ly"));
}

/* In quotes wherever a shell would need them. */
static void print_word(FILE *out, const char *text)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";

    if (text[0] != '\0' && text[strspn(text, PLAIN)] == '\0') {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    for (; *text != '\0'; text++)
        fputs(*text == '\'' ? "'\\''" : (char[]){*text, '\0'}, out);
    fputc('\'', out);
}

static void print_value(FILE *out, const json_t *value)
{
    const json_t *member;
    const char *name, *comma = "";

    if (json_is_string(value))
        print_word(out, jc_shown(value).text);
    else if (!json_is_object(value))
        fprintf(out, "%.15g", json_number_value(value));
    json_object_foreach ((json_t *)value, name, member) {
        fputs(comma, out);
        print_word(out, jc_defused(name).text);
        fprintf(out, "=%.15g", json_number_value(member));
        comma = ",";
    }
}

static void print_field(FILE *out, const char *field, const json_t *value)
{
    struct jc_phrase flag = jc_defused(field);

    for (char *at = flag.text; (at = strchr(at, '_')) != NULL;)
        *at = '-';
    if (json_is_boolean(value)) {
        fprintf(out, " --%s%s", json_is_true(value) ? "" : "no-", flag.text);
    } else if (json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0)) {
        fprintf(out, " without --%s", flag.text);
    } else if (!json_is_array(value)) {
        fprintf(out, " --%s ", flag.text);
        print_value(out, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fprintf(out, " --%s ", flag.text);
        print_value(out, json_array_get(value, i));
    }
}

static void print_remedies(FILE *out, const json_t *remedies)
{
    fputs(json_array_size(remedies) > 0 ? "\nEach of these was tried, and gives a route:\n"
                                        : "\nNo change of options was found that gives a route.\n",
          out);
    for (size_t i = 0; i < json_array_size(remedies); i++) {
        const json_t *value;
        const char *field;

        fputc(' ', out);
        json_object_foreach (json_array_get(remedies, i), field, value)
            print_field(out, field, value);
        fputc('\n', out);
    }
}

void jc_print_advice(FILE *out, const json_t *details)
{
    const json_t *partial = json_object_get(details, "partial");
    const json_t *gap = json_object_get(details, "gap");
    const json_t *remedies = json_object_get(details, "remedies");

    if (jc_number_at(partial, "jumps") > 0) {
        fputs("\nA partial route:\n", out);
        jc_print_route(out, partial);
    }
    if (gap != NULL)
        print_gap(out, gap);
    if (remedies != NULL)
        print_remedies(out, remedies);
    if (remedies != NULL && jc_true_at(details, "cut_short"))
        fputs("The time limit ended the search for advice.\n", out);
}
