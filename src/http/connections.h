/* The connections of one listener. When there are too many, the one that has kept us waiting
 * longest is cut off, so slow clients, however many, never shut a prompt one out. Any thread may
 * call. */
#ifndef JC_HTTP_CONNECTIONS_H
#define JC_HTTP_CONNECTIONS_H

#include <pthread.h>

/* One that is cut off takes a moment to go, so there are more slots than connections. */
enum { JC_CONNECTIONS_MAX = 400, JC_CONNECTION_SLOTS = 2 * JC_CONNECTIONS_MAX };

enum jc_phase {
    JC_PHASE_VACANT,
    JC_PHASE_ASKING,    /* Idle, or sending its request. */
    JC_PHASE_ANSWERING, /* It waits for us, and is never cut off. */
    JC_PHASE_READING,   /* Taking its reply, which may be a download or a stream. */
    JC_PHASE_LEAVING,
    JC_PHASES,
};

struct jc_connection {
    enum jc_phase phase;
    int fd;
    double since_s;
};

struct jc_connections {
    pthread_mutex_t mutex;
    struct jc_connection slots[JC_CONNECTION_SLOTS];
};

void jc_connections_init(struct jc_connections *connections);
void jc_connections_release(struct jc_connections *connections);

/* NULL if every slot is taken. Make the slot vacant before closing the socket. */
struct jc_connection *jc_connections_admit(struct jc_connections *connections, int fd);

/* Accepts a NULL slot. */
void jc_connections_move(struct jc_connections *connections, struct jc_connection *slot,
                         enum jc_phase phase);

#endif
