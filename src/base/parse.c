#include "base/parse.h"

#include <stdbool.h>
#include <stdlib.h>

static _Thread_local bool starved;

static void *allocate(size_t size)
{
    void *block = malloc(size);

    if (block == NULL)
        starved = true;
    return block;
}

void jc_json_prepare(void)
{
    json_object_seed(0);
    json_set_alloc_funcs(allocate, free);
}

enum jc_status jc_json_parse(const char *text, size_t size, size_t flags, json_t **json,
                             json_error_t *fault, struct jc_error *err)
{
    starved = false;
    *json = json_loadb(text, size, flags, fault);
    if (!starved)
        return JC_OK;
    json_decref(*json);
    *json = NULL;
    return jc_fail_nomem(err);
}

double jc_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

const char *jc_string_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text != NULL ? text : "";
}

bool jc_true_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
