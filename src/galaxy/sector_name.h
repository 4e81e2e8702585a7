/* The names that the game generates for its sectors: one word, as in "Synuefe", or two, as in
 * "Eol Prou". A sector is a boxel of the last mass code. */
#ifndef JC_GALAXY_SECTOR_NAME_H
#define JC_GALAXY_SECTOR_NAME_H

#include <stddef.h>

#include "galaxy/id64.h"

enum { JC_SECTOR_NAME_BUFFER = 24 };

/* Writes the name and a NUL, and returns its length. That is 0 for some sectors far beyond the last
 * stars, where the syllables run out. */
size_t jc_sector_spell(struct jc_boxel sector, char name[JC_SECTOR_NAME_BUFFER]);

/* The reverse, in any case. False if no sector has that name. */
bool jc_sector_parse(const char *text, size_t length, struct jc_boxel *sector);

#endif
