#include "view/locate.h"

#include "galaxy/procedural.h"
#include "index/star_page.h"
#include "view/hints.h"
#include "view/near.h"
#include "view/scan.h"

enum { NEIGHBOURS_ASKED = 32, SECTOR_DIAGONAL_LY = 2218 };

/* A suffix in a hand-made sector can happen to fit the generated one around it too. */
static bool names_sector(const struct jc_name *name)
{
    return name->form == JC_NAME_SECTOR && !jc_stem_is_hand_made(name->text, name->length);
}

/* A hint outlives its systems. */
static enum jc_status confirm(const struct jc_view *view, const struct jc_hint *hint,
                              bool *confirmed, struct jc_error *err)
{
    const struct jc_box box = jc_hint_box(hint);
    uint8_t slots[JC_RUN_MAX];
    uint64_t ids[JC_RUN_MAX];
    struct jc_system system;
    struct jc_scan scan;

    *confirmed = false;
    jc_scan_start(&scan, view, JC_TABLE_SYSTEMS, box, err);
    while (!*confirmed && jc_scan_next(&scan)) {
        const uint32_t count = jc_run_select_named(&scan.run, box, &hint->name, slots, ids);

        for (uint32_t i = 0; i < count && !*confirmed; i++) {
            jc_run_system(&scan.run, slots[i], &system);
            *confirmed = jc_hint_leads_to(hint, &system);
        }
    }
    return scan.status;
}

/* The address that the suffix means among the hint's systems. */
static bool address_by_hint(const struct jc_hint *hint, const struct jc_suffix *suffix,
                            uint64_t *id64)
{
    struct jc_boxel boxel;

    if ((hint->name.form != JC_NAME_REGION && !names_sector(&hint->name)) ||
        !jc_hint_boxel(hint, suffix->mass_code, suffix->boxel_number, &boxel))
        return false;
    *id64 = jc_id64_make(boxel, suffix->serial);
    return jc_boxel_has_address(boxel, suffix->serial) &&
           jc_box_meets(jc_boxel_box(boxel), jc_hint_box(hint));
}

/* The scheme stands if any system bears it out, so that one stray report moves no sector. */
enum jc_status jc_view_locate_name(const struct jc_view *view, const char *text,
                                   struct jc_location *location, struct jc_error *err)
{
    const size_t length = strlen(text);
    struct jc_location scheme = {0};
    struct jc_suffix suffix;
    struct jc_hints hints;

    *location = scheme;
    if (length > JC_NAME_MAX || !jc_suffix_parse(text, length, &suffix))
        return JC_OK;
    scheme.found = jc_name_decode(text, length, &scheme.name, &scheme.id64);
    *location = scheme;

    const bool is_region = scheme.found && scheme.name.form == JC_NAME_REGION;
    jc_hints_start(&hints, view, text, suffix.stem_length, true, err);
    while (jc_hints_next(&hints)) {
        uint64_t id64 = scheme.id64;
        bool confirmed;

        if (is_region ? hints.hint.name.form != JC_NAME_REGION
                      : !address_by_hint(&hints.hint, &suffix, &id64))
            continue;
        JC_TRY(confirm(view, &hints.hint, &confirmed, err));
        if (confirmed && scheme.found && id64 == scheme.id64) {
            *location = (struct jc_location){true, true, id64, scheme.name};
            break;
        }
        if (confirmed && !location->stem_is_known)
            *location = (struct jc_location){true, true, id64, hints.hint.name};
    }
    return hints.status;
}

enum jc_status jc_view_locate_id64(const struct jc_view *view, uint64_t id64,
                                   struct jc_location *location, struct jc_error *err)
{
    const struct jc_near_query query = {jc_id64_centre(id64), SECTOR_DIAGONAL_LY, JC_ANY_CLASS,
                                        NEIGHBOURS_ASKED};
    const struct jc_box sector = jc_boxel_box(jc_boxel_at(query.centre, JC_SECTOR_MASS_CODE));
    struct jc_system neighbours[NEIGHBOURS_ASKED];
    const struct jc_name *own = NULL;
    size_t count;

    *location = (struct jc_location){.id64 = id64};
    location->found = jc_name_encode(id64, &location->name);
    if (!location->found || location->name.form == JC_NAME_REGION)
        return JC_OK;
    JC_TRY(jc_view_near(view, &query, neighbours, &count, err));
    for (const struct jc_system *other = neighbours; other < neighbours + count; other++) {
        if (!names_sector(&other->name) || !jc_box_holds(sector, other->star.at))
            continue;
        if (jc_name_equal(&other->name, &location->name))
            return JC_OK;
        if (own == NULL)
            own = &other->name;
    }
    if (own != NULL)
        location->name = *own;
    return JC_OK;
}
