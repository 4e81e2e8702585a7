/* `here` and --journal DIR: filling in a request from the pilot's journal. */
#ifndef JC_CLI_HERE_H
#define JC_CLI_HERE_H

#include "cli/command.h"
#include "journal/pilot.h"

/* Adds to the request what its flags left open, and tells standard error what that was. With no
 * --journal it leaves the request as it is. The pilot is zeroed; release it even after a failure.
 */
JC_MUST_USE enum jc_status jc_here_fill(const struct jc_args *args, struct jc_pilot *pilot,
                                        json_t *request, struct jc_error *err);

/* Only where the pilot's ship is. */
JC_MUST_USE enum jc_status jc_here_place(const struct jc_args *args, struct jc_pilot *pilot,
                                         struct jc_system *here, struct jc_error *err);

/* The stars of --data, with those of the pilot's journal over them. The caller unpins them. */
JC_MUST_USE enum jc_status jc_here_view(const struct jc_args *args, const struct jc_pilot *pilot,
                                        struct jc_view **view, struct jc_error *err);

#endif
