/* The table of names, in alphabetical order. It holds hints: where to look for a whole name, or
 * for the systems that share a stem. Hints are never taken out, so a reader confirms each against
 * the records. */
#ifndef JC_INDEX_NAME_PAGE_H
#define JC_INDEX_NAME_PAGE_H

#include "galaxy/system.h"
#include "index/page.h"

struct jc_hint {
    /* By the name's form: the system's id64; the id64 of serial 0 in the sector's one h boxel; or
     * the key of a 250 ly cube, followed by three bits of mass code. */
    uint64_t anchor;
    struct jc_name name;
};

extern const struct jc_format JC_FORMAT_NAMES;

/* The anchor of the hint that leads to this system. */
uint64_t jc_hint_anchor(const struct jc_system *system);

/* The leading bytes of the struct that are in use. */
static inline size_t jc_hint_size(const struct jc_hint *hint)
{
    return sizeof hint->anchor + jc_name_size(&hint->name);
}

static inline bool jc_hint_leads_to(const struct jc_hint *hint, const struct jc_system *system)
{
    return jc_name_equal(&hint->name, &system->name) && hint->anchor == jc_hint_anchor(system);
}

/* Neighbours nearly always share a hint. A zeroed memory is empty. */
struct jc_hint_memory {
    struct jc_hint recent[64];
};

/* The hint that leads to the system, until the next call; NULL if it was given lately. */
const struct jc_hint *jc_hint_if_new(struct jc_hint_memory *memory, const struct jc_system *system);

/* For the hint of a stem: where its systems lie. */
struct jc_box jc_hint_box(const struct jc_hint *hint);

/* For the hint of a stem: the boxel that a suffix means. False if it has no such systems. */
bool jc_hint_boxel(const struct jc_hint *hint, unsigned mass_code, uint32_t boxel_number,
                   struct jc_boxel *boxel);

/* Sorts before every hint with that text, in whatever case. It has at most JC_NAME_MAX bytes. */
void jc_hint_before(struct jc_hint *hint, const char *text, size_t length);

#endif
