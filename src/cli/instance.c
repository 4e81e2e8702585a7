#include "cli/instance.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LOCK_NAME "serve.lock"

/* Long enough for a server that was just killed to be gone. */
#define CLAIM_WAIT_S 0.5

enum jc_status jc_instance_claim(const char *dir, const char *socket, int *lock,
                                 struct jc_error *err)
{
    const enum jc_status status = jc_lock(dir, LOCK_NAME, CLAIM_WAIT_S, lock, err);
    char here[PATH_MAX] = "";

    if (status == JC_E_BUSY)
        return jc_fail(err, JC_E_INPUT, "a server is already running on %s", dir);
    JC_TRY(status);

    /* Only `status` reads this, so a full disk must not stop the server here. */
    if (socket != NULL && socket[0] != '/' && getcwd(here, sizeof here) == NULL)
        return JC_OK;
    if (ftruncate(*lock, 0) == 0 && socket != NULL)
        dprintf(*lock, "%s%s%s", here, here[0] != '\0' ? "/" : "", socket);
    return JC_OK;
}

bool jc_instance_socket(const char *dir, char socket[PATH_MAX])
{
    struct jc_error ignored;

    if (jc_path_join(socket, dir, LOCK_NAME, &ignored) != JC_OK)
        return false;
    const int fd = open(socket, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t length = read(fd, socket, PATH_MAX - 1);
    close(fd);

    socket[JC_MAX(length, 0)] = '\0';
    return length > 0 || jc_path_join(socket, dir, JC_SOCKET_NAME, &ignored) == JC_OK;
}
