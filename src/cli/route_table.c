#include "cli/route_table.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "cli/print.h"
#include "wire/hop.h"
#include "wire/instructions.h"
#include "wire/json.h"

JC_PRINTF(2) static void add(struct jc_phrase *list, const char *format, ...)
{
    const size_t used = strlen(list->text);
    char item[sizeof list->text];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    snprintf(list->text + used, sizeof list->text - used, "%s%.200s", used > 0 ? "; " : "", item);
}

static void add_instructions(struct jc_phrase *advice, const json_t *hop)
{
    json_t *instructions = jc_wire_instructions(hop);

    for (size_t i = 0; i < json_array_size(instructions); i++)
        add(advice, "%s", jc_shown(json_array_get(instructions, i)).text);
    json_decref(instructions);
}

/* `fuel` is the heading of that column, or NULL for none. */
static void print_hops(FILE *out, const json_t *hops, const char *fuel, int fuel_decimals)
{
    const json_t *end = json_array_get(hops, json_array_size(hops) - 1);
    const int name_width = jc_widest(hops, "name", 6), class_width = jc_widest(hops, "class", 5);

    fprintf(out, "%5s  %-*s  %-*s  %7s  %7s", "#", name_width, "System", class_width, "Class",
            "Jump ly", "To go");
    fprintf(out, "%*s  Then\n", fuel != NULL ? 9 : 0, fuel != NULL ? fuel : "");
    for (size_t i = 0; i < json_array_size(hops); i++) {
        const json_t *hop = json_array_get(hops, i);
        const struct jc_phrase name = jc_text_at(hop, "name");
        struct jc_phrase advice = {""};
        char jump[32] = "";

        if (json_is_integer(json_object_get(hop, "stop")))
            add(&advice, "stop %.0f", jc_number_at(hop, "stop") + 1);
        add_instructions(&advice, hop);
        if (jc_string_at(hop, "warning")[0] != '\0')
            add(&advice, "this star is unconfirmed");
        if (i > 0)
            snprintf(jump, sizeof jump, "%.1f", jc_number_at(hop, "distance_ly"));
        fprintf(out, "%5zu  %-*s  %-*s  %7s  %7s", i, name_width + jc_extra_bytes(name.text),
                name.text, class_width, jc_text_at(hop, "class").text, jump,
                jc_grouped((uint64_t)llround(jc_hops_apart_ly(hop, end))).text);
        if (fuel != NULL)
            fprintf(out, "%9.*f", fuel_decimals,
                    jc_number_at(hop, "fuel") + jc_number_at(hop, "tritium_stored"));
        fprintf(out, "%s%s\n", advice.text[0] != '\0' ? "  " : "", advice.text);
    }
}

static void print_legs(FILE *out, const json_t *legs)
{
    const int name_width = jc_widest(legs, "to", 2);

    fprintf(out, "\n%5s  %-*s  %5s  %7s  Time\n", "Leg", name_width, "To", "Jumps", "Ly");
    for (size_t i = 0; i < json_array_size(legs); i++) {
        const json_t *leg = json_array_get(legs, i);
        const struct jc_phrase name = jc_text_at(leg, "to");

        fprintf(out, "%5zu  %-*s  %5s  %7s  %s\n", i + 1, name_width + jc_extra_bytes(name.text),
                name.text, jc_count_at(leg, "jumps").text,
                jc_grouped((uint64_t)llround(jc_number_at(leg, "distance_ly"))).text,
                jc_lasting(jc_number_at(leg, "seconds")).text);
    }
}

static void print_summary(FILE *out, const json_t *route, bool burns)
{
    const json_t *hops = json_object_get(route, "hops");
    const bool is_carriers = jc_route_is_carriers(route);
    unsigned charges = 0;

    for (size_t i = 0; i < json_array_size(hops); i++)
        charges += jc_hop_supercharges(json_array_get(hops, i));

    fprintf(out, "\n%s to %s", jc_text_at(json_array_get(hops, 0), "name").text,
            jc_text_at(json_array_get(hops, json_array_size(hops) - 1), "name").text);
    fprintf(out, ": %s", jc_counted_at(route, "jumps", "jump").text);
    if (charges > 0)
        fprintf(out, ", %s", jc_counted(charges, "supercharge").text);
    if (is_carriers)
        fprintf(out, ", %s t of tritium",
                jc_grouped((uint64_t)llround(jc_number_at(route, "fuel_used"))).text);
    else if (burns)
        fprintf(out, ", %s", jc_counted_at(route, "refuels", "refuel").text);
    fprintf(out, ", %s ly, about %s.\n",
            jc_grouped((uint64_t)llround(jc_number_at(route, "distance_ly"))).text,
            jc_lasting(jc_number_at(route, "seconds")).text);
    if (jc_true_at(route, "partial"))
        return;
    if (jc_true_at(route, "optimal"))
        fputs("No route has fewer jumps.", out);
    else
        fprintf(out, "No route has fewer than %s.", jc_count_at(route, "lower_bound").text);
    fprintf(out, " Plotted in %.*f ms.\n", jc_number_at(route, "plan_ms") < 10,
            jc_number_at(route, "plan_ms"));
}

void jc_print_route(FILE *out, const json_t *route)
{
    const bool burns = jc_number_at(json_object_get(route, "ship"), "tank") > 0;
    const json_t *hops = json_object_get(route, "hops");

    if (jc_route_is_carriers(route))
        print_hops(out, hops, "Tritium", 0);
    else
        print_hops(out, hops, burns ? "Fuel t" : NULL, 1);
    if (json_array_size(json_object_get(route, "legs")) > 1)
        print_legs(out, json_object_get(route, "legs"));
    print_summary(out, route, burns);
    jc_print_route_warnings(out, route);
}

void jc_print_route_warnings(FILE *out, const json_t *route)
{
    const json_t *warnings = json_object_get(route, "warnings");

    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(out, "Warning: %s\n", jc_shown(json_array_get(warnings, i)).text);
}
