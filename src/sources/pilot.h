/* Where a pilot is, and with what, by the journal folder. */
#ifndef JC_SOURCES_PILOT_H
#define JC_SOURCES_PILOT_H

#include "base/array.h"
#include "galaxy/report.h"
#include "wire/ship.h"

/* How many journals back the ship and the position are looked for. */
enum { JC_PILOT_JOURNALS_MAX = 64 };

struct jc_pilot {
    bool has_place;
    struct jc_system place;
    enum jc_reject misplaced; /* Why the latest arrival could not be used, if so. */

    /* JC_OK, JC_E_NOT_FOUND with no Loadout, or why the latest could not be used. */
    enum jc_status ship_status;
    struct jc_error ship_error;
    struct jc_named_ship ship;

    double fuel; /* Tonnes in the main tank: NaN if unknown, and infinite if just filled. */
    double cargo;
    double boost;    /* Of a supercharge that is unspent, or 0. */
    bool has_status; /* Fuel and cargo are from Status.json. */

    /* What those journals and the plotted route say of systems. */
    JC_ARRAY(struct jc_report) reports;
};

/* Reads as few of the latest journals as will do. A folder that has none is JC_E_INPUT. Release
 * the pilot even after a failure. */
JC_MUST_USE enum jc_status jc_pilot_read(struct jc_pilot *pilot, const char *dir,
                                         struct jc_error *err);
void jc_pilot_release(struct jc_pilot *pilot);

#endif
