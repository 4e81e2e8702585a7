/* What the bodies of the public functions share. */
#ifndef JC_LIBRARY_LIBRARY_H
#define JC_LIBRARY_LIBRARY_H

#include <sys/queue.h>

#include "jetcone/jetcone.h"
#include "store/store.h"

struct jetcone_store {
    struct jc_store *store;
    LIST_ENTRY(jetcone_store) link;
};

struct jetcone_view {
    struct jc_view *stars;
    char cursor[JC_CURSOR_BUFFER];
};

/* Turns an outcome into its public form. `err` may be NULL. */
enum jetcone_status jc_library_outcome(enum jc_status status, const struct jc_error *cause,
                                       struct jetcone_error *err);

#endif
