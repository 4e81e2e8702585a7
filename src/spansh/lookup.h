/* Spansh's look-ups by name and by position. Each sets *reply, which the caller frees, or fails
 * with a text for Spansh's clients. */
#ifndef JC_SPANSH_LOOKUP_H
#define JC_SPANSH_LOOKUP_H

#include <jansson.h>

#include "view/view.h"

enum {
    JC_SPANSH_COMPLETIONS = 20,
    JC_SPANSH_PAGE_MAX = 500,
    JC_SPANSH_MATCHES_MAX = 10000,
    JC_SPANSH_NAMES_MAX = 500, /* In one search. */
};

typedef enum jc_status jc_spansh_lookup(const struct jc_view *view, const json_t *question,
                                        json_t **reply, struct jc_error *err);

/* These take a form with `q`, the start of a name, and differ in the shape of the reply. */
jc_spansh_lookup jc_spansh_names, jc_spansh_name_values, jc_spansh_name_search;

/* A form with `id64`, and one with `x`, `y` and `z`. */
jc_spansh_lookup jc_spansh_system, jc_spansh_nearest;

/* The JSON body of a search. */
jc_spansh_lookup jc_spansh_search;

/* The names that a search asks for. With NULL, it gathers JC_SPANSH_MATCHES_MAX systems. */
const json_t *jc_spansh_search_names(const json_t *question);

/* A system as all of these show it, with its distance if `from` is not NULL. NULL when memory is
 * short. */
json_t *jc_spansh_record(const struct jc_system *system, const struct jc_point *from);

#endif
