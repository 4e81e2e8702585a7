/* The feed's outages, kept in a note of the log. */
#ifndef JC_STORE_GAPS_H
#define JC_STORE_GAPS_H

#include "base/outages.h"
#include "store/store.h"

JC_MUST_USE enum jc_status jc_store_outages(const struct jc_store *store,
                                            struct jc_outages *outages, struct jc_error *err);

/* Only for what is already committed: the messages of those spans, or the dump. */
JC_MUST_USE enum jc_status jc_store_hear(const struct jc_store *store,
                                         const struct jc_hearing *hearing, struct jc_error *err);
JC_MUST_USE enum jc_status jc_store_cover(const struct jc_store *store, struct jc_span dump,
                                          struct jc_error *err);

#endif
