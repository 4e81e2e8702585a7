/* A view's systems as an Arrow stream. It takes them as a scan does, so their order changes with
 * compaction. */
#ifndef JC_ARROW_STREAM_H
#define JC_ARROW_STREAM_H

#include "arrow/abi.h"
#include "arrow/columns.h"
#include "view/view.h"

/* The stream pins the view. `classes` has a bit for each class of arrival star that is wanted.
 * A failure to read it begins its text with the API's code, and ": ". */
JC_MUST_USE enum jc_status jc_arrow_stream_open(struct jc_view *view, struct jc_box box,
                                                uint64_t classes, const struct jc_columns *columns,
                                                struct ArrowArrayStream *out, struct jc_error *err);

#endif
