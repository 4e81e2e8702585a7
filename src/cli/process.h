/* What a server asks of its process: signals, limits, the allocator and systemd. */
#ifndef JC_CLI_PROCESS_H
#define JC_CLI_PROCESS_H

#include "cli/daemon.h"

/* Call it before any thread starts. It holds back SIGINT, SIGTERM and SIGHUP for the calls below.
 */
void jc_process_prepare(void);

/* The one of those signals that comes within that time, or 0. */
int jc_process_await_signal(double wait_s);

/* Returns with the next of them. Meanwhile it tells systemd that the daemon is ready and that its
 * threads turn. Fails if only a restart can help. */
JC_MUST_USE enum jc_status jc_process_watch(struct jc_daemon *daemon, int *received,
                                            struct jc_error *err);

#endif
