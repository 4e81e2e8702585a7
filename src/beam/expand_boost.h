/* Looks ahead of a label of the present layer, and puts its best long moves on the agenda. */
#ifndef JC_BEAM_EXPAND_BOOST_H
#define JC_BEAM_EXPAND_BOOST_H

#include "beam/outlook.h"

/* To the goal and to boost stars, directly or over ordinary stars that have yet to be found. */
void jc_scout_ahead(struct jc_front *front, const struct jc_outlook *outlook);

#endif
