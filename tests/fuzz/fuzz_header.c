/* The text of an Accept-Encoding header, and of an origin that an operator allows. */
#include <string.h>

#include "http/gzip.h"
#include "http/origins.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct jc_origins origins = {0};
    char *text = fuzz_text(data, size);
    struct jc_error err;

    assert(!jc_gzip_is_accepted(text) || strcasestr(text, "gzip") != NULL);
    if (jc_origins_add(&origins, text, &err) == JC_OK) {
        const char *origin = origins.items[0].text;

        assert(strpbrk(origin, "\r\n ,") == NULL); /* It goes into a header. */
        assert(jc_origins_match(&origins, origin).text[0] != '\0');
    }
    free(text);
    return 0;
}
