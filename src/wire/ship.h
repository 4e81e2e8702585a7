/* Ships in JSON: every form in which pilots have one, and the figures that all of them come to. */
#ifndef JC_WIRE_SHIP_H
#define JC_WIRE_SHIP_H

#include <jansson.h>

#include "base/status.h"
#include "pilot/outfitting.h"

struct jc_named_ship {
    struct jc_ship figures;
    char name[64]; /* Of the model or preset, safe to print; it may be empty. */
};

/* Takes figures, a journal Loadout, SLEF, a Coriolis export, a preset's name, or a string of what
 * jc_wire_ship_from_text() takes. `path` names it in messages. Fails with JC_E_REQUEST. */
JC_MUST_USE enum jc_status jc_wire_ship_read(const char *path, const json_t *value,
                                             struct jc_named_ship *ship, struct jc_error *err);

/* Takes any of those objects as text, or a whole journal, for the ship that it ends with. */
JC_MUST_USE enum jc_status jc_wire_ship_from_text(const char *path, const char *text, size_t size,
                                                  struct jc_named_ship *ship, struct jc_error *err);

/* The ship that a journal has led to. Fails as jc_outfitting_ship() does. */
JC_MUST_USE enum jc_status jc_wire_ship_outfitted(const char *path,
                                                  const struct jc_outfitting *outfitting,
                                                  struct jc_named_ship *ship, struct jc_error *err);

JC_MUST_USE enum jc_status jc_wire_ship_preset(const char *path, const char *name,
                                               struct jc_named_ship *ship, struct jc_error *err);

/* The figures, in a form that jc_wire_ship_read() takes back. NULL when memory is short. */
json_t *jc_wire_ship(const struct jc_named_ship *ship);

/* {"presets": {NAME: FIGURES}}. NULL when memory is short. */
json_t *jc_wire_presets(void);

#endif
