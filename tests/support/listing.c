#include "support/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

enum jc_status test_find_systems(const struct jc_view *view, const json_t *params, json_t **reply,
                                 struct jc_error *err)
{
    char *text;

    *reply = NULL;
    JC_TRY(jc_wire_find_systems(view, params, &text, err));
    const enum jc_status status =
        jc_json_parse(text, strlen(text), JSON_REJECT_DUPLICATES, reply, NULL, err);
    free(text);
    return status;
}
