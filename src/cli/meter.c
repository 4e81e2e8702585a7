#include "cli/meter.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"
#include "cli/print.h"

#define REDRAW_S 0.2
#define WIPE "\r\033[K"

enum { STAGE_WIDTH = 30 };

static void draw(struct jc_meter *meter, const char *stage, uint64_t done, uint64_t total,
                 const char *unit)
{
    const double now_s = jc_monotonic_s();
    char label[STAGE_WIDTH + 1];

    if (stage != meter->stage) {
        meter->stage = stage;
        meter->started_s = now_s;
    }
    if (now_s - JC_MAX(meter->drawn_s, meter->started_s) < REDRAW_S || done == 0 ||
        !isatty(STDERR_FILENO))
        return;
    meter->drawn_s = now_s;

    const double rate = (double)done / (now_s - meter->started_s);
    snprintf(label, sizeof label, "%s", stage);
    jc_text_defuse(label);
    fprintf(stderr, WIPE "%s: %.1f %s, %.1f %s/s", label, (double)done / 1e6, unit, rate / 1e6,
            unit);
    if (total >= done)
        fprintf(stderr, ", %.0f%%, %s left", 100 * (double)done / (double)total,
                jc_lasting((double)(total - done) / rate).text);
}

void jc_meter_items(void *meter, const char *stage, uint64_t done, uint64_t total)
{
    draw(meter, stage, done, total, "M");
}

void jc_meter_bytes(void *meter, const char *stage, uint64_t done, uint64_t total)
{
    draw(meter, stage, done, total, "MB");
}

void jc_meter_clear(struct jc_meter *meter)
{
    if (meter->drawn_s > 0)
        fputs(WIPE, stderr);
    meter->drawn_s = 0;
}
