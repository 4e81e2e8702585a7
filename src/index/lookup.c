#include "index/lookup.h"

#include "index/place_page.h"
#include "index/star_page.h"
#include "index/walk.h"

enum jc_status jc_generation_get(const struct jc_generation *generation, uint64_t id64,
                                 struct jc_system *system, bool *found, struct jc_error *err)
{
    struct jc_box box = jc_id64_box(id64);
    enum jc_status status = JC_OK;
    struct jc_walk walk;
    struct jc_run run;
    uint32_t slot;

    *found = false;
    if (generation->pack_count == 0)
        return JC_OK;
    if (jc_has_place(id64)) {
        struct jc_place place = {.id64 = id64};
        struct jc_table_reader reader;

        JC_TRY(jc_table_read_from(&reader, &generation->tables[JC_TABLE_PLACES], &place, err));
        if (!reader.has_item)
            return JC_OK;
        memcpy(&place, &reader.item, sizeof place);
        box = jc_box_overlap(box, jc_box_of(place.at));
    }

    jc_walk_init(&walk, box);
    jc_walk_enter(&walk, &generation->tables[JC_TABLE_SYSTEMS]);
    while (!*found && jc_walk_next(&walk, &run, &status, err))
        *found = jc_run_find(&run, box, id64, &slot);
    if (*found)
        jc_run_system(&run, slot, system);
    return status;
}
