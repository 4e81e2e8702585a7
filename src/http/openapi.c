#include "http/openapi.h"

#include <string.h>

#include "base/parse.h"
#include "http/embed.h"

/* clang-format off */
#define SCHEMA_FILES(X)                             \
    X(Change, "change.schema.json")                 \
    X(Flight, "flight.schema.json")                 \
    X(Manifest, "manifest.schema.json")             \
    X(Route, "route.schema.json")                   \
    X(RouteRequest, "route-request.schema.json")    \
    X(System, "system.schema.json")

#define EMBED(component, file) JC_EMBED(jc_schema_##component, "schemas/" file)
#define ROW(component, file) {#component, file, jc_schema_##component},

SCHEMA_FILES(EMBED)
JC_EMBED(jc_openapi_text, "schemas/openapi.json")

static const struct schema {
    const char *component, *file, *text;
} SCHEMAS[] = {SCHEMA_FILES(ROW)};
/* clang-format on */

/* The schema that holds what is referred to, or NULL for the document itself. */
static const struct schema *target_of(const char *reference, const struct schema *home)
{
    for (const struct schema *schema = SCHEMAS; schema < SCHEMAS + JC_COUNT(SCHEMAS); schema++)
        if (strncmp(reference, schema->file, strlen(schema->file)) == 0)
            return schema;
    return home;
}

/* Points each reference under the node at its target's place in the one document. */
static bool redirect(json_t *node, const struct schema *home)
{
    const char *reference = json_string_value(json_object_get(node, "$ref")), *key;
    const struct schema *target = reference != NULL ? target_of(reference, home) : NULL;
    bool done = true;
    json_t *member;

    if (target != NULL) {
        const char *mark = strchr(reference, '#');

        done = json_object_set_new(node, "$ref",
                                   json_sprintf("#/components/schemas/%s%s", target->component,
                                                mark != NULL ? mark + 1 : "")) == 0;
    }
    json_object_foreach (node, key, member)
        done &= redirect(member, home);
    for (size_t i = 0; i < json_array_size(node); i++)
        done &= redirect(json_array_get(node, i), home);
    return done;
}

/* NULL when memory is short. */
static json_t *load(const char *text, const struct schema *home)
{
    json_t *json;

    if (jc_json_parse(text, strlen(text), 0, &json, NULL, &(struct jc_error){0}) != JC_OK)
        return NULL;
    json_object_del(json, "$schema");
    if (redirect(json, home))
        return json;
    json_decref(json);
    return NULL;
}

enum jc_status jc_api_openapi(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    json_t *document = load(jc_openapi_text, NULL);
    json_t *components = json_object_get(json_object_get(document, "components"), "schemas");

    (void)exchange;
    json_object_del(document, "servers"); /* Without any, it is of the server that gave it. */
    for (const struct schema *schema = SCHEMAS; schema < SCHEMAS + JC_COUNT(SCHEMAS); schema++) {
        if (json_object_set_new(components, schema->component, load(schema->text, schema)) != 0) {
            json_decref(document);
            return jc_fail_nomem(err);
        }
    }
    *reply = document;
    return JC_OK;
}
