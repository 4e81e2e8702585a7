/* Streaming a view in one of the export formats. */
#ifndef JC_EXPORT_EXPORT_H
#define JC_EXPORT_EXPORT_H

#include <stdio.h>

#include "base/progress.h"
#include "export/buckets.h"

struct jc_export_options {
    const char *format; /* jsonl, csv, spansh or edlrr. */
    bool for_spreadsheet;
    struct jc_box box;
    uint64_t classes;                   /* A bit for each that is wanted. */
    const struct jc_buckets *buckets;   /* NULL for all. */
    const struct jc_progress *progress; /* May be NULL. */
};

/* Fails with JC_E_REQUEST, as those below do, if the options do not go together. */
JC_MUST_USE enum jc_status jc_export_media_type(const struct jc_export_options *options,
                                                const char **media_type, struct jc_error *err);

JC_MUST_USE enum jc_status jc_export(const struct jc_view *view,
                                     const struct jc_export_options *options, FILE *out,
                                     struct jc_error *err);

/* The same a chunk at a time, for a caller that the reader drives. It borrows the view and buckets.
 */
struct jc_exporter;

JC_MUST_USE enum jc_status jc_exporter_open(const struct jc_view *view,
                                            const struct jc_export_options *options,
                                            struct jc_exporter **out, struct jc_error *err);

/* Not to be called again once it has failed, or cleared *more. */
JC_MUST_USE enum jc_status jc_exporter_write(struct jc_exporter *exporter, FILE *out, bool *more,
                                             struct jc_error *err);

/* Accepts NULL. */
void jc_exporter_close(struct jc_exporter *exporter);

#endif
