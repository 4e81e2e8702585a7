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
