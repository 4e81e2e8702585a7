#include "base/parse.h"

#include <pthread.h>

static _Thread_local bool starved;
static json_malloc_t allocator;

static void *allocate(size_t size)
{
    void *block = allocator(size);

    if (block == NULL)
        starved = true;
    return block;
}

/* A program that uses the library may have given jansson an allocator of its own. */
static void watch_allocations(void)
{
    json_free_t release;

    json_object_seed(0);
    json_get_alloc_funcs(&allocator, &release);
    json_set_alloc_funcs(allocate, release);
}

void jc_json_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, watch_allocations);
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
