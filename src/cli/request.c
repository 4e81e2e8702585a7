#include "cli/request.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/parse.h"
#include "base/text.h"
#include "dump/stop_list.h"
#include "journal/ship_file.h"
#include "wire/json.h"
#include "wire/request.h"

/* The flags' names, by the field's place in its table. */
static char flag_names[JC_REQUEST_FLAGS_MAX][32];

size_t jc_request_flags(struct jc_flag flags[JC_REQUEST_FLAGS_MAX])
{
    return jc_request_flags_for(flags, NULL);
}

size_t jc_request_flags_for(struct jc_flag flags[JC_REQUEST_FLAGS_MAX],
                            bool (*is_wanted)(const char *field))
{
    size_t count = 0;

    for (size_t i = 0; JC_REQUEST_FIELDS[i].name != NULL; i++) {
        const struct jc_field *field = &JC_REQUEST_FIELDS[i];

        assert(i < JC_REQUEST_FLAGS_MAX && strlen(field->name) < sizeof *flag_names);
        for (size_t j = 0; field->name[j] != '\0'; j++)
            flag_names[i][j] = field->name[j] == '_' ? '-' : field->name[j];
        if (field->help != NULL && (is_wanted == NULL || is_wanted(field->name)))
            flags[count++] = (struct jc_flag){flag_names[i], field->value, field->help};
    }
    return count;
}

static bool is_json(const char *text)
{
    return text[0] == '{' || text[0] == '[';
}

enum jc_status jc_request_ship(const char *word, json_t **figures, struct jc_error *err)
{
    struct stat file;
    const bool exists = stat(word, &file) == 0, is_folder = exists && S_ISDIR(file.st_mode);
    const bool looks_like_path = strpbrk(word, "./") != NULL || strcmp(word, "-") == 0;
    struct jc_named_ship ship;

    *figures = NULL;
    if (is_folder && looks_like_path)
        return jc_fail(err, JC_E_INPUT,
                       "%.300s is a folder; give one journal, or the folder as route's --journal",
                       word);
    if (strncmp(word, "http", 4) == 0 && strstr(word, "://") != NULL)
        return jc_fail(err, JC_E_INPUT,
                       "a link cannot be read; save EDSY's SLEF or Coriolis's export as a file");
    if ((exists && !is_folder) || (looks_like_path && !is_json(word)))
        JC_TRY(jc_ship_file_read(word, &ship, err));
    else if (is_json(word))
        JC_TRY(jc_wire_ship_from_text("ship", word, strlen(word), &ship, err));
    else
        JC_TRY(jc_wire_ship_preset("ship", word, &ship, err));
    *figures = jc_wire_ship(&ship);
    return *figures != NULL ? JC_OK : jc_fail_nomem(err);
}

/* A number or a truth value if the text spells one, and otherwise the text. */
static json_t *scalar(const char *text)
{
    double number;

    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return json_boolean(text[0] == 't');
    if (!jc_text_to_number(text, &number))
        return json_string(text);
    return fabs(number) < 1e15 && number == floor(number) ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

/* From "jump=50,refuel=90". Anything else stays text, for the request's reader to refuse. */
static json_t *figures(const char *text)
{
    json_t *object = json_object();
    char *copy = strdup(text), *rest = copy;
    bool is_sound = copy != NULL;

    for (char *pair; is_sound && (pair = strsep(&rest, ",")) != NULL;) {
        const char *name = strsep(&pair, "=");

        is_sound = pair != NULL &&
                   json_object_set_new(object, name + strspn(name, " "), scalar(pair)) == 0;
    }
    free(copy);
    if (is_sound)
        return object;
    json_decref(object);
    return json_string(text);
}

static json_t *place(const char *text)
{
    double at[4];

    if (!jc_text_to_numbers(text, at, JC_COUNT(at)))
        return jc_args_system(text);
    return json_pack("{sf sf sf sf}", "x", at[0], "y", at[1], "z", at[2], "radius", at[3]);
}

/* A name may hold commas, so only ",to=" divides the two. */
static enum jc_status read_gate(const char *text, json_t **value, struct jc_error *err)
{
    const char *to = strncmp(text, "from=", 5) == 0 ? strstr(text, ",to=") : NULL;
    char *from = to != NULL ? strndup(text + 5, (size_t)(to - text) - 5) : NULL;

    *value = from != NULL
                 ? json_pack("{so so}", "from", jc_args_system(from), "to", jc_args_system(to + 4))
                 : NULL;
    free(from);
    if (*value == NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "--gates: write from=A,to=B, or a JSON list, not \"%.100s\"", text);
    return JC_OK;
}

static enum jc_status convert(const struct jc_field *field, const struct jc_given *given,
                              json_t **value, struct jc_error *err)
{
    const char *text = given->value;
    json_error_t fault = {.text = "it is not UTF-8"};

    if (strcmp(field->name, "ship") == 0)
        return jc_request_ship(text, value, err);
    if (is_json(text))
        JC_TRY(jc_json_parse(text, strlen(text), JSON_REJECT_DUPLICATES, value, &fault, err));
    else if (strcmp(field->name, "gates") == 0)
        return read_gate(text, value, err);
    else if (field->type == JC_FIELD_LIST)
        *value = place(text);
    else if (field->type != JC_FIELD_OBJECT)
        *value = scalar(text);
    else if (strcmp(text, "false") == 0)
        *value = json_null();
    else
        *value = strcmp(text, "true") == 0 ? json_object() : figures(text);
    if (*value == NULL)
        return jc_fail(err, JC_E_REQUEST, "--%s: %s", given->flag->name, fault.text);
    return JC_OK;
}

/* A repeated flag adds to a list or an object, and replaces anything else. */
static bool merge(json_t *request, const struct jc_field *field, json_t *value)
{
    json_t *earlier = json_object_get(request, field->name);

    if (json_is_array(earlier))
        return (json_is_array(value) ? json_array_extend : json_array_append)(earlier, value) == 0;
    if (field->type == JC_FIELD_LIST && !json_is_array(value))
        return json_object_set_new(request, field->name, json_pack("[O]", value)) == 0;
    if (field->type == JC_FIELD_OBJECT && json_is_object(earlier) && json_is_object(value))
        return json_object_update(earlier, value) == 0;
    return json_object_set(request, field->name, value) == 0;
}

static enum jc_status add_via_file(const char *path, json_t *request, struct jc_error *err)
{
    json_t *names, *via = json_object_get(request, "via");

    JC_TRY(jc_stop_list_read(path, &names, err));
    via = via != NULL ? json_incref(via) : json_array();
    for (size_t i = 0; i < json_array_size(names); i++)
        via = jc_wire_append(via, jc_args_system(json_string_value(json_array_get(names, i))));
    json_decref(names);
    return json_object_set_new(request, "via", via) == 0 ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_request_from_flags(const struct jc_args *args, json_t *request,
                                     struct jc_error *err)
{
    for (const struct jc_given *given = args->given; given < args->given + args->given_count;
         given++) {
        if (strcmp(given->flag->name, "via-file") == 0)
            JC_TRY(add_via_file(given->value, request, err));
        for (size_t i = 0; JC_REQUEST_FIELDS[i].name != NULL; i++) {
            json_t *value;

            if (given->flag->name != flag_names[i])
                continue;
            JC_TRY(convert(&JC_REQUEST_FIELDS[i], given, &value, err));

            const bool merged = merge(request, &JC_REQUEST_FIELDS[i], value);
            json_decref(value);
            if (!merged)
                return jc_fail_nomem(err);
        }
    }
    return JC_OK;
}
