#include "export/export.h"

#include <inttypes.h>
#include <stdlib.h>

#include "export/lines.h"
#include "view/tour.h"

/* As much as a pipe holds, and little enough to stay in cache. */
enum { CHUNK_BYTES = 64 << 10 };

static const struct format {
    const char *name, *media_type;
    jc_line_writer *put;
    const char *header, *footer;
    bool is_table;
} FORMATS[] = {
    {"jsonl", "application/x-ndjson", jc_put_jsonl, "", "", false},
    {"csv", "text/csv; charset=utf-8", jc_put_csv, JC_CSV_HEADER, "", true},
    {"spansh", "application/json", jc_put_spansh, "[", "\n]\n", false},
    {"edlrr", "text/csv; charset=utf-8", jc_put_edlrr, JC_EDLRR_HEADER, "", true},
};

struct jc_exporter {
    const struct format *format;
    const struct jc_buckets *buckets;
    const struct jc_progress *progress;
    uint64_t done, total; /* The total is 0 if unknown. */
    struct jc_tour tour;
    struct jc_error tour_err;
    bool is_touring;
    struct jc_speller speller;
    char text[CHUNK_BYTES + JC_LINES_MAX_BYTES], *end;
};

static enum jc_status choose_format(const struct jc_export_options *options,
                                    const struct format **format, struct jc_error *err)
{
    for (*format = FORMATS; *format < FORMATS + JC_COUNT(FORMATS); ++*format) {
        if (strcmp((*format)->name, options->format) != 0)
            continue;
        if (options->for_spreadsheet && !(*format)->is_table)
            return jc_fail(err, JC_E_REQUEST, "spreadsheet: it goes with the format csv or edlrr");
        return JC_OK;
    }
    return jc_fail(err, JC_E_REQUEST, "format: give jsonl, csv, spansh or edlrr, not \"%.100s\"",
                   options->format);
}

enum jc_status jc_export_media_type(const struct jc_export_options *options,
                                    const char **media_type, struct jc_error *err)
{
    const struct format *format;

    JC_TRY(choose_format(options, &format, err));
    *media_type = format->media_type;
    return JC_OK;
}

enum jc_status jc_exporter_open(const struct jc_view *view, const struct jc_export_options *options,
                                struct jc_exporter **out, struct jc_error *err)
{
    const struct format *format;

    *out = NULL;
    JC_TRY(choose_format(options, &format, err));
    struct jc_exporter *exporter = calloc(1, sizeof *exporter);
    if (exporter == NULL)
        return jc_fail_nomem(err);
    exporter->format = format;
    exporter->buckets = options->buckets;
    exporter->progress = options->progress;
    exporter->speller.for_spreadsheet = options->for_spreadsheet;
    exporter->end = stpcpy(exporter->text, format->header);
    if (options->classes == JC_ANY_CLASS && jc_box_holds(options->box, JC_GALAXY.low) &&
        jc_box_holds(options->box, JC_GALAXY.high))
        exporter->total = jc_view_total(view).counts[JC_TALLY_SYSTEMS];

    jc_tour_start(&exporter->tour, view, options->box, options->classes, &exporter->tour_err);
    exporter->is_touring = true;
    *out = exporter;
    return JC_OK;
}

static enum jc_status end_tour(struct jc_exporter *exporter, struct jc_error *err)
{
    const enum jc_status status = jc_tour_end(&exporter->tour);

    exporter->is_touring = false;
    if (status != JC_OK)
        *err = exporter->tour_err;
    return status;
}

static enum jc_status fill_chunk(struct jc_exporter *exporter, struct jc_error *err)
{
    struct jc_system system;

    while (exporter->end < exporter->text + CHUNK_BYTES) {
        if (!jc_tour_next(&exporter->tour, &system)) {
            exporter->end = stpcpy(exporter->end, exporter->format->footer);
            return end_tour(exporter, err);
        }
        if (exporter->buckets != NULL && !jc_buckets_hold(exporter->buckets, system.star.id64))
            continue;
        jc_progress_step(exporter->progress, "exporting", ++exporter->done, exporter->total);
        exporter->end = exporter->format->put(exporter->end, &system, &exporter->speller);
        if (exporter->end == NULL)
            return jc_fail(err, JC_E_CORRUPT, "the name of system %" PRIu64 " cannot be written",
                           system.star.id64);
    }
    return JC_OK;
}

enum jc_status jc_exporter_write(struct jc_exporter *exporter, FILE *out, bool *more,
                                 struct jc_error *err)
{
    JC_TRY(fill_chunk(exporter, err));
    *more = exporter->is_touring;

    const size_t held = (size_t)(exporter->end - exporter->text);
    const size_t size = *more ? CHUNK_BYTES : held;
    if (fwrite(exporter->text, 1, size, out) != size)
        return jc_fail_errno(err, "write", "the export");
    exporter->end = mempcpy(exporter->text, exporter->text + size, held - size);
    return JC_OK;
}

void jc_exporter_close(struct jc_exporter *exporter)
{
    if (exporter != NULL && exporter->is_touring)
        end_tour(exporter, &(struct jc_error){0});
    free(exporter);
}

enum jc_status jc_export(const struct jc_view *view, const struct jc_export_options *options,
                         FILE *out, struct jc_error *err)
{
    struct jc_exporter *exporter;

    enum jc_status status = jc_exporter_open(view, options, &exporter, err);
    for (bool more = true; status == JC_OK && more;)
        status = jc_exporter_write(exporter, out, &more, err);
    jc_exporter_close(exporter);
    return status;
}
