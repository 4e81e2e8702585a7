#include "http/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "store/offer.h"

enum { WHOLE = 200, PARTIAL = 206, NOT_MODIFIED = 304, BAD_RANGE = 416 };

/* What to send of a resource. */
struct part {
    char etag[JC_DIGEST_NAME_BUFFER];
    uint64_t total, offset, size;
    unsigned http_status;
};

/* Several ranges, or a malformed one, get the whole, as RFC 9110 allows. */
static void apply_range(struct part *part, const char *range)
{
    static const char UNIT[] = "bytes=";
    uint64_t first, last = UINT64_MAX;
    char text[64];

    if (strncasecmp(range, UNIT, strlen(UNIT)) != 0 ||
        snprintf(text, sizeof text, "%s", range + strlen(UNIT)) >= (int)sizeof text)
        return;
    char *end = strchr(text, '-');
    if (end == NULL)
        return;
    *end++ = '\0';

    if (text[0] == '\0' && jc_text_to_u64(end, &first))
        first = part->total - JC_MIN(first, part->total);
    else if (!jc_text_to_u64(text, &first) || (end[0] != '\0' && !jc_text_to_u64(end, &last)) ||
             last < first)
        return;
    part->http_status = first < part->total ? PARTIAL : BAD_RANGE;
    part->offset = first < part->total ? first : 0;
    part->size = first < part->total ? JC_MIN(last, part->total - 1) - first + 1 : 0;
}

static struct part choose_part(const struct jc_exchange *exchange, const struct jc_digest *digest,
                               uint64_t total)
{
    const char *unless = jc_exchange_header(exchange, "If-None-Match");
    const char *only_if = jc_exchange_header(exchange, "If-Range");
    const char *range = jc_exchange_header(exchange, "Range");
    struct part part = {"\"", total, .size = total, .http_status = WHOLE};
    char name[JC_DIGEST_NAME_BUFFER];

    jc_digest_name(digest, "", name);
    snprintf(part.etag, sizeof part.etag, "\"%.*s\"", (int)(2 * sizeof *digest), name);
    if (unless != NULL && (strstr(unless, part.etag) != NULL || strcmp(unless, "*") == 0))
        part.http_status = NOT_MODIFIED; /* The library leaves the body out. */
    else if (range != NULL && (only_if == NULL || strcmp(only_if, part.etag) == 0))
        apply_range(&part, range);
    return part;
}

static void describe_part(struct jc_exchange *exchange, const struct part *part,
                          const char *caching)
{
    char range[80];

    if (part->http_status == PARTIAL)
        snprintf(range, sizeof range, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, part->offset,
                 part->offset + part->size - 1, part->total);
    else
        snprintf(range, sizeof range, "bytes */%" PRIu64, part->total);
    if (part->http_status == PARTIAL || part->http_status == BAD_RANGE)
        jc_respond_header(exchange, "Content-Range", range);
    jc_respond_header(exchange, "ETag", part->etag);
    jc_respond_header(exchange, "Accept-Ranges", "bytes");
    jc_respond_header(exchange, "Cache-Control", caching);
}

static enum jc_status send_manifest(struct jc_exchange *exchange, struct jc_error *err)
{
    struct jc_manifest manifest;

    const enum jc_status status = jc_offer_current(exchange->service->store, &manifest, err);
    char *text = status == JC_OK ? jc_manifest_spell(&manifest) : NULL;
    jc_manifest_release(&manifest);
    if (text == NULL)
        return status != JC_OK ? status : jc_fail_nomem(err);

    const struct jc_digest digest = jc_digest_of(text, strlen(text));
    const struct part part = choose_part(exchange, &digest, strlen(text));
    jc_respond(exchange, part.http_status, "application/json", text + part.offset, part.size);
    describe_part(exchange, &part, "no-cache");
    free(text);
    return JC_OK;
}

static enum jc_status send_file(struct jc_exchange *exchange, struct jc_error *err)
{
    struct jc_digest digest;
    struct stat facts;
    int fd;

    JC_TRY(jc_offer_open_file(exchange->service->store, exchange->tail, &fd, err));
    if (fstat(fd, &facts) != 0) {
        close(fd);
        return jc_fail_errno(err, "examine", exchange->tail);
    }
    jc_is_index_file(exchange->tail, &digest);

    const struct part part = choose_part(exchange, &digest, (uint64_t)facts.st_size);
    jc_respond_file(exchange, part.http_status, "application/octet-stream", fd, part.offset,
                    part.size);
    describe_part(exchange, &part, "max-age=31536000, immutable");
    return JC_OK;
}

enum jc_status jc_api_snapshot(struct jc_exchange *exchange, json_t **reply, struct jc_error *err)
{
    (void)reply;
    exchange->compresses = false; /* Ranges and ETags are of the exact bytes. */
    if (!exchange->local && !exchange->service->shares_snapshots)
        return jc_fail(err, JC_E_NOT_FOUND,
                       "this server offers snapshots over TCP only with --share-snapshots");
    return strcmp(exchange->tail, JC_MANIFEST_NAME) == 0 ? send_manifest(exchange, err)
                                                         : send_file(exchange, err);
}
