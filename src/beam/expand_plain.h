/* Looks around a label of the present layer, and puts its best single jumps on the agenda. Such a
 * walk, from one ordinary star to the next, is how a beam gets on where boost stars are rare. */
#ifndef JC_BEAM_EXPAND_PLAIN_H
#define JC_BEAM_EXPAND_PLAIN_H

#include "beam/outlook.h"

/* True in a maze, if there may be more ways than the next layer has room for. */
bool jc_scout_walks(struct jc_front *front, const struct jc_outlook *outlook);

#endif
