#include "wire/json.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

json_t *jc_wire_error(enum jc_status status, const struct jc_error *err, json_t *details)
{
    json_t *error =
        json_pack("{ss ss}", "code", jc_status_info(status)->code, "message", err->text);

    json_object_update_new(error, details);
    return json_pack("{so}", "error", error);
}

bool jc_wire_read_error(const json_t *reply, enum jc_status *status, json_t **details,
                        struct jc_error *err)
{
    const json_t *error = json_object_get(reply, "error");
    const char *code, *message;

    if (json_unpack((json_t *)error, "{ss ss}", "code", &code, "message", &message) != 0)
        return false;
    *status = jc_status_coded(code);
    jc_error_set(err, "%s", message);
    *details = json_deep_copy(error);
    json_object_del(*details, "code");
    json_object_del(*details, "message");
    return true;
}

json_t *jc_wire_append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

json_t *jc_wire_join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *jc_wire_rounded(double value, int decimals)
{
    const double scale = pow(10, decimals);

    return json_real(round(value * scale) / scale + 0.0); /* Adding zero turns -0 into 0. */
}

const char *jc_wire_suggest(const char *word, const void *candidates, size_t count, size_t stride)
{
    unsigned least = (unsigned)strnlen(word, 64) / 4 + 2;
    const char *best = NULL;

    for (size_t i = 0; i < count; i++) {
        const char *candidate = *(const char *const *)((const char *)candidates + i * stride);
        const unsigned distance = jc_text_distance(word, candidate);

        if (distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best;
}
