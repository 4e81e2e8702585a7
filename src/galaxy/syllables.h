/* What the names of generated sectors are made of. Counting upwards goes through a list in laps,
 * and stays with each syllable for its run of numbers. */
#ifndef JC_GALAXY_SYLLABLES_H
#define JC_GALAXY_SYLLABLES_H

#include <stdint.h>

struct jc_syllable {
    char text[7];
    uint8_t run;
};

struct jc_syllables {
    const struct jc_syllable *items;
    uint32_t count;
    uint32_t lap; /* The sum of the runs. */
};

extern const struct jc_syllables JC_PREFIXES;

/* The vowels, then the consonants. */
extern const struct jc_syllables JC_INFIXES[2], JC_ENDINGS[2];

#endif
