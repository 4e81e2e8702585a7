/* Finding systems by name. ASCII case is ignored. */
#ifndef JC_VIEW_NAMES_H
#define JC_VIEW_NAMES_H

#include "view/view.h"

/* Set `systems` and `limit`, and zero the count. */
struct jc_matches {
    struct jc_system *systems;
    size_t count, limit;
};

/* The systems with that name: by jc_star_name_rank(), then those in the very same case, then by
 * id64. */
JC_MUST_USE enum jc_status jc_view_named(const struct jc_view *view, const char *name,
                                         struct jc_matches *matches, struct jc_error *err);

/* The systems whose names begin so: those that jc_view_named() gives, then the others in
 * alphabetical order. Where there are too many, which are chosen depends only on the stars. */
JC_MUST_USE enum jc_status jc_view_complete(const struct jc_view *view, const char *prefix,
                                            struct jc_matches *matches, struct jc_error *err);

typedef enum jc_status jc_name_search(const struct jc_view *view, const char *text,
                                      struct jc_matches *matches, struct jc_error *err);

/* Either of those for what a user gave. Text that matches nothing as it stands is tried again as
 * jc_text_unquote() leaves it. */
JC_MUST_USE enum jc_status jc_view_search_pasted(const struct jc_view *view, jc_name_search *search,
                                                 const char *text, struct jc_matches *matches,
                                                 struct jc_error *err);

#endif
