/* Finding a system in one generation by its id64. */
#ifndef JC_INDEX_LOOKUP_H
#define JC_INDEX_LOOKUP_H

#include "index/generation.h"

/* Sets *found, and *system if so, also for a removed system. */
JC_MUST_USE enum jc_status jc_generation_get(const struct jc_generation *generation, uint64_t id64,
                                             struct jc_system *system, bool *found,
                                             struct jc_error *err);

#endif
