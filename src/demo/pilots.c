#include "demo/pilots.h"

#include "base/random.h"
#include "galaxy/id64.h"

enum { PILOTS = 12, JUMPS_A_TRIP = 400, MASS_CODE = 3, SCATTER_LY = 300 };

/* Above those of the twin galaxy's own systems. */
enum { FIRST_SERIAL = 1 << 19 };

/* Each pilot sets out from Sol for one of these. */
static const struct jc_twin_place GOALS[] = {
    {-9530, -910, 19808}, {25, -21, 25900}, {-1111, -134, 65270}};

static const char *const CLASSES[] = {"M", "K", "M", "F", "G", "M", "K", "A", "T", "L", "N"};

static double along(double goal_ly, double share, uint64_t *rng)
{
    return round(goal_ly * share + SCATTER_LY * (jc_random_unit(rng) - 0.5));
}

enum jc_status jc_demo_pilots_discover(const struct jc_demo_relay *relay, uint32_t number,
                                       struct jc_twin_place place, const char *star_class,
                                       struct jc_error *err)
{
    struct jc_point at = {0};

    jc_point_from_ly(place.x, place.y, place.z, &at);
    const uint64_t id64 =
        jc_id64_make(jc_boxel_at(at, MASS_CODE), FIRST_SERIAL + number % FIRST_SERIAL);
    json_t *system = json_pack("{so sI sf sf sf}", "name", json_sprintf("Uncharted %u", number + 1),
                               "id64", (json_int_t)id64, "x", place.x, "y", place.y, "z", place.z);
    const enum jc_status status = jc_demo_relay_report_scan(relay, system, star_class, err);
    json_decref(system);
    return status;
}

enum jc_status jc_demo_pilots_jump(const struct jc_demo_relay *relay, uint32_t number,
                                   struct jc_error *err)
{
    const uint32_t pilot = number % PILOTS, jump = number / PILOTS + pilot * JUMPS_A_TRIP / PILOTS;
    const struct jc_twin_place goal = GOALS[pilot % JC_COUNT(GOALS)];
    const double share = (double)(jump % JUMPS_A_TRIP) / JUMPS_A_TRIP;
    uint64_t rng = jc_mix(number);
    const double x = along(goal.x, share, &rng), y = along(goal.y, share, &rng);
    const double z = along(goal.z, share, &rng);

    return jc_demo_pilots_discover(relay, number, (struct jc_twin_place){x, y, z},
                                   CLASSES[jc_random_below(&rng, JC_COUNT(CLASSES))], err);
}
