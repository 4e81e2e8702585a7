/* System names. Nearly all are procedural, "Eol Prou RS-T d3-94": a stem, then a suffix that
 * spells the boxel and the serial. The address holds both, so only the stem is kept. */
#ifndef JC_GALAXY_NAME_H
#define JC_GALAXY_NAME_H

#include <stddef.h>
#include <string.h>

#include "galaxy/id64.h"

enum {
    JC_NAME_MAX = 255,                 /* Bytes of UTF-8. */
    JC_NAME_BUFFER = JC_NAME_MAX + 32, /* Room for any stem, any suffix and a NUL. */
    JC_LETTER_TRIPLES = 26 * 26 * 26,
    JC_BOXEL_NUMBERS = 128 * 128 * 128,
};

enum jc_name_form {
    JC_NAME_WHOLE,  /* The text is the name. */
    JC_NAME_SECTOR, /* The suffix counts boxels from the corner of the 1,280 ly sector. */
    JC_NAME_REGION, /* It counts from `origin`, as in the hand-made "Col 285 Sector". */
};

/* A name means something only beside its id64. Given that, each has one representation. */
struct jc_name {
    int16_t origin[3]; /* Zero unless the form is JC_NAME_REGION. */
    uint8_t form;
    uint8_t length; /* 0 for no name. */
    char text[JC_NAME_MAX];
};

enum { JC_NAME_HEAD = offsetof(struct jc_name, text) };

/* What the end of a procedural name says. */
struct jc_suffix {
    size_t stem_length;
    uint32_t boxel_number; /* x + 128 y + 16384 z. */
    unsigned mass_code;
    uint64_t serial;
};

/* The text has 1 to JC_NAME_MAX bytes. */
void jc_name_set(struct jc_name *name, const char *text, size_t length, uint64_t id64);

/* Writes the name and a NUL, and returns its length. */
size_t jc_name_spell(const struct jc_name *name, uint64_t id64, char text[JC_NAME_BUFFER]);

/* The leading bytes of the struct that are in use. They can be copied and compared. */
static inline size_t jc_name_size(const struct jc_name *name)
{
    return JC_NAME_HEAD + (size_t)name->length;
}

/* Writes what jc_name_size() covers, and returns that. Given memcpy() and a small bound, gcc would
 * use a string instruction that takes longer to start than a whole system takes to pack. */
static inline size_t jc_name_copy(void *to, const struct jc_name *name)
{
    const size_t size = jc_name_size(name);

    memmove(to, name, size);
    return size;
}

static inline bool jc_name_equal(const struct jc_name *a, const struct jc_name *b)
{
    return a->length == b->length && memcmp(a, b, jc_name_size(a)) == 0;
}

/* Reads what jc_name_size() covers. Returns the bytes taken, or 0 if they are no name. */
size_t jc_name_unpack(const uint8_t *bytes, size_t size, struct jc_name *name);

/* The boxel number that the suffix of a procedural name spells. */
static inline uint32_t jc_name_boxel_number(const struct jc_name *name, uint64_t id64)
{
    const struct jc_boxel boxel = jc_id64_boxel(id64);
    const int32_t mask = name->form == JC_NAME_SECTOR ? 127 >> boxel.mass_code : 127;

    return (uint32_t)(((boxel.x - name->origin[0]) & mask) |
                      ((boxel.y - name->origin[1]) & mask) << 7 |
                      ((boxel.z - name->origin[2]) & mask) << 14);
}

/* Whether the text ends like a procedural name, in any case. */
bool jc_suffix_parse(const char *text, size_t length, struct jc_suffix *suffix);

/* A hand-made sector counts boxels from a corner of its own. All but a few say what they are. */
bool jc_stem_is_hand_made(const char *stem, size_t length);

/* Whether the system at that address can have the name from which the suffix was parsed. */
bool jc_suffix_fits(const struct jc_suffix *suffix, const char *text, uint64_t id64);

/* The address that a procedural name implies for a system at that place. False when the name is
 * not procedural, or cannot be that of a system there. */
bool jc_name_address(const char *text, size_t length, struct jc_point at, uint64_t *id64);

#endif
