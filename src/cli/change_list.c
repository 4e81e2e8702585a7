#include "cli/change_list.h"

#include <string.h>

#include "cli/print.h"

static struct jc_phrase spell_value(const json_t *value)
{
    struct jc_phrase phrase = {"none"};

    if (json_is_string(value))
        return jc_shown(value);
    if (json_array_size(value) > 0)
        return jc_listed(value);
    if (json_is_number(value))
        snprintf(phrase.text, sizeof phrase.text, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        snprintf(phrase.text, sizeof phrase.text, "%s", json_is_true(value) ? "yes" : "no");
    return phrase;
}

static bool is_empty(const json_t *value)
{
    return json_is_null(value) || json_is_false(value) ||
           (json_is_array(value) && json_array_size(value) == 0);
}

static void print_differences(const json_t *before, const json_t *after)
{
    const json_t *value;
    const char *key;

    json_object_foreach ((json_t *)after, key, value) {
        const json_t *old = json_object_get(before, key);

        if (strcmp(key, "id64") == 0 || strcmp(key, "scoopable") == 0 ||
            (old == NULL ? is_empty(value) : json_equal(old, value)))
            continue;
        printf("    %-13s %s", key, spell_value(value).text);
        if (old != NULL)
            printf("  (was %s)", spell_value(old).text);
        putchar('\n');
    }
}

/* A disputed fact keeps its value, so only the report shows the other reading. */
static void print_other_readings(const json_t *reported, const json_t *after)
{
    const json_t *value;
    const char *key;

    json_object_foreach ((json_t *)reported, key, value)
        if (json_array_size(json_object_get(after, "disputed")) > 0 &&
            !json_equal(value, json_object_get(after, key)))
            printf("    %-13s reported as %s\n", key, spell_value(value).text);
}

static void print_origin(const json_t *change)
{
    const json_t *source = json_object_get(change, "source");

    printf("%s  %s  %s", jc_text_at(change, "cursor").text, jc_text_at(change, "time").text,
           jc_text_at(source, "kind").text);
    if (jc_string_at(source, "sender")[0] != '\0')
        fputs(", from ", stdout);
    jc_print_sender(source);
    puts(jc_true_at(change, "reverted") ? "  (since reverted)" : "");
}

void jc_print_changes(const json_t *changes)
{
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const json_t *before = json_object_get(change, "before");
        const json_t *after = json_object_get(change, "system");
        const json_t *system = after != NULL ? after : before;

        if (json_object_get(change, "source") != NULL)
            print_origin(change);
        printf("  %s %s (%" JSON_INTEGER_FORMAT ")\n",
               after == NULL          ? "Removes"
               : json_is_null(before) ? "Adds"
                                      : "Changes",
               jc_text_at(system, "name").text,
               json_integer_value(after != NULL ? json_object_get(after, "id64")
                                                : json_object_get(change, "removed")));
        print_differences(before, after);
        print_other_readings(json_object_get(change, "reported"), after);
    }
}

void jc_print_examples(const json_t *reply)
{
    const json_t *examples = json_object_get(reply, "examples");

    if (json_array_size(examples) > 0)
        puts("For example:");
    jc_print_changes(examples);
}
