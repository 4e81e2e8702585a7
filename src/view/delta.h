/* One change: a system's whole record after it, and what that replaces. With both, a view can
 * hide the old record and correct the counts without reading the generation. */
#ifndef JC_VIEW_DELTA_H
#define JC_VIEW_DELTA_H

#include "base/batch.h"
#include "base/status.h"
#include "galaxy/system.h"
#include "index/builder.h"

struct jc_delta {
    bool replaces; /* False for a new system, and `before` is then unused. */
    struct jc_system before, after;
};

enum { JC_DELTA_PACKED_MAX = 2 * JC_SYSTEM_PACKED_MAX };

/* The packed system, then the one that it replaces, if any. That one's name is empty if it is the
 * same, and is then left out unless claims follow. */
size_t jc_delta_pack(const struct jc_delta *delta, uint8_t *bytes);
bool jc_delta_unpack(const uint8_t *bytes, size_t size, struct jc_delta *delta);

/* Adds it to a batch of packed deltas, whose keys are id64s. */
JC_MUST_USE enum jc_status jc_deltas_add(struct jc_batch *deltas, const struct jc_delta *delta,
                                         struct jc_error *err);
void jc_deltas_get(const struct jc_batch *deltas, size_t index, struct jc_delta *delta);

/* Sorts the batch by id64, and leaves one delta for each system: the sum of those it had. */
JC_MUST_USE enum jc_status jc_deltas_fold(struct jc_batch *deltas, struct jc_error *err);

/* Looks a system up in a folded batch. */
bool jc_deltas_find(const struct jc_batch *deltas, uint64_t id64, struct jc_delta *delta);

/* Gives the builder each of them, in order. */
JC_MUST_USE enum jc_status jc_deltas_apply(const struct jc_batch *deltas,
                                           struct jc_builder *builder, struct jc_error *err);

/* For a delta whose `after` and `replaces` are what a look-up of the stand-in at the real system's
 * place gave. If that is live, the real system takes over from it, and the delta removes it. */
bool jc_delta_displace(struct jc_delta *stand_in, struct jc_system *real);

static inline const struct jc_star *jc_delta_before(const struct jc_delta *delta)
{
    return delta->replaces ? &delta->before.star : NULL;
}

/* Whether there was no such system, or only one that had been withdrawn. */
static inline bool jc_delta_founds(const struct jc_delta *delta)
{
    return !delta->replaces || (delta->before.star.flags & JC_WITHDRAWN) != 0;
}

/* Whether it brings a real system to a new place, where a stand-in may have to give way. */
static inline bool jc_delta_arrives(const struct jc_delta *delta)
{
    return !jc_id64_is_stand_in(delta->after.star.id64) &&
           (jc_delta_founds(delta) || !jc_point_equal(delta->before.star.at, delta->after.star.at));
}

#endif
