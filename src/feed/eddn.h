/* Decodes the frames of an EDDN relay. A decoder belongs to one thread. */
#ifndef JC_FEED_EDDN_H
#define JC_FEED_EDDN_H

#include "events/sink.h"

/* The relay takes uploads of about 1 MiB, whatever they inflate to. See JC_ROUTE_HOPS_MAX too. */
enum { JC_EDDN_FRAME_MAX = 2 << 20, JC_EDDN_INFLATED_MAX = 4 << 20 };

struct jc_eddn;

JC_MUST_USE enum jc_status jc_eddn_open(struct jc_eddn **out, struct jc_error *err);
void jc_eddn_close(struct jc_eddn *eddn);

/* A bad message is rejected once, and none of it accepted. One with nothing for us calls
 * neither. Fails only when the sink does, or memory is short. */
JC_MUST_USE enum jc_status jc_eddn_decode(struct jc_eddn *eddn, const void *frame, size_t size,
                                          const struct jc_sink *sink, struct jc_error *err);

#endif
