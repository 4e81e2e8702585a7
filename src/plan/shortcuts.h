/* A ship with no scoop is planned with caution, and so arrives with fuel that could have saved
 * jumps. This spends it on leaving systems out, the cheapest first. */
#ifndef JC_PLAN_SHORTCUTS_H
#define JC_PLAN_SHORTCUTS_H

#include "model/path.h"

/* The path must be flyable, and stays so. It does nothing for any other ship. */
void jc_take_shortcuts(const struct jc_rules *rules, struct jc_path *path);

#endif
