/* The one server of a data folder. It holds a lock, whose file says where its socket is. */
#ifndef JC_CLI_INSTANCE_H
#define JC_CLI_INSTANCE_H

#include "base/file.h"

#define JC_SOCKET_NAME "jetcone.sock"

/* The socket is NULL for the folder's own. Fails with JC_E_INPUT if another server has the folder.
 * Closing *lock gives it up. */
JC_MUST_USE enum jc_status jc_instance_claim(const char *dir, const char *socket, int *lock,
                                             struct jc_error *err);

/* The socket of the folder's latest server, which may have stopped. False if it never had one. */
bool jc_instance_socket(const char *dir, char socket[PATH_MAX]);

#endif
