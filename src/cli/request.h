/* A route request from a command line. Its flags are the request's fields. */
#ifndef JC_CLI_REQUEST_H
#define JC_CLI_REQUEST_H

#include "cli/command.h"

enum { JC_REQUEST_FLAGS_MAX = 48 };

/* Stores a flag for each field that has one, and returns how many. */
size_t jc_request_flags(struct jc_flag flags[JC_REQUEST_FLAGS_MAX]);

/* The same, for only some of the fields. */
size_t jc_request_flags_for(struct jc_flag flags[JC_REQUEST_FLAGS_MAX],
                            bool (*is_wanted)(const char *field));

/* Adds a field to the object for each of those flags that was given, and the stops of each
 * --via-file in their turn. The values are checked only when the request is read, so that the
 * command and the API refuse in the same words. */
JC_MUST_USE enum jc_status jc_request_from_flags(const struct jc_args *args, json_t *request,
                                                 struct jc_error *err);

/* Sets *figures from a preset's name, a file's, or JSON. Only these figures go into a request, so
 * no server sees a pilot's journal. */
JC_MUST_USE enum jc_status jc_request_ship(const char *word, json_t **figures,
                                           struct jc_error *err);

#endif
