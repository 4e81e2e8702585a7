/* `import --covers`: the operator's word for the time of which files tell all. */
#ifndef JC_CLI_COVERS_H
#define JC_CLI_COVERS_H

#include "base/spans.h"
#include "base/status.h"

/* Reads FROM..TO, ..TO for a whole dump, or one day. A date stands for its midnight, UTC. */
JC_MUST_USE enum jc_status jc_covers_read(const char *text, struct jc_span *span,
                                          struct jc_error *err);

#endif
