#include "feed/eddn.h"

#include <stdio.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "events/envelope.h"

struct jc_eddn {
    z_stream zlib;
    char text[JC_EDDN_INFLATED_MAX + 1]; /* The spare byte shows a message to be over the limit. */
};

enum jc_status jc_eddn_open(struct jc_eddn **out, struct jc_error *err)
{
    struct jc_eddn *eddn = calloc(1, sizeof *eddn);

    *out = NULL;
    if (eddn == NULL || inflateInit(&eddn->zlib) != Z_OK) {
        free(eddn);
        return jc_fail_nomem(err);
    }
    *out = eddn;
    return JC_OK;
}

void jc_eddn_close(struct jc_eddn *eddn)
{
    if (eddn != NULL)
        inflateEnd(&eddn->zlib);
    free(eddn);
}

/* Markets are the longest messages, and the relay puts the schema first, so most need no parsing.
 */
static bool opens_with_ignored_schema(const char *text)
{
    char schema[80];

    return sscanf(text, " { \"$schemaRef\" : \"%79[^\"]", schema) == 1 &&
           jc_schema_is_ignored(schema);
}

enum jc_status jc_eddn_decode(struct jc_eddn *eddn, const void *frame, size_t size,
                              const struct jc_sink *sink, struct jc_error *err)
{
    z_stream *zlib = &eddn->zlib;

    if (size > JC_EDDN_FRAME_MAX)
        return jc_sink_put(sink, JC_REJECT_TOO_LARGE, NULL, 0, err);

    inflateReset(zlib);
    zlib->next_in = frame;
    zlib->avail_in = (uInt)size;
    zlib->next_out = (Bytef *)eddn->text;
    zlib->avail_out = sizeof eddn->text;

    const int result = inflate(zlib, Z_FINISH);
    if (result == Z_MEM_ERROR)
        return jc_fail_nomem(err);
    if (zlib->avail_out == 0)
        return jc_sink_put(sink, JC_REJECT_TOO_LARGE, NULL, 0, err);
    if (result != Z_STREAM_END || zlib->avail_in != 0)
        return jc_sink_put(sink, JC_REJECT_BAD_COMPRESSION, NULL, 0, err);
    eddn->text[zlib->total_out] = '\0';
    if (opens_with_ignored_schema(eddn->text))
        return JC_OK;
    return jc_envelope_read(eddn->text, zlib->total_out, JC_FROM_FEED, sink, 0, err);
}
