#include "export/export.h"

#include <inttypes.h>
#include <stdlib.h>

#include "export/lines.h"
#include "view/tour.h"

/* As much as a pipe holds, and little enough to stay in cache. */
enum { CHUNK_BYTES = 64 << 10 };

static const struct format {
    const char *name;
    jc_line_writer *put;
    const char *header, *footer;
    bool is_table;
} FORMATS[] = {
    {"jsonl", jc_put_jsonl, "", "", false},
    {"csv", jc_put_csv, JC_CSV_HEADER, "", true},
    {"spansh", jc_put_spansh, "[", "\n]\n", false},
    {"edlrr", jc_put_edlrr, JC_EDLRR_HEADER, "", true},
};

struct exporter {
    const struct format *format;
    const struct jc_progress *progress;
    uint64_t total; /* 0 if unknown. */
    FILE *out;
    struct jc_tour tour;
    struct jc_speller speller;
    char text[CHUNK_BYTES + JC_LINES_MAX_BYTES];
};

static enum jc_status choose_format(const struct jc_export_options *options,
                                    const struct format **format, struct jc_error *err)
{
    for (*format = FORMATS; *format < FORMATS + JC_COUNT(FORMATS); ++*format) {
        if (strcmp((*format)->name, options->format) != 0)
            continue;
        if (options->for_spreadsheet && !(*format)->is_table)
            return jc_fail(err, JC_E_REQUEST, "--spreadsheet: give --format csv or edlrr with it");
        return JC_OK;
    }
    return jc_fail(err, JC_E_REQUEST, "--format: give jsonl, csv, spansh or edlrr, not \"%.100s\"",
                   options->format);
}

static enum jc_status send(const struct exporter *exporter, const char *text, size_t size,
                           struct jc_error *err)
{
    return fwrite(text, 1, size, exporter->out) == size ? JC_OK
                                                        : jc_fail_errno(err, "write", "the export");
}

static enum jc_status send_systems(struct exporter *exporter, struct jc_error *err)
{
    char *end = stpcpy(exporter->text, exporter->format->header);
    struct jc_system system;

    for (uint64_t done = 1; jc_tour_next(&exporter->tour, &system); done++) {
        jc_progress_step(exporter->progress, "exporting", done, exporter->total);
        end = exporter->format->put(end, &system, &exporter->speller);
        if (end == NULL)
            return jc_fail(err, JC_E_CORRUPT, "the name of system %" PRIu64 " cannot be written",
                           system.star.id64);
        if (end >= exporter->text + CHUNK_BYTES) {
            JC_TRY(send(exporter, exporter->text, CHUNK_BYTES, err));
            end = mempcpy(exporter->text, exporter->text + CHUNK_BYTES,
                          (size_t)(end - exporter->text) - CHUNK_BYTES);
        }
    }
    return send(exporter, exporter->text, (size_t)(end - exporter->text), err);
}

enum jc_status jc_export(const struct jc_view *view, const struct jc_export_options *options,
                         FILE *out, struct jc_error *err)
{
    const struct format *format;

    JC_TRY(choose_format(options, &format, err));
    struct exporter *exporter = calloc(1, sizeof *exporter);
    if (exporter == NULL)
        return jc_fail_nomem(err);
    exporter->format = format;
    exporter->progress = options->progress;
    exporter->out = out;
    exporter->speller.for_spreadsheet = options->for_spreadsheet;
    if (options->classes == JC_ANY_CLASS && jc_box_holds(options->box, JC_GALAXY.low) &&
        jc_box_holds(options->box, JC_GALAXY.high))
        exporter->total = jc_view_total(view).counts[JC_TALLY_SYSTEMS];

    jc_tour_start(&exporter->tour, view, options->box, options->classes, err);
    enum jc_status status = send_systems(exporter, err);
    const enum jc_status toured = jc_tour_end(&exporter->tour);
    if (status == JC_OK)
        status =
            toured != JC_OK ? toured : send(exporter, format->footer, strlen(format->footer), err);
    free(exporter);
    return status;
}
