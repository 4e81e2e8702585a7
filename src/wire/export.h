/* What an export is asked for: `format`, `box`, `class` and `spreadsheet`. */
#ifndef JC_WIRE_EXPORT_H
#define JC_WIRE_EXPORT_H

#include <jansson.h>

#include "export/export.h"

/* Over HTTP, the header that gives the export's cursor. */
#define JC_CURSOR_HEADER "Jetcone-Cursor"

/* Reads them as wire/params.h does. The options borrow from the parameters. */
JC_MUST_USE enum jc_status jc_wire_export_options(const json_t *params,
                                                  struct jc_export_options *options,
                                                  const char **media_type, struct jc_error *err);

/* Reads {"buckets": 7, "only": [2, 5]}. */
JC_MUST_USE enum jc_status jc_wire_export_buckets(const json_t *body, struct jc_buckets *buckets,
                                                  struct jc_error *err);

#endif
