#include "galaxy/procedural.h"

#include "base/text.h"
#include "galaxy/regions.h"
#include "galaxy/sector_name.h"

enum { DISC_CENTRE_Z_LY = 25900 };

bool jc_id64_is_in_disc(uint64_t id64)
{
    const struct jc_point at = jc_id64_centre(id64);

    return !jc_id64_is_stand_in(id64) && fabs(jc_ly(at.y)) <= JC_DISC_HALF_HEIGHT_LY &&
           hypot(jc_ly(at.x), jc_ly(at.z) - DISC_CENTRE_Z_LY) <= JC_DISC_RADIUS_LY;
}

static struct jc_box bounds_of(const struct jc_region_sphere *sphere)
{
    const struct jc_point c = sphere->centre;
    const int32_t r = sphere->radius_ly * JC_UNITS_PER_LY;

    return (struct jc_box){{c.x - r, c.y - r, c.z - r}, {c.x + r, c.y + r, c.z + r}};
}

/* Sets the stem and the origin for that mass code, and the box around the hand-made sector. */
static bool find_region(const char *stem, size_t length, unsigned mass_code, struct jc_name *name,
                        struct jc_box *bounds)
{
    const char *found = NULL;

    for (const struct jc_region_sphere *sphere = JC_REGION_SPHERES;
         sphere < JC_REGION_SPHERES + JC_REGION_SPHERE_COUNT; sphere++) {
        if (jc_text_compare_folded(sphere->name, strlen(sphere->name), stem, length) == 0) {
            *bounds = found != NULL ? jc_box_join(*bounds, bounds_of(sphere)) : bounds_of(sphere);
            found = sphere->name;
        }
    }
    if (found == NULL)
        return false;

    const struct jc_boxel corner = jc_boxel_at(bounds->low, mass_code);
    *name = (struct jc_name){.origin = {(int16_t)corner.x, (int16_t)corner.y, (int16_t)corner.z},
                             .form = JC_NAME_REGION,
                             .length = (uint8_t)length};
    memcpy(name->text, found, length);
    return true;
}

static void name_after_sector(struct jc_boxel sector, struct jc_name *name)
{
    *name = (struct jc_name){.form = JC_NAME_SECTOR};
    name->length = (uint8_t)jc_sector_spell(sector, name->text);
}

bool jc_name_decode(const char *text, size_t length, struct jc_name *name, uint64_t *id64)
{
    struct jc_suffix suffix;
    struct jc_boxel sector;
    struct jc_box bounds;

    if (!jc_suffix_parse(text, length, &suffix))
        return false;
    if (!find_region(text, suffix.stem_length, suffix.mass_code, name, &bounds)) {
        if (!jc_sector_parse(text, suffix.stem_length, &sector))
            return false;
        name_after_sector(sector, name);
        bounds = jc_boxel_box(sector);
    }

    struct jc_boxel boxel = jc_boxel_at(bounds.low, suffix.mass_code);
    boxel.x += (int32_t)(suffix.boxel_number & 127);
    boxel.y += (int32_t)(suffix.boxel_number >> 7 & 127);
    boxel.z += (int32_t)(suffix.boxel_number >> 14);
    *id64 = jc_id64_make(boxel, suffix.serial);
    return jc_boxel_has_address(boxel, suffix.serial) &&
           jc_box_meets(jc_boxel_box(boxel), bounds) && jc_id64_is_in_disc(*id64);
}

bool jc_name_encode(uint64_t id64, struct jc_name *name)
{
    const struct jc_point centre = jc_id64_centre(id64);
    struct jc_box bounds;

    if (!jc_id64_is_in_disc(id64))
        return false;
    for (const struct jc_region_sphere *sphere = JC_REGION_SPHERES;
         sphere < JC_REGION_SPHERES + JC_REGION_SPHERE_COUNT; sphere++)
        if (jc_distance_sq(centre, sphere->centre) <= jc_radius_sq(sphere->radius_ly))
            return find_region(sphere->name, strlen(sphere->name), jc_id64_mass_code(id64), name,
                               &bounds);
    name_after_sector(jc_boxel_at(centre, JC_SECTOR_MASS_CODE), name);
    return true;
}
