/* The one record of a system, as pages, the log and replies all know it. */
#ifndef JC_GALAXY_SYSTEM_H
#define JC_GALAXY_SYSTEM_H

#include "galaxy/class.h"
#include "galaxy/doubt.h"
#include "galaxy/name.h"

/* The values are stored. */
enum jc_system_flag {
    JC_WEAK_CLASS = 1 << 0,    /* From a plotted route, not from a scan. */
    JC_WEAK_POSITION = 1 << 1, /* Added by the sender, not written by the game. */
    JC_WEAK_NAME = 1 << 2,
    JC_PERMIT = 1 << 3,    /* A dump said so. See permit.h for the whole truth. */
    JC_REMOVED = 1 << 4,   /* The record stays, so that nothing brings the system back. */
    JC_DISPLACED = 1 << 5, /* A stand-in, removed because the real system came. */

    /* An operator's word. See correction.h. */
    JC_PINNED_POSITION = 1 << 6,
    JC_PINNED_CLASS = 1 << 7,
    JC_PINNED_NAME = 1 << 8,
    JC_PINNED_PERMIT = 1 << 9,
    JC_PINNED_COMPANION = 1 << 10, /* Shifted left by its kind. */
    JC_PINS = (1 << 13) - JC_PINNED_POSITION,

    JC_WITHDRAWN = 1 << 13,      /* Removed by a revert. Any report may bring it back. */
    JC_NAME_WAS_TAKEN = 1 << 14, /* Another system had the name when the feed gave it this one. */
};

enum jc_companion { JC_COMPANION_SCOOP, JC_COMPANION_NEUTRON, JC_COMPANION_DWARF, JC_COMPANIONS };

enum { JC_COMPANION_MAX_LS = 100000000 };

/* Only a whole dump has so many systems. Spansh's next largest has a fifth of that. */
enum { JC_WHOLE_GALAXY_LEAST = 100000000 };

/* A system without its name: all that routing needs. */
struct jc_star {
    uint64_t id64;
    struct jc_point at;                   /* Always inside the id64's boxel. */
    uint32_t companion_ls[JC_COMPANIONS]; /* To the nearest of each kind, rounded up; 0 for none. */
    uint16_t day;                         /* Of the latest change, since 1970; 0 if undated. */
    uint16_t flags;
    uint16_t doubts;
    uint8_t star_class; /* Of the arrival star. */
};

struct jc_system {
    struct jc_star star;
    struct jc_name name;
    union jc_claim claims[JC_CLAIMS]; /* Only those of its doubts mean anything. */
};

/* The leading bytes of the struct that are in use. */
static inline size_t jc_system_size(const struct jc_system *system)
{
    return system->star.doubts != 0
               ? sizeof *system
               : offsetof(struct jc_system, name) + jc_name_size(&system->name);
}

static inline void jc_system_copy(struct jc_system *to, const struct jc_system *from)
{
    memmove(to, from, jc_system_size(from));
}

static inline bool jc_star_doubts(const struct jc_star *star, enum jc_doubt doubt, unsigned fact)
{
    return (star->doubts & jc_doubt_bit(doubt, fact)) != 0;
}

static inline bool jc_star_is_weak(const struct jc_star *star, unsigned fact)
{
    return (star->flags & (fact == JC_FACT_POSITION ? JC_WEAK_POSITION
                           : fact == JC_FACT_CLASS  ? JC_WEAK_CLASS
                           : fact == JC_FACT_NAME   ? JC_WEAK_NAME
                                                    : 0)) != 0;
}

/* Whether no more than one program, or one plotted route, has told of it. */
static inline bool jc_star_is_unconfirmed(const struct jc_star *star, unsigned fact)
{
    return jc_star_is_weak(star, fact) || jc_star_doubts(star, JC_ONE_SOURCE, fact);
}

/* Among systems of one name, only those of the lowest rank are meant by it: the feed's word never
 * makes another's name ambiguous. */
