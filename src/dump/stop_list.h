/* A list of systems to visit, as people keep one: a name a line, or a table with a column of names,
 * as Spansh, EDDiscovery and spreadsheets write it. */
#ifndef JC_DUMP_STOP_LIST_H
#define JC_DUMP_STOP_LIST_H

#include <jansson.h>

#include "base/status.h"

enum { JC_STOP_LIST_MAX_MB = 4 };

/* Sets *names to an array of one or more strings, which the caller frees, or to NULL on failure.
 * The path "-" is standard input. Fails with JC_E_INPUT. */
JC_MUST_USE enum jc_status jc_stop_list_read(const char *path, json_t **names,
                                             struct jc_error *err);

/* The same for a file's contents, which are not compressed. `name` is for messages. */
JC_MUST_USE enum jc_status jc_stop_list_parse(const char *name, const char *text, size_t size,
                                              json_t **names, struct jc_error *err);

#endif
