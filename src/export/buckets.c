#include "export/buckets.h"

#include <endian.h>
#include <nettle/md5.h>

#include "export/lines.h"
#include "view/scan.h"

static uint64_t digest_of(const struct jc_system *system, struct jc_speller *speller)
{
    char line[JC_LINES_MAX_BYTES];
    const char *end = jc_put_csv(line, system, speller) - strlen("\n");
    struct md5_ctx md5;
    uint64_t first;

    md5_init(&md5);
    md5_update(&md5, (size_t)(end - line), (const uint8_t *)line);
    md5_digest(&md5, sizeof first, (uint8_t *)&first);
    return be64toh(first) >> (64 - JC_DIGEST_BITS);
}

enum jc_status jc_buckets_digest(const struct jc_view *view, struct jc_box box, uint64_t *digests,
                                 size_t count, struct jc_error *err)
{
    struct jc_speller speller = {.never_quotes = true};
    uint8_t slots[JC_RUN_MAX];
    struct jc_system system;
    struct jc_scan scan;

    memset(digests, 0, count * sizeof *digests);
    jc_scan_start(&scan, view, JC_TABLE_SYSTEMS, box, err);
    while (jc_scan_next(&scan)) {
        for (uint32_t i = 0, inside = jc_run_select(&scan.run, box, slots); i < inside; i++) {
            jc_run_system(&scan.run, slots[i], &system);

            uint64_t *sum = &digests[system.star.id64 % count];
            *sum = jc_low_bits(*sum + digest_of(&system, &speller), JC_DIGEST_BITS);
        }
    }
    return scan.status;
}
