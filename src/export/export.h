/* Streaming a view in one of the export formats. */
#ifndef JC_EXPORT_EXPORT_H
#define JC_EXPORT_EXPORT_H

#include <stdio.h>

#include "base/progress.h"
#include "view/view.h"

struct jc_export_options {
    const char *format; /* jsonl, csv, spansh or edlrr. */
    bool for_spreadsheet;
    struct jc_box box;
    uint64_t classes;                   /* A bit for each that is wanted. */
    const struct jc_progress *progress; /* May be NULL. */
};

/* Fails with JC_E_REQUEST, before writing anything, if the options do not go together. */
JC_MUST_USE enum jc_status jc_export(const struct jc_view *view,
                                     const struct jc_export_options *options, FILE *out,
                                     struct jc_error *err);

#endif
