/* Columns as Arrow's consumers take them. What is handed over depends on nothing else, and a
 * consumer may move a child out and release the rest. */
#ifndef JC_ARROW_RECORD_BATCH_H
#define JC_ARROW_RECORD_BATCH_H

#include "arrow/abi.h"
#include "arrow/columns.h"

enum { JC_RECORD_BATCH_MAX = 1 << 16 /* Rows. */ };

/* False when memory is short. */
JC_MUST_USE bool jc_record_batch_schema(const struct jc_columns *columns, struct ArrowSchema *out);

/* Whether a further run might not fit. There are cells for each column. */
bool jc_record_batch_is_full(const struct jc_columns *columns, const struct jc_cells *cells);

/* Copies the cells. False when memory is short. */
JC_MUST_USE bool jc_record_batch_make(const struct jc_columns *columns,
                                      const struct jc_cells *cells, struct ArrowArray *out);

#endif