static inline unsigned jc_star_name_rank(const struct jc_star *star)
{
    return star->flags & JC_NAME_WAS_TAKEN ? 2 : jc_star_doubts(star, JC_NAMED_BY_FEED, 0);
}

/* What a route may count on: the star without any fuel or boost that is disputed. */
static inline struct jc_star jc_star_undisputed(const struct jc_star *star)
{
    struct jc_star sure = *star;

    if ((star->doubts & JC_ALL_DISPUTES) == 0)
        return sure;
    if (jc_star_doubts(star, JC_DISPUTED, JC_FACT_CLASS) && star->star_class < JC_CLASS_L)
        sure.star_class = JC_CLASS_UNKNOWN;
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++)
        if (jc_star_doubts(star, JC_DISPUTED, JC_FACT_COMPANION + kind))
            sure.companion_ls[kind] = 0;
    return sure;
}

/* Copies those of its doubts, or their absence, with their claims. */
void jc_system_copy_doubts(struct jc_system *to, const struct jc_system *from, unsigned doubts);

/* What a star of that class is good for, or JC_COMPANIONS for nothing. */
static inline enum jc_companion jc_companion_kind(unsigned star_class)
{
    return jc_class_is_scoopable(star_class) ? JC_COMPANION_SCOOP
           : star_class == JC_CLASS_NEUTRON  ? JC_COMPANION_NEUTRON
           : jc_class_is_dwarf(star_class)   ? JC_COMPANION_DWARF
                                             : JC_COMPANIONS;
}

/* Whether the system belongs on the highway: some star in it can supercharge. */
static inline bool jc_star_boosts(const struct jc_star *star)
{
    return star->star_class == JC_CLASS_NEUTRON || jc_class_is_dwarf(star->star_class) ||
           star->companion_ls[JC_COMPANION_NEUTRON] != 0 ||
           star->companion_ls[JC_COMPANION_DWARF] != 0;
}

/* Whether the arrival star is scoopable, or a companion no farther than that. */
static inline bool jc_star_has_fuel(const struct jc_star *star, uint32_t max_companion_ls)
{
    const uint32_t ls = star->companion_ls[JC_COMPANION_SCOOP];

    return jc_class_is_scoopable(star->star_class) || (ls != 0 && ls <= max_companion_ls);
}

/* Keeps the star if it is the nearest of a useful kind, and at a sane distance. */
void jc_companions_add(uint32_t nearest_ls[JC_COMPANIONS], unsigned star_class, double distance_ls);

bool jc_star_equal(const struct jc_star *a, const struct jc_star *b);
bool jc_system_equal(const struct jc_system *a, const struct jc_system *b);

/* Byte for byte. */
bool jc_system_has_name(const struct jc_system *system, const char *text);

/* The packed form, for the log and for temporary files. Packing returns the bytes written.
 * Unpacking returns the bytes read, or 0 if they are no record. */
enum {
    JC_STAR_PACKED_MAX = 20 + 4 * (JC_COMPANIONS + 1),
    JC_SYSTEM_PACKED_MAX = JC_STAR_PACKED_MAX + JC_NAME_HEAD + JC_NAME_MAX + 4 * JC_CLAIMS,
};

size_t jc_star_pack(const struct jc_star *star, uint8_t *bytes);
size_t jc_star_unpack(const uint8_t *bytes, size_t size, struct jc_star *star);
size_t jc_system_pack(const struct jc_system *system, uint8_t *bytes);
size_t jc_system_unpack(const uint8_t *bytes, size_t size, struct jc_system *system);

/* What follows the star in it. This reads it for a star that is already in *system. */
size_t jc_system_pack_tail(const struct jc_system *system, uint8_t *bytes);
size_t jc_system_unpack_tail(const uint8_t *bytes, size_t size, struct jc_system *system);

/* The packed form begins with the id64. This reads what follows it. */
size_t jc_system_unpack_rest(uint64_t id64, const uint8_t *bytes, size_t size,
                             struct jc_system *system);

#endif
