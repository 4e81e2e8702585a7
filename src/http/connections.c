#include "http/connections.h"

#include <stddef.h>
#include <sys/socket.h>

#include "base/clock.h"

/* Downloads and streams are slow by nature, so they are spared until they crowd out the rest. */
enum { READERS_SPARED = JC_CONNECTIONS_MAX * 3 / 4 };

void jc_connections_init(struct jc_connections *connections)
{
    *connections = (struct jc_connections){0};
    pthread_mutex_init(&connections->mutex, NULL);
}

void jc_connections_release(struct jc_connections *connections)
{
    pthread_mutex_destroy(&connections->mutex);
}

struct jc_connection *jc_connections_admit(struct jc_connections *connections, int fd)
{
    struct jc_connection *oldest[JC_PHASES] = {NULL};
    unsigned counts[JC_PHASES] = {0};

    pthread_mutex_lock(&connections->mutex);
    for (struct jc_connection *slot = connections->slots;
         slot < connections->slots + JC_CONNECTION_SLOTS; slot++) {
        counts[slot->phase]++;
        if (oldest[slot->phase] == NULL || slot->since_s < oldest[slot->phase]->since_s)
            oldest[slot->phase] = slot;
    }

    struct jc_connection *slowest =
        oldest[counts[JC_PHASE_READING] > READERS_SPARED ? JC_PHASE_READING : JC_PHASE_ASKING];
    if (JC_CONNECTION_SLOTS - counts[JC_PHASE_VACANT] - counts[JC_PHASE_LEAVING] >=
            JC_CONNECTIONS_MAX &&
        slowest != NULL) {
        shutdown(slowest->fd, SHUT_RDWR);
        slowest->phase = JC_PHASE_LEAVING;
    }
    if (oldest[JC_PHASE_VACANT] != NULL)
        *oldest[JC_PHASE_VACANT] = (struct jc_connection){JC_PHASE_ASKING, fd, jc_monotonic_s()};
    pthread_mutex_unlock(&connections->mutex);
    return oldest[JC_PHASE_VACANT];
}

void jc_connections_move(struct jc_connections *connections, struct jc_connection *slot,
                         enum jc_phase phase)
{
    pthread_mutex_lock(&connections->mutex);
    if (slot != NULL && (slot->phase != JC_PHASE_LEAVING || phase == JC_PHASE_VACANT))
        *slot = (struct jc_connection){phase, slot->fd, jc_monotonic_s()};
    pthread_mutex_unlock(&connections->mutex);
}
