#include "edsm/record.h"

#include "galaxy/permit.h"
#include "wire/json.h"

#define PART(name, member)                                                 \
    {                                                                      \
        name, offsetof(struct jc_edsm_parts, member), .type = JC_FORM_FLAG \
    }

enum jc_status jc_edsm_parts_read(const json_t *form, struct jc_edsm_parts *parts,
                                  struct jc_error *err)
{
    static const struct jc_form_field FIELDS[] = {
        PART("showId", id),
        PART("showCoordinates", coordinates),
        PART("showPermit", permit),
        PART("showInformation", information),
        PART("showPrimaryStar", primary_star),
        {0},
    };

    return jc_form_read(form, FIELDS, parts, err);
}

/* EDSM's own numbers are in no feed, but typed clients refuse a record without one. */
static json_t *ids_of(const struct jc_star *star)
{
    const json_int_t id64 = (json_int_t)star->id64;

    return json_pack("{sI so}", "id", id64, "id64",
                     jc_id64_is_stand_in(star->id64) ? json_null() : json_integer(id64));
}

static json_t *position_of(const struct jc_star *star)
{
    return json_pack("{s{sf sf sf} sb}", "coords", "x", jc_ly(star->at.x), "y", jc_ly(star->at.y),
                     "z", jc_ly(star->at.z), "coordsLocked",
                     !jc_star_is_weak(star, JC_FACT_POSITION));
}

/* A star's own name is not stored, so it goes by its system's. */
static json_t *primary_star_of(const struct jc_star *star, const char *name)
{
    if (star->star_class == JC_CLASS_UNKNOWN)
        return json_null();
    return json_pack("{ss ss sb}", "type", jc_class_name(star->star_class), "name", name,
                     "isScoopable", jc_class_is_scoopable(star->star_class));
}

json_t *jc_edsm_record(const struct jc_system *system, const struct jc_edsm_parts *parts)
{
    const struct jc_star *star = &system->star;
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, star->id64, name);
    json_t *record = json_pack("{ss}", "name", name);
    if (parts->id != 0)
        record = jc_wire_join(record, ids_of(star));
    if (parts->coordinates != 0)
        record = jc_wire_join(record, position_of(star));
    if (parts->permit != 0)
        record = jc_wire_join(record, json_pack("{sb}", "requirePermit", jc_permit_needed(star)));
    if (parts->information != 0)
        record = jc_wire_join(record, json_pack("{s{}}", "information"));
    if (parts->primary_star != 0)
        record =
            jc_wire_join(record, json_pack("{so}", "primaryStar", primary_star_of(star, name)));
    return record;
}
