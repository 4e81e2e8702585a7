#include "galaxy/system.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the formats are little-endian");

/* It comes after the id64. The distances that are present follow, and then any doubts, 32 bits
 * each. */
struct packed_star {
    uint16_t x, y, z; /* From the boxel's corner. */
    uint16_t day, flags;
    uint8_t star_class;
    uint8_t companions; /* A bit for each kind, and one for doubts. */
};

enum { HAS_DOUBTS = 1 << JC_COMPANIONS };

_Static_assert(sizeof(struct packed_star) == 12, "the log's layout");

void jc_companions_add(uint32_t nearest_ls[JC_COMPANIONS], unsigned star_class, double distance_ls)
{
    const enum jc_companion kind = jc_companion_kind(star_class);

    if (kind == JC_COMPANIONS || !(distance_ls >= 0 && distance_ls <= JC_COMPANION_MAX_LS))
        return;
    const uint32_t ls = (uint32_t)fmax(1, ceil(distance_ls));
    if (nearest_ls[kind] == 0 || ls < nearest_ls[kind])
        nearest_ls[kind] = ls;
}

bool jc_star_equal(const struct jc_star *a, const struct jc_star *b)
{
    return a->id64 == b->id64 && jc_point_equal(a->at, b->at) && a->day == b->day &&
           a->flags == b->flags && a->doubts == b->doubts && a->star_class == b->star_class &&
           memcmp(a->companion_ls, b->companion_ls, sizeof a->companion_ls) == 0;
}

bool jc_system_equal(const struct jc_system *a, const struct jc_system *b)
{
    bool equal = jc_star_equal(&a->star, &b->star) && jc_name_equal(&a->name, &b->name);

    for (unsigned doubt = 0; equal && doubt < JC_CLAIMS && a->star.doubts >> doubt != 0; doubt++)
        equal = !jc_star_doubts(&a->star, doubt, 0) || a->claims[doubt].ls == b->claims[doubt].ls;
    return equal;
}

void jc_system_copy_doubts(struct jc_system *to, const struct jc_system *from, unsigned doubts)
{
    const unsigned copied = from->star.doubts & doubts;

    to->star.doubts = (uint16_t)((to->star.doubts & ~doubts) | copied);
    for (unsigned doubt = 0; doubt < JC_CLAIMS && copied >> doubt != 0; doubt++)
        if (copied >> doubt & 1)
            to->claims[doubt] = from->claims[doubt];
}

bool jc_system_has_name(const struct jc_system *system, const char *text)
{
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, system->star.id64, name);
    return strcmp(name, text) == 0;
}

size_t jc_star_pack(const struct jc_star *star, uint8_t *bytes)
{
    const struct jc_point corner = jc_id64_box(star->id64).low;
    struct packed_star packed = {
        .x = (uint16_t)(star->at.x - corner.x),
        .y = (uint16_t)(star->at.y - corner.y),
        .z = (uint16_t)(star->at.z - corner.z),
        .day = star->day,
        .flags = star->flags,
        .star_class = star->star_class,
    };
    uint8_t *out = bytes + sizeof star->id64 + sizeof packed;

    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if (star->companion_ls[kind] != 0) {
            packed.companions |= (uint8_t)(1u << kind);
            out = mempcpy(out, &star->companion_ls[kind], sizeof(uint32_t));
        }
    }
    if (star->doubts != 0) {
        packed.companions |= HAS_DOUBTS;
        out = mempcpy(out, &(uint32_t){star->doubts}, sizeof(uint32_t));
    }
    memcpy(bytes, &star->id64, sizeof star->id64);
    memcpy(bytes + sizeof star->id64, &packed, sizeof packed);
    return (size_t)(out - bytes);
}

static size_t unpack_rest(uint64_t id64, const uint8_t *bytes, size_t size, struct jc_star *star)
{
    struct packed_star packed;
    size_t used = sizeof packed;

    if (size < used)
        return 0;
    memcpy(&packed, bytes, sizeof packed);

    const struct jc_box box = jc_id64_box(id64);
    *star = (struct jc_star){
        .id64 = id64,
        .at = {box.low.x + packed.x, box.low.y + packed.y, box.low.z + packed.z},
        .day = packed.day,
        .flags = packed.flags,
        .star_class = packed.star_class,
    };
    for (unsigned kind = 0; kind < JC_COMPANIONS; kind++) {
        if ((packed.companions >> kind & 1) == 0)
            continue;
        if (size < used + sizeof(uint32_t))
            return 0;
        memcpy(&star->companion_ls[kind], bytes + used, sizeof(uint32_t));
        used += sizeof(uint32_t);
    }
    if (packed.companions & HAS_DOUBTS) {
        if (size < used + sizeof(uint32_t))
            return 0;
        memcpy(&star->doubts, bytes + used, sizeof star->doubts);
        used += sizeof(uint32_t);
    }
    return star->star_class < JC_CLASS_COUNT && jc_box_holds(box, star->at) ? used : 0;
}

size_t jc_star_unpack(const uint8_t *bytes, size_t size, struct jc_star *star)
{
    uint64_t id64;

    if (size < sizeof id64)
        return 0;
    memcpy(&id64, bytes, sizeof id64);
    const size_t used = unpack_rest(id64, bytes + sizeof id64, size - sizeof id64, star);
    return used != 0 ? sizeof id64 + used : 0;
}

size_t jc_system_pack_tail(const struct jc_system *system, uint8_t *bytes)
{
    uint8_t *out = bytes + jc_name_copy(bytes, &system->name);

    for (unsigned doubt = 0; doubt < JC_CLAIMS && system->star.doubts >> doubt != 0; doubt++)
        if (jc_star_doubts(&system->star, doubt, 0))
            out = mempcpy(out, &system->claims[doubt], sizeof *system->claims);
    return (size_t)(out - bytes);
}

size_t jc_system_pack(const struct jc_system *system, uint8_t *bytes)
{
    const size_t star_size = jc_star_pack(&system->star, bytes);

    return star_size + jc_system_pack_tail(system, bytes + star_size);
}

size_t jc_system_unpack_tail(const uint8_t *bytes, size_t size, struct jc_system *system)
{
    size_t used = jc_name_unpack(bytes, size, &system->name);

    for (unsigned doubt = 0; doubt < JC_CLAIMS && system->star.doubts >> doubt != 0; doubt++) {
        if (!jc_star_doubts(&system->star, doubt, 0))
            continue;
        if (used == 0 || size - used < sizeof *system->claims)
            return 0;
        memcpy(&system->claims[doubt], bytes + used, sizeof *system->claims);
        used += sizeof *system->claims;
    }
    return used;
}

static size_t unpack_tail_after(size_t star_size, const uint8_t *bytes, size_t size,
                                struct jc_system *system)
{
    const size_t tail_size =
        star_size != 0 ? jc_system_unpack_tail(bytes + star_size, size - star_size, system) : 0;

    return tail_size != 0 ? star_size + tail_size : 0;
}

size_t jc_system_unpack(const uint8_t *bytes, size_t size, struct jc_system *system)
{
    return unpack_tail_after(jc_star_unpack(bytes, size, &system->star), bytes, size, system);
}

size_t jc_system_unpack_rest(uint64_t id64, const uint8_t *bytes, size_t size,
                             struct jc_system *system)
{
    return unpack_tail_after(unpack_rest(id64, bytes, size, &system->star), bytes, size, system);
}
