/* Spansh's plotters, each a translation into a route request and back out of a route. */
#ifndef JC_SPANSH_PLOTTER_H
#define JC_SPANSH_PLOTTER_H

#include <jansson.h>

#include "view/view.h"

struct jc_submission {
    json_t *request;    /* For jc_wire_route(), with each system as its id64. */
    json_t *parameters; /* What replies repeat of the form. */
};

struct jc_plotter {
    /* Fails with JC_E_REQUEST and a text for Spansh's clients, or as a view does. */
    enum jc_status (*read)(const struct jc_view *view, const json_t *form,
                           struct jc_submission *submission, struct jc_error *err);

    /* The `result` of a finished job. NULL when memory is short. */
    json_t *(*describe)(const struct jc_submission *submission, const char *job,
                        const json_t *route);
};

extern const struct jc_plotter JC_NEUTRON_PLOTTER, JC_GALAXY_PLOTTER, JC_CARRIER_PLOTTER,
    JC_TOURIST_PLOTTER;

/* Reads a form, and finds every fault that does not take a search.
 * Release the zeroed submission even after a failure. */
JC_MUST_USE enum jc_status jc_submission_read(const struct jc_plotter *plotter,
                                              const struct jc_view *view, const json_t *form,
                                              struct jc_submission *submission,
                                              struct jc_error *err);
void jc_submission_release(struct jc_submission *submission);

/* The rest is for the plotters. */

/* Sets the request's `from`, `via` and, unless that is NULL, `to`. `via` is an array, of which
 * `via_count` are taken. */
JC_MUST_USE enum jc_status jc_spansh_set_stops(const struct jc_view *view, const char *from,
                                               const json_t *via, size_t via_count, const char *to,
                                               json_t *request, struct jc_error *err);

/* Sets *ids to the id64s of the first `count` of the array's systems, as decimal strings. */
JC_MUST_USE enum jc_status jc_spansh_find_all(const struct jc_view *view, const char *role,
                                              const json_t *names, size_t count, json_t **ids,
                                              struct jc_error *err);

/* Whether the hop is the request's next `via`, in which case *passed moves on. */
bool jc_spansh_passes_via(const json_t *request, const json_t *hop, size_t *passed);

/* Appends a row: the system's name under `name_key`, its id64 and position, and then `rest`, which
 * it takes over. On failure it frees *rows and leaves it NULL. */
void jc_spansh_add_row(json_t **rows, const char *name_key, const json_t *system, json_t *rest);

#endif
