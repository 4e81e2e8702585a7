/* Listening sockets. The caller owns *fd. */
#ifndef JC_HTTP_LISTENER_H
#define JC_HTTP_LISTENER_H

#include "base/status.h"

enum { JC_ADDRESS_BUFFER = 80 };

/* Mode 0660. A socket left at the path by a server that died is replaced; nothing else is. */
JC_MUST_USE enum jc_status jc_listen_unix(const char *path, int *fd, struct jc_error *err);

/* Takes "HOST:PORT", "[IPv6]:PORT", or a bare port for loopback. Port 0 is any free one, so the
 * address that was bound is written out. */
JC_MUST_USE enum jc_status jc_listen_tcp(const char *address, int *fd,
                                         char bound[JC_ADDRESS_BUFFER], struct jc_error *err);

#endif
