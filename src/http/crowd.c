#include "http/crowd.h"

#include <stddef.h>
#include <sys/socket.h>

#include "base/clock.h"

/* Downloads and streams are slow by nature, so they are spared until they crowd out the rest. */
enum { READERS_SPARED = JC_CONNECTIONS_MAX * 3 / 4 };

void jc_crowd_init(struct jc_crowd *crowd)
{
    *crowd = (struct jc_crowd){0};
    pthread_mutex_init(&crowd->mutex, NULL);
}

void jc_crowd_release(struct jc_crowd *crowd)
{
    pthread_mutex_destroy(&crowd->mutex);
}

struct jc_seat *jc_crowd_admit(struct jc_crowd *crowd, int fd)
{
    struct jc_seat *oldest[JC_PHASES] = {NULL};
    unsigned counts[JC_PHASES] = {0};

    pthread_mutex_lock(&crowd->mutex);
    for (struct jc_seat *seat = crowd->seats; seat < crowd->seats + JC_SEATS; seat++) {
        counts[seat->phase]++;
        if (oldest[seat->phase] == NULL || seat->since_s < oldest[seat->phase]->since_s)
            oldest[seat->phase] = seat;
    }

    struct jc_seat *slowest =
        oldest[counts[JC_PHASE_READING] > READERS_SPARED ? JC_PHASE_READING : JC_PHASE_ASKING];
    if (JC_SEATS - counts[JC_PHASE_VACANT] - counts[JC_PHASE_LEAVING] >= JC_CONNECTIONS_MAX &&
        slowest != NULL) {
        shutdown(slowest->fd, SHUT_RDWR);
        slowest->phase = JC_PHASE_LEAVING;
    }
    if (oldest[JC_PHASE_VACANT] != NULL)
        *oldest[JC_PHASE_VACANT] = (struct jc_seat){JC_PHASE_ASKING, fd, jc_monotonic_s()};
    pthread_mutex_unlock(&crowd->mutex);
    return oldest[JC_PHASE_VACANT];
}

void jc_crowd_move(struct jc_crowd *crowd, struct jc_seat *seat, enum jc_phase phase)
{
    pthread_mutex_lock(&crowd->mutex);
    if (seat != NULL && (seat->phase != JC_PHASE_LEAVING || phase == JC_PHASE_VACANT))
        *seat = (struct jc_seat){phase, seat->fd, jc_monotonic_s()};
    pthread_mutex_unlock(&crowd->mutex);
}
