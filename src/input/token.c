#include "input/token.h"
#include "base/parse.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

double jc_token_number(struct jc_token token)
{
    double value;

    if (token.kind != JC_TOKEN_NUMBER)
        return NAN;
    return jc_take_short_number(token.text, &value) != NULL ? value : strtod(token.text, NULL);
}

bool jc_token_u64(struct jc_token token, uint64_t *value)
{
    const unsigned quotes = token.kind == JC_TOKEN_STRING;
    unsigned count = 0;

    if (token.kind != JC_TOKEN_NUMBER && token.kind != JC_TOKEN_STRING)
        return false;
    *value = 0;
    for (int words = 0; words < 3; words++)
        count += jc_take_digits(token.text + quotes + count, value);
    return count > 0 && count <= 19 && count + 2 * quotes == token.length;
}

bool jc_token_unescape(struct jc_token token, struct jc_string *string)
{
    struct jc_error ignored;
    json_t *value;
    const bool fits =
        jc_json_parse(token.text, token.length, JSON_DECODE_ANY, &value, NULL, &ignored) == JC_OK &&
        value != NULL && json_string_length(value) <= sizeof string->decoded;

    if (fits) {
        string->length = json_string_length(value);
        string->text = memcpy(string->decoded, json_string_value(value), string->length);
    }
    json_decref(value);
    return fits;
}
