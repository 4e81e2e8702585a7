#include "wire/route_csv.h"

#include <csv.h>
#include <string.h>

#include "base/text.h"
#include "galaxy/name.h"
#include "wire/hop.h"
#include "wire/json.h"

/* No name in the game begins like a formula, but anyone can report one that does. */
static void write_name(FILE *out, const json_t *hop)
{
    char name[JC_NAME_BUFFER], text[2 * sizeof name];

    snprintf(name, sizeof name, "%s", jc_string_at(hop, "name"));
    jc_text_for_spreadsheet(name, text);
    csv_fwrite(out, text, strlen(text));
}

static void write_number(FILE *out, double number)
{
    fprintf(out, ",\"%.15g\"", number);
}

static void write_flag(FILE *out, bool flag)
{
    fputs(flag ? ",\"Yes\"" : ",\"No\"", out);
}

void jc_wire_route_csv(FILE *out, const json_t *route)
{
    const json_t *hops = json_object_get(route, "hops");
    const json_t *end = json_array_get(hops, json_array_size(hops) - 1);
    const bool is_carriers = jc_route_is_carriers(route);

    fputs("\"System Name\",\"Distance\",\"Distance Remaining\",", out);
    fputs(is_carriers ? "\"Tritium in tank\",\"Tritium in market\",\"Fuel Used\",\"Icy Ring\","
                        "\"Pristine\",\"Restock Tritium\"\n"
                      : "\"Fuel Left\",\"Fuel Used\",\"Refuel\",\"Neutron Star\"\n",
          out);
    for (size_t i = 0; i < json_array_size(hops); i++) {
        const json_t *hop = json_array_get(hops, i);

        write_name(out, hop);
        write_number(out, jc_number_at(hop, "distance_ly"));
        write_number(out, jc_hops_apart_ly(hop, end));
        write_number(out, jc_number_at(hop, "fuel"));
        if (is_carriers)
            write_number(out, jc_number_at(hop, "tritium_stored"));
        write_number(out, jc_number_at(hop, "fuel_used"));
        if (is_carriers)
            fputs(",\"No\",\"No\"", out); /* Nothing is known of rings. */
        write_flag(out, jc_true_at(hop, "refuel"));
        if (!is_carriers)
            write_flag(out, jc_hop_supercharges(hop));
        fputc('\n', out);
    }
}
