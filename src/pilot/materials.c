#include "pilot/materials.h"

#include <math.h>
#include <strings.h>

/* Above the game's own limit for any material. */
enum { MOST_HELD = 1000 };

enum { BASIC = 1 << 0, STANDARD = 1 << 1, PREMIUM = 1 << 2 };

/* Each recipe takes one of each of its materials. */
static const struct {
    const char *name;
    unsigned recipes;
} MATERIALS[JC_INJECTION_MATERIALS] = {
    {"carbon", BASIC | STANDARD | PREMIUM},
    {"germanium", BASIC | STANDARD | PREMIUM},
    {"vanadium", BASIC | STANDARD},
    {"niobium", STANDARD | PREMIUM},
    {"cadmium", STANDARD},
    {"arsenic", PREMIUM},
    {"yttrium", PREMIUM},
    {"polonium", PREMIUM},
};

/* Where an event keeps the materials that it gives or takes. With no member, it is one itself. */
static const struct {
    const char *event, *member;
    int sign;
} CHANGES[] = {
    {"Materials", "Raw", +1},
    {"MaterialCollected", NULL, +1},
    {"MissionCompleted", "MaterialsReward", +1},
    {"MaterialTrade", "Received", +1},
    {"MaterialTrade", "Paid", -1},
    {"MaterialDiscarded", NULL, -1},
    {"EngineerContribution", NULL, -1},
    {"ScientificResearch", NULL, -1},
    {"Synthesis", "Materials", -1},
    {"TechnologyBroker", "Materials", -1},
    {"EngineerCraft", "Ingredients", -1},
};

/* The events have two ways to spell each of its members. */
static void change(struct jc_materials *materials, const json_t *item, int sign)
{
    const char *name = jc_string_at(item, json_object_get(item, "Material") ? "Material" : "Name");
    const double count = jc_number_at(item, "Count") + jc_number_at(item, "Quantity");

    for (size_t i = 0; i < JC_COUNT(MATERIALS); i++)
        if (strcasecmp(name, MATERIALS[i].name) == 0)
            materials->counts[i] =
                (unsigned)fmin(MOST_HELD, fmax(0, materials->counts[i] + sign * count));
}

void jc_materials_note(struct jc_materials *materials, const struct jc_pilot_event *event)
{
    if (jc_event_is(event, "Materials"))
        *materials = (struct jc_materials){.are_known = true};
    for (size_t i = 0; i < JC_COUNT(CHANGES); i++) {
        if (!jc_event_is(event, CHANGES[i].event))
            continue;

        const char *member = CHANGES[i].member;
        const json_t *items = member ? json_object_get(event->members, member) : event->members;

        change(materials, items, CHANGES[i].sign);
        for (size_t item = 0; item < json_array_size(items); item++)
            change(materials, json_array_get(items, item), CHANGES[i].sign);
    }
}

static unsigned make_all(struct jc_materials *materials, unsigned recipe)
{
    unsigned made = MOST_HELD;

    for (size_t i = 0; i < JC_COUNT(MATERIALS); i++)
        if (MATERIALS[i].recipes & recipe)
            made = JC_MIN(made, materials->counts[i]);
    for (size_t i = 0; i < JC_COUNT(MATERIALS); i++)
        if (MATERIALS[i].recipes & recipe)
            materials->counts[i] -= made;
    return made;
}

struct jc_injection_stock jc_materials_stock(const struct jc_materials *materials)
{
    struct jc_materials left = *materials;
    struct jc_injection_stock stock;

    stock.premium = make_all(&left, PREMIUM);
    stock.standard = make_all(&left, STANDARD);
    stock.basic = make_all(&left, BASIC);
    return stock;
}
