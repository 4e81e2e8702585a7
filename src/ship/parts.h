/* The modules that decide how far a ship goes, and a few whole ships. */
#ifndef JC_SHIP_PARTS_H
#define JC_SHIP_PARTS_H

#include "ship/ship.h"

enum jc_part_kind {
    JC_PART_DRIVE,
    JC_PART_SCO_DRIVE,
    JC_PART_MK2_DRIVE,
    JC_PART_SCOOP,
    JC_PART_BOOSTER
};

struct jc_part {
    enum jc_part_kind kind;
    unsigned size;
    unsigned grade; /* From 1, for rating E, to 5, for A. Boosters have none. */
};

/* Reads a journal's item name, in any case. False for any other kind of module. */
bool jc_part_parse(const char *item, struct jc_part *part);

/* Sets the figures that the part, unengineered, decides. False if the game has no such part. */
bool jc_part_fit(struct jc_part part, struct jc_ship *ship);

enum { JC_PRESET_COUNT = 6 };

extern const struct jc_preset {
    const char *name;
    const char *description;
    struct jc_ship ship;
} JC_PRESETS[JC_PRESET_COUNT];

#endif
