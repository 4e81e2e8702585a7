#include "http/gzip.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

struct jc_gzip {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL1_DEFAULT], output[32 << 10];
};

bool jc_gzip_is_accepted(const char *codings)
{
    const char *gzip = codings != NULL ? strcasestr(codings, "gzip") : NULL;
    const char *weight = gzip != NULL ? memchr(gzip, '=', strcspn(gzip, ",")) : NULL;

    return gzip != NULL && (weight == NULL || strtod(weight + 1, NULL) > 0);
}

struct jc_gzip *jc_gzip_new(void)
{
    struct jc_gzip *gzip = malloc(sizeof *gzip);

    if (gzip == NULL)
        return NULL;
    isal_deflate_init(&gzip->stream);
    gzip->stream.gzip_flag = IGZIP_GZIP;
    gzip->stream.level = 1;
    gzip->stream.level_buf = gzip->workspace;
    gzip->stream.level_buf_size = sizeof gzip->workspace;
    return gzip;
}

bool jc_gzip_write(struct jc_gzip *gzip, const void *bytes, size_t size, bool is_last, FILE *out)
{
    struct isal_zstream *stream = &gzip->stream;

    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_last;
    do {
        stream->next_out = gzip->output;
        stream->avail_out = sizeof gzip->output;
        if (isal_deflate(stream) != COMP_OK)
            return false;

        const size_t made = sizeof gzip->output - stream->avail_out;
        if (fwrite(gzip->output, 1, made, out) != made)
            return false;
    } while (is_last ? stream->internal_state.state != ZSTATE_END : stream->avail_in > 0);
    return true;
}
