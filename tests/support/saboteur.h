/* Faults on demand. The programs of tests/unit/faults are linked with --wrap for each function that
 * saboteur.c wraps, and with LMDB's static library, so that its own calls come here too. Syncing
 * never reaches the disk; power.h keeps track of it instead. */
#ifndef JC_TESTS_SABOTEUR_H
#define JC_TESTS_SABOTEUR_H

#include <stdbool.h>
#include <stddef.h>

enum call_kind {
    CALLS_WRITING = 1, /* Writes, syncs, and changes to a folder. */
    CALLS_OPENING = 2,
    CALLS_ALLOCATING = 4,
    CALLS_TO_LMDB = 8,
};

struct sabotage {
    unsigned kinds;
    unsigned nth;          /* The call of those kinds that fails, from 1. */
    bool lasting;          /* All later ones fail too. */
    void (*instead)(void); /* If set, it is called there, and nothing fails. */
};

void saboteur_arm(struct sabotage next);

/* Returns whether the nth call came. */
bool saboteur_disarm(void);

/* If not 0, the size of LMDB's map in the logs opened from now on. */
extern size_t saboteur_map_bytes;

#endif
