/* Compares the fuel model with recorded jumps, and fails unless 95% are within 1%.
 *
 *     build/bench/fuel-model < jumps.tsv
 *
 * After a header, each line has the columns below, separated by tabs. */
#include <stdio.h>
#include <stdlib.h>

#include "ship/ship.h"

enum { DRY, MAX_FUEL, POWER, BOOSTER, MAX_RANGE, CARGO, FUEL, BOOST, DISTANCE, USED, COLUMNS };

static bool read_row(char *text, double row[COLUMNS])
{
    for (unsigned i = 0; i < COLUMNS; i++) {
        const char *start = text;

        row[i] = strtod(start, &text);
        if (text == start)
            return false;
    }
    return true;
}

static double relative_error(const double row[COLUMNS])
{
    const struct jc_ship ship = {
        .dry_mass = row[DRY],
        .tank = row[FUEL],
        .max_fuel_per_jump = row[MAX_FUEL],
        .fuel_power = row[POWER],
        .booster_ly = row[BOOSTER],
        .max_range = row[MAX_RANGE],
    };
    const double reach = row[BOOST] * jc_ship_range(&ship, row[CARGO] + row[FUEL]);

    return fabs(jc_ship_burn(&ship, row[DISTANCE] / reach) / row[USED] - 1);
}

int main(void)
{
    unsigned jumps = 0, near = 0, very_near = 0;
    double row[COLUMNS];
    char line[1024];

    for (unsigned number = 1; fgets(line, sizeof line, stdin) != NULL; number++) {
        if (number == 1)
            continue;
        if (!read_row(line, row)) {
            fprintf(stderr, "line %u does not have %d numbers\n", number, COLUMNS);
            return 2;
        }
        jumps++;
        near += relative_error(row) <= 0.01;
        very_near += relative_error(row) <= 0.0001;
    }
    printf("%u jumps: %.2f%% within 1%%, %.2f%% within 0.01%%\n", jumps, 100.0 * near / jumps,
           100.0 * very_near / jumps);
    return jumps > 0 && near >= 0.95 * jumps ? 0 : 1;
}
