/* What the bodies of the public functions share. */
#ifndef JC_LIBRARY_LIBRARY_H
#define JC_LIBRARY_LIBRARY_H

#include "jetcone/jetcone.h"
#include "view/view.h"

struct jetcone_view {
    struct jc_view *stars;
    char cursor[JC_CURSOR_BUFFER];
};

/* Turns an outcome into its public form. `err` may be NULL. */
enum jetcone_status jc_library_outcome(enum jc_status status, const struct jc_error *cause,
                                       struct jetcone_error *err);

#endif
