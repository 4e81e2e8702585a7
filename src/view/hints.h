/* The name hints of all a view's layers, as one alphabetical sequence with no repeats. */
#ifndef JC_VIEW_HINTS_H
#define JC_VIEW_HINTS_H

#include "index/name_page.h"
#include "view/stack.h"

struct jc_hints {
    struct jc_hint hint;
    enum jc_status status;

    /* The rest is private. */
    struct jc_error *err;
    const char *text;
    size_t length;
    bool whole;
    struct jc_table_reader readers[JC_LAYERS];
    unsigned reader_count;
};

/* Selects the hints that begin with the borrowed text or, if `whole`, equal it, ignoring case. */
void jc_hints_start(struct jc_hints *hints, const struct jc_view *view, const char *text,
                    size_t length, bool whole, struct jc_error *err);

/* False at the end, or once the status is a failure, which the caller may set too. */
bool jc_hints_next(struct jc_hints *hints);

#endif
