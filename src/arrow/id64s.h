/* The id64s of a whole run at once. One at a time, they would take half of a narrow stream's time.
 */
#ifndef JC_ARROW_ID64S_H
#define JC_ARROW_ID64S_H

#include "index/run.h"

/* As jc_run_id64() for each slot, hidden or not. It may write further ones, which mean nothing. */
void jc_run_id64s(const struct jc_run *run, uint64_t ids[JC_RUN_MAX]);

#endif
