/* Star classes. The numbers are stored, so they never change; those of one use are adjacent. */
#ifndef JC_GALAXY_CLASS_H
#define JC_GALAXY_CLASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum jc_class {
    JC_CLASS_UNKNOWN,
    JC_CLASS_O,
    JC_CLASS_B,
    JC_CLASS_A,
    JC_CLASS_F,
    JC_CLASS_G,
    JC_CLASS_K,
    JC_CLASS_M,
    JC_CLASS_LAST_SCOOPABLE = 14, /* The giants end here. */
    JC_CLASS_NEUTRON,
    JC_CLASS_FIRST_DWARF,
    JC_CLASS_LAST_DWARF = 30,
    JC_CLASS_L,
    JC_CLASS_COUNT = 55,
};

/* Where a set of classes has a bit for each. */
#define JC_ANY_CLASS UINT64_MAX

static inline bool jc_class_is_scoopable(unsigned star_class)
{
    return star_class >= JC_CLASS_O && star_class <= JC_CLASS_LAST_SCOOPABLE;
}

static inline bool jc_class_is_dwarf(unsigned star_class)
{
    return star_class >= JC_CLASS_FIRST_DWARF && star_class <= JC_CLASS_LAST_DWARF;
}

/* The journal's code, such as "DA". NULL for JC_CLASS_UNKNOWN. */
const char *jc_class_code(unsigned star_class);

/* The dumps' name, such as "White Dwarf (DA) Star". NULL for JC_CLASS_UNKNOWN. */
const char *jc_class_name(unsigned star_class);

/* Takes a whole code or name, in any case. Anything else is JC_CLASS_UNKNOWN. */
uint8_t jc_class_parse(const char *text, size_t length);

#endif
