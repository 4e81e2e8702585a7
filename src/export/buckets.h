/* Comparing a copy of some systems with the store, without sending them. A system's bucket is its
 * id64 modulo the number of buckets, so buckets are equally full however the stars lie, and the
 * holder of the copy need fetch only those whose digests differ. */
#ifndef JC_EXPORT_BUCKETS_H
#define JC_EXPORT_BUCKETS_H

#include "view/view.h"

enum {
    JC_BUCKETS_MAX = 100000, /* A list of them all fits in a request. */
    JC_DIGEST_BITS = 52,     /* Any reader of JSON keeps that many. */
};

/* Some of `count` buckets. */
struct jc_buckets {
    uint32_t count;
    uint8_t chosen[JC_BUCKETS_MAX / 8];
};

static inline void jc_buckets_choose(struct jc_buckets *buckets, uint32_t bucket)
{
    buckets->chosen[bucket / 8] |= (uint8_t)(1 << bucket % 8);
}

static inline bool jc_buckets_hold(const struct jc_buckets *buckets, uint64_t id64)
{
    const uint64_t bucket = id64 % buckets->count;

    return buckets->chosen[bucket / 8] >> bucket % 8 & 1;
}

/* Sets a digest for each of `count` buckets, of the systems in the box. A system's digest is the
 * first JC_DIGEST_BITS of the MD5 of its line of CSV, with no quotes and no line end. A bucket's is
 * the sum of those, cut to as many bits. Any database can work that out from its own rows. */
JC_MUST_USE enum jc_status jc_buckets_digest(const struct jc_view *view, struct jc_box box,
                                             uint64_t *digests, size_t count, struct jc_error *err);

#endif
