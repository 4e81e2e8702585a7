/* The pages of systems and of the highway, whose items are struct jc_system and struct jc_star.
 * Items sort by Morton key, then id64. They are written and checked here, and read as runs. */
#ifndef JC_INDEX_STAR_PAGE_H
#define JC_INDEX_STAR_PAGE_H

#include "index/run.h"

extern const struct jc_format JC_FORMAT_SYSTEMS, JC_FORMAT_HIGHWAY;

#endif
