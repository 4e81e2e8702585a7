/* Coverage as it travels: in a snapshot's manifest, and from a primary to its replicas. */
#ifndef JC_STORE_COVERAGE_JSON_H
#define JC_STORE_COVERAGE_JSON_H

#include <jansson.h>

#include "base/coverage.h"

/* NULL when memory is short. */
json_t *jc_coverage_to_json(const struct jc_coverage *coverage);

/* False unless it is sound. */
bool jc_coverage_from_json(const json_t *json, struct jc_coverage *coverage);

#endif
