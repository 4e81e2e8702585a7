#include "wire/ship.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/request.h"
#include "ship/modules.h"

static enum jc_status run_ship(const struct jc_args *args, json_t **reply, struct jc_error *err)
{
    if (args->operand_count > 0)
        return jc_request_ship(args->operands[0], reply, err);
    *reply = jc_wire_presets();
    return JC_OK;
}

static void print_figures(const struct jc_named_ship *named)
{
    const struct jc_ship *ship = &named->figures;
    const double full_ly = jc_ship_range(ship, 0, ship->tank);

    if (named->name[0] != '\0')
        printf("%s\n", named->name);
    printf("  range        %.2f ly at most, %.2f ly on a full tank\n", ship->max_range, full_ly);
    printf("  neutron      x%g, to %.1f ly on a full tank\n", ship->neutron_boost,
           ship->neutron_boost * full_ly);
    printf("  white dwarf  x%g, to %.1f ly\n", ship->dwarf_boost, ship->dwarf_boost * full_ly);
    printf("  dry mass     %.1f t\n", ship->dry_mass);
    printf("  tank         %g t, for %.0f of the longest jumps\n", ship->tank,
           floor(ship->tank / ship->max_fuel_per_jump));
    printf("  drive        at most %.4g t a jump, with an exponent of %g\n",
           ship->max_fuel_per_jump, ship->fuel_power);
    if (ship->booster_ly > 0)
        printf("  booster      %g ly\n", ship->booster_ly);
    else
        puts("  booster      none");
    if (ship->scoop_rate > 0)
        printf("  scoop        %.4g t/s, which fills the tank in %s\n", ship->scoop_rate,
               jc_lasting(ship->tank / ship->scoop_rate).text);
    else
        puts("  scoop        none");
}

static void print_ship(const struct jc_args *args, const json_t *reply)
{
    struct jc_named_ship ship;
    struct jc_error err;

    for (size_t i = 0; args->operand_count == 0 && i < JC_PRESET_COUNT; i++)
        printf("%-10s %6.2f ly  %s\n", JC_PRESETS[i].name, JC_PRESETS[i].ship.max_range,
               JC_PRESETS[i].description);
    if (args->operand_count > 0 && jc_wire_ship_read("ship", reply, &ship, &err) == JC_OK)
        print_figures(&ship);
}

const struct jc_command JC_COMMAND_SHIP = {
    .name = "ship",
    .operands = "[FILE|PRESET]",
    .summary = "Show what is understood of a ship, or list the presets.\n"
               "FILE is a journal, a Loadout, SLEF, a Coriolis export, or what --json prints.",
    .most_operands = 1,
    .run = run_ship,
    .print = print_ship,
};
