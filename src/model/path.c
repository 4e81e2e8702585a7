#include "model/path.h"

#include <stdlib.h>

bool jc_path_fly(const struct jc_rules *rules, const struct jc_path *path, struct jc_flight *flight)
{
    *flight = jc_flight_start(rules);
    for (size_t i = 0; i + 1 < path->count; i++) {
        const struct jc_step *step = &path->items[i];

        if (step->refuel)
            jc_flight_refuel(rules, flight, &step->site);
        if (!jc_flight_jump(rules, flight, &step->site, step->boost, &step[1].site))
            return false;
    }
    return true;
}

void jc_path_release(struct jc_path *path)
{
    free(path->items);
    *path = (struct jc_path){0};
}
