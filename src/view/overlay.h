/* Reports laid over a view in memory, for a query that knows more than the store and may not
 * write to it. */
#ifndef JC_VIEW_OVERLAY_H
#define JC_VIEW_OVERLAY_H

#include "galaxy/report.h"
#include "view/view.h"

/* Merges them as an import would, leaving out those with no real id64. The new view has the old
 * one's cursor, so it must not be shared. The caller unpins it. */
JC_MUST_USE enum jc_status jc_view_overlay(const struct jc_view *view,
                                           const struct jc_report *reports, size_t count,
                                           struct jc_view **out, struct jc_error *err);

#endif
