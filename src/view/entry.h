/* An entry of the log: a change, with when and whence it came, and the report that made it. With
 * the reports, a system can be worked out again as if some of its changes had never been. */
#ifndef JC_VIEW_ENTRY_H
#define JC_VIEW_ENTRY_H

#include "galaxy/report.h"
#include "view/delta.h"

struct jc_entry {
    /* Its place in the log, which is not packed. A spare report has the number of the next change,
     * and its own count from 1 among those before that. */
    uint64_t number;
    uint32_t spare;

    uint32_t time_s;
    struct jc_source source;
    bool is_reverted;

    /* A spare report has no change: it made no difference, but might if another is reverted. */
    bool has_delta, has_report;
    struct jc_delta delta;
    struct jc_report report;

    uint64_t reverts_from;  /* Of a revert: the first number that it took back for this system. */
    int64_t covers_from_ms; /* Of an import: where its cover begins, at least 1; or 0 for none. */
};

enum {
    JC_ENTRY_PACKED_MAX = 25 + JC_SENDER_BUFFER + JC_SENDER_VERSION_BUFFER + JC_DELTA_PACKED_MAX +
                          JC_SYSTEM_PACKED_MAX,
};

/* A change of the present moment, whose delta is still to be filled in. */
void jc_entry_init(struct jc_entry *entry, const struct jc_source *source);

static inline uint64_t jc_entry_id64(const struct jc_entry *entry)
{
    return entry->has_delta ? entry->delta.after.star.id64 : entry->report.system.star.id64;
}

/* Unpacking trusts nothing, and also reads the entries of format 1. */
size_t jc_entry_pack(const struct jc_entry *entry, uint8_t *bytes);
bool jc_entry_unpack(const uint8_t *bytes, size_t size, struct jc_entry *entry);

/* A batch of entries with their places, whose keys are id64s. */
JC_MUST_USE enum jc_status jc_entries_add(struct jc_batch *entries, const struct jc_entry *entry,
                                          struct jc_error *err);
void jc_entries_get(const struct jc_batch *entries, size_t index, struct jc_entry *entry);

/* Does to *system, which holds a record if *known, what the entry did to the one that it met. */
void jc_entry_replay(const struct jc_entry *entry, struct jc_system *system, bool *known);

/* Whether to leave it out when the entries after `horizon` are replayed: it was taken back, or it
 * is a revert whose work that leaving out does anyway. */
static inline bool jc_entry_is_void(const struct jc_entry *entry, uint64_t horizon)
{
    return entry->is_reverted ||
           (entry->source.kind == JC_SOURCE_REVERT && entry->reverts_from > horizon);
}

#endif
