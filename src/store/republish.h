/* Putting a new snapshot in the folder of an older one, under its readers.
 *
 * Files are named by their contents, so the new ones go in beside the old, and the manifest is
 * replaced last. Earlier manifests stay as manifest.1.json and so on, the latest first, and a file
 * goes only when none of them names it. */
#ifndef JC_STORE_REPUBLISH_H
#define JC_STORE_REPUBLISH_H

#include "store/manifest.h"

enum { JC_EARLIER_SNAPSHOTS_MAX = 100 };

/* Empties the whole snapshot in `from`, which that manifest describes, into `out`, and keeps so
 * many earlier ones there. The folders are on one file system. */
JC_MUST_USE enum jc_status jc_republish(const char *from, const struct jc_manifest *manifest,
                                        const char *out, size_t keep, struct jc_error *err);

#endif
