#include "wire/correction.h"

#include "base/text.h"
#include "wire/fields.h"
#include "wire/system.h"

struct reading {
    uint64_t id64;
    double x, y, z;
    uint32_t companion_ls[JC_COMPANIONS];
    uint8_t star_class;
    bool permit, removed;
};

static enum jc_status read_id64(void *target, const char *path, const json_t *value,
                                struct jc_error *err)
{
    uint64_t *id64 = target;

    *id64 = (uint64_t)json_integer_value(value);
    if ((json_is_string(value) && !jc_text_to_u64(json_string_value(value), id64)) || *id64 == 0 ||
        *id64 > INT64_MAX)
        return jc_fields_refuse(path, "the system's id64", value, err);
    return JC_OK;
}

static enum jc_status read_class(void *target, const char *path, const json_t *value,
                                 struct jc_error *err)
{
    uint8_t *star_class = target;

    if (json_is_string(value))
        *star_class = jc_class_parse(json_string_value(value), json_string_length(value));
    if (*star_class == JC_CLASS_UNKNOWN)
        return jc_fields_refuse(path, "a journal code such as \"K\" or \"DA\", or null", value,
                                err);
    return JC_OK;
}

#define AT(member) offsetof(struct reading, member)
#define COORDINATE(axis) \
    JC_FIELD_NUMBER, AT(axis), -JC_COORDINATE_MAX_LY, .most = JC_COORDINATE_MAX_LY
#define COMPANION(kind) JC_FIELD_WHOLE, AT(companion_ls[kind]), 1, .most = JC_COMPANION_MAX_LS

static const struct jc_field FIELDS[] = {
    {"id64", JC_FIELD_OTHER, AT(id64), .required = true, .read = read_id64},
    {"name", .type = JC_FIELD_OTHER},
    {"x", COORDINATE(x)},
    {"y", COORDINATE(y)},
    {"z", COORDINATE(z)},
    {"class", JC_FIELD_OTHER, AT(star_class), .read = read_class},
    {"companion_ls", COMPANION(JC_COMPANION_SCOOP)},
    {"neutron_ls", COMPANION(JC_COMPANION_NEUTRON)},
    {"dwarf_ls", COMPANION(JC_COMPANION_DWARF)},
    {"permit", JC_FIELD_SWITCH, .offset = AT(permit)},
    {"removed", JC_FIELD_SWITCH, .offset = AT(removed)},
    {0},
};

static const char *const AXES[] = {"x", "y", "z"};

static enum jc_status pin_position(const json_t *object, const struct reading *said,
                                   struct jc_star *star, struct jc_error *err)
{
    const struct jc_box box = jc_id64_box(star->id64);
    size_t given = 0;

    star->at = box.low;
    for (size_t i = 0; i < JC_COUNT(AXES); i++)
        given += jc_fields_get(object, AXES[i]) != NULL;
    if (given == 0)
        return JC_OK;
    if (given < JC_COUNT(AXES))
        return jc_fail(err, JC_E_REQUEST, "give x, y and z together");
    if (!jc_point_from_ly(said->x, said->y, said->z, &star->at) || !jc_box_holds(box, star->at))
        return jc_fail(err, JC_E_REQUEST,
                       "x, y, z: that id64 lies in the cube of %d ly that begins at %g, %g, %g",
                       10 << jc_id64_mass_code(star->id64), jc_ly(box.low.x), jc_ly(box.low.y),
                       jc_ly(box.low.z));
    star->flags |= JC_PINNED_POSITION;
    return JC_OK;
}

enum jc_status jc_wire_read_correction(const json_t *object, struct jc_system *correction,
                                       struct jc_error *err)
{
    const json_t *name = json_object_get(object, "name");
    const size_t name_length = json_string_length(name);
    struct jc_star *star = &correction->star;
    struct reading said = {0};

    if (!json_is_object(object))
        return jc_fail(err, JC_E_REQUEST, "give one JSON object a line");
    JC_TRY(jc_fields_read(FIELDS, "", object, &said, err));
    *correction = (struct jc_system){.star = {.id64 = said.id64, .star_class = said.star_class}};
    memcpy(star->companion_ls, said.companion_ls, sizeof said.companion_ls);
    star->flags = (said.permit ? JC_PERMIT : 0) | (said.removed ? JC_REMOVED : 0);
    JC_TRY(pin_position(object, &said, star, err));

    if (name != NULL && (name_length == 0 || name_length > JC_NAME_MAX))
        return jc_fields_refuse("name", "a text of 1 to 255 bytes", name, err);
    if (name != NULL)
        jc_name_set(&correction->name, json_string_value(name), name_length, said.id64);

    /* A null is a word too: that there is no such star, or that nobody knows the class. */
    for (size_t i = 0; i < JC_FACT_COUNT; i++)
        if (json_object_get(object, JC_FACTS[i].name) != NULL)
            star->flags |= JC_FACTS[i].pin;
    if (!jc_star_is_corrected(star))
        return jc_fail(err, JC_E_REQUEST, "give a field to pin, such as class, beside the id64");
    return JC_OK;
}

json_t *jc_wire_correction(const struct jc_system *system)
{
    const unsigned flags = system->star.flags;
    json_t *object = jc_wire_system(system);

    json_object_del(object, "scoopable");
    json_object_del(object, "updated");
    for (enum jc_fact_list list = 0; list < JC_FACT_LISTS; list++)
        json_object_del(object, JC_FACT_LIST_NAMES[list]);
    for (size_t i = 0; i < JC_COUNT(AXES) && (flags & JC_PINNED_POSITION) == 0; i++)
        json_object_del(object, AXES[i]);

    /* A reply's `permit` tells of locked regions too, which no correction opens. */
    bool whole = json_object_set_new(object, "permit", json_boolean(flags & JC_PERMIT)) == 0;
    for (size_t i = 0; i < JC_FACT_COUNT; i++)
        if ((flags & JC_FACTS[i].pin) == 0)
            json_object_del(object, JC_FACTS[i].name);
    if (flags & JC_REMOVED)
        whole &= json_object_set_new(object, "removed", json_true()) == 0;
    if (whole)
        return object;
    json_decref(object);
    return NULL;
}
