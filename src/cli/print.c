#include "cli/print.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "wire/json.h"

struct jc_phrase jc_defused(const char *text)
{
    struct jc_phrase phrase;

    snprintf(phrase.text, sizeof phrase.text, "%s", text);
    jc_text_defuse(phrase.text);
    return phrase;
}

struct jc_phrase jc_shown(const json_t *string)
{
    return jc_defused(json_is_string(string) ? json_string_value(string) : "-");
}

static void add_item(struct jc_phrase *list, const char *item)
{
    const size_t used = strlen(list->text);

    snprintf(list->text + used, sizeof list->text - used, "%s%.100s", used > 0 ? ", " : "", item);
    jc_text_defuse(list->text);
}

struct jc_phrase jc_listed(const json_t *strings)
{
    struct jc_phrase phrase = {""};

    for (size_t i = 0; i < json_array_size(strings); i++)
        add_item(&phrase, jc_shown(json_array_get(strings, i)).text);
    return phrase;
}

struct jc_phrase jc_tallied(const json_t *counts)
{
    struct jc_phrase phrase = {""};
    const json_t *count;
    const char *key;

    json_object_foreach ((json_t *)counts, key, count) {
        char item[80];

        snprintf(item, sizeof item, "%.40s %.30s", key,
                 jc_grouped((uint64_t)json_integer_value(count)).text);
        add_item(&phrase, item);
    }
    return phrase;
}

uint64_t jc_tally_sum(const json_t *counts)
{
    const json_t *count;
    const char *key;
    uint64_t sum = 0;

    json_object_foreach ((json_t *)counts, key, count)
        sum += (uint64_t)json_integer_value(count);
    return sum;
}

struct jc_phrase jc_text_at(const json_t *object, const char *key)
{
    return jc_shown(json_object_get(object, key));
}

struct jc_phrase jc_count_at(const json_t *object, const char *key)
{
    return jc_grouped((uint64_t)json_integer_value(json_object_get(object, key)));
}

struct jc_phrase jc_counted_at(const json_t *object, const char *key, const char *noun)
{
    return jc_counted((uint64_t)json_integer_value(json_object_get(object, key)), noun);
}

int jc_extra_bytes(const char *text)
{
    int extra = 0;

    for (; *text != '\0'; text++)
        extra += (*text & 0xc0) == 0x80;
    return extra;
}

void jc_announce(const char *doing, const char *dir)
{
    char shown[PATH_MAX];

    snprintf(shown, sizeof shown, "%s", dir);
    jc_text_defuse(shown);
    fprintf(stderr, "%s %s\n", doing, shown);
}

void jc_print_json(const json_t *reply)
{
    json_dumpf(reply, stdout, JC_JSON_OUTPUT);
    putchar('\n');
}

int jc_widest(const json_t *objects, const char *key, int least)
{
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const struct jc_phrase cell = jc_text_at(json_array_get(objects, i), key);

        least = JC_MAX(least, (int)strlen(cell.text) - jc_extra_bytes(cell.text));
    }
    return least;
}

struct jc_phrase jc_fuel_of(const json_t *system)
{
    struct jc_phrase phrase = {"-"};

    if (jc_true_at(system, "scoopable"))
        strcpy(phrase.text, "arrival");
    else if (jc_number_at(system, "companion_ls") > 0)
        snprintf(phrase.text, sizeof phrase.text, "%.30s ls",
                 jc_count_at(system, "companion_ls").text);
    return phrase;
}

void jc_print_systems(FILE *out, const json_t *systems)
{
    const bool ranged = json_object_get(json_array_get(systems, 0), "distance_ly") != NULL;
    const int name_width = jc_widest(systems, "name", 6),
              class_width = jc_widest(systems, "class", 5);

    fprintf(out, "%s%-*s  %-*s  %-10s  %9s  %9s  %9s  %s\n", ranged ? "       ly  " : "",
            name_width, "System", class_width, "Class", "Fuel", "x", "y", "z", "id64");
    for (size_t i = 0; i < json_array_size(systems); i++) {
        const json_t *system = json_array_get(systems, i);
        const struct jc_phrase name = jc_text_at(system, "name");

        if (ranged)
            fprintf(out, "%9.2f  ", jc_number_at(system, "distance_ly"));
        fprintf(out, "%-*s  %-*s  %-10s  %9.2f  %9.2f  %9.2f  %" JSON_INTEGER_FORMAT "%s\n",
                name_width + jc_extra_bytes(name.text), name.text, class_width,
                jc_text_at(system, "class").text, jc_fuel_of(system).text,
                jc_number_at(system, "x"), jc_number_at(system, "y"), jc_number_at(system, "z"),
                json_integer_value(json_object_get(system, "id64")),
                jc_true_at(system, "permit") ? "  (permit)" : "");
    }
}

void jc_print_sender(const json_t *object)
{
    fputs(jc_text_at(object, "sender").text, stdout);
    if (jc_string_at(object, "version")[0] != '\0')
        printf("/%s", jc_text_at(object, "version").text);
}
