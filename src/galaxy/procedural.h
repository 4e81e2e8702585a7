/* From a procedural name to the system's address and back, by the game's own scheme. Neither says
 * whether the boxel has as many systems as the serial implies. */
#ifndef JC_GALAXY_PROCEDURAL_H
#define JC_GALAXY_PROCEDURAL_H

#include "galaxy/name.h"

/* The game generates stars only in a disc. These bounds lie far beyond all that have been seen. */
enum { JC_DISC_RADIUS_LY = 55000, JC_DISC_HALF_HEIGHT_LY = 10000 };

/* Whether the game could have generated a system with that address. */
bool jc_id64_is_in_disc(uint64_t id64);

/* Takes a name in any case, and gives it in the game's. False if no system can have it. */
bool jc_name_decode(const char *text, size_t length, struct jc_name *name, uint64_t *id64);

/* The reverse. False outside the disc. Where the edge of a hand-made sector cuts the boxel, the
 * address leaves the sector open, and the boxel's centre decides; either name decodes alike. */
bool jc_name_encode(uint64_t id64, struct jc_name *name);

#endif
