/* The connections of one listener. When there are too many, the one that has kept us waiting
 * longest is cut off, so slow clients, however many, never shut a prompt one out. Any thread may
 * call. */
#ifndef JC_HTTP_CROWD_H
#define JC_HTTP_CROWD_H

#include <pthread.h>

/* One that is cut off takes a moment to go, so there are more seats than connections. */
enum { JC_CONNECTIONS_MAX = 400, JC_SEATS = 2 * JC_CONNECTIONS_MAX };

enum jc_phase {
    JC_PHASE_VACANT,
    JC_PHASE_ASKING,    /* Idle, or sending its request. */
    JC_PHASE_ANSWERING, /* It waits for us, and is never cut off. */
    JC_PHASE_READING,   /* Taking its reply, which may be a download or a stream. */
    JC_PHASE_LEAVING,
    JC_PHASES,
};

struct jc_seat {
    enum jc_phase phase;
    int fd;
    double since_s;
};

struct jc_crowd {
    pthread_mutex_t mutex;
    struct jc_seat seats[JC_SEATS];
};

void jc_crowd_init(struct jc_crowd *crowd);
void jc_crowd_release(struct jc_crowd *crowd);

/* NULL if every seat is taken. Make the seat vacant before closing the socket. */
struct jc_seat *jc_crowd_admit(struct jc_crowd *crowd, int fd);

/* Accepts a NULL seat. */
void jc_crowd_move(struct jc_crowd *crowd, struct jc_seat *seat, enum jc_phase phase);

#endif
