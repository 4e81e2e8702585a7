/* The pilot's raw materials, as far as FSD injections are made of them. */
#ifndef JC_PILOT_MATERIALS_H
#define JC_PILOT_MATERIALS_H

#include "pilot/event.h"

enum { JC_INJECTION_MATERIALS = 8 };

/* It starts zeroed. */
struct jc_materials {
    bool are_known; /* A Materials event has listed them. */
    unsigned counts[JC_INJECTION_MATERIALS];
};

struct jc_injection_stock {
    unsigned basic, standard, premium;
};

void jc_materials_note(struct jc_materials *materials, const struct jc_pilot_event *event);

/* All of these can be made together. The recipes share materials, and the strongest gets them
 * first, since it makes any jump that a weaker one would. */
struct jc_injection_stock jc_materials_stock(const struct jc_materials *materials);

#endif
