/* Offering the current generation for download, and keeping its files for whoever has begun.
 *
 * An offer is a folder of hard links, so it outlasts any process's compaction and a restart. The
 * folder's time says when it was last used, and its stamp's when its manifest was last served. */
#ifndef JC_STORE_OFFER_H
#define JC_STORE_OFFER_H

#include "store/manifest.h"
#include "store/store.h"

/* An offer ends after this long unused. Generations share files, so downloads of later ones could
 * keep it, and its disk space, for ever: it also ends this long after its manifest was served. */
enum { JC_OFFER_IDLE_S = 3600, JC_OFFER_LONGEST_S = 86400 };

/* Fails with JC_E_SEEDING. The caller releases the manifest, on failure too. */
JC_MUST_USE enum jc_status jc_offer_current(struct jc_store *store, struct jc_manifest *manifest,
                                            struct jc_error *err);

/* Opens a file of any offer, or of the current generation. Fails with JC_E_NOT_FOUND. */
JC_MUST_USE enum jc_status jc_offer_open_file(const struct jc_store *store, const char *name,
                                              int *fd, struct jc_error *err);

void jc_offers_expire(const struct jc_store *store);

#endif
