/* Reads and unpacks a file on a thread of its own, a few megabytes ahead of the one that parses. */
#ifndef JC_INPUT_READAHEAD_H
#define JC_INPUT_READAHEAD_H

#include "base/progress.h"
#include "base/status.h"

/* Small enough to stay in a core's cache while it is parsed. */
enum { JC_CHUNK_BYTES = 256 << 10 };

struct jc_readahead;

/* `name` and `progress`, which may be NULL, must outlive *out. */
JC_MUST_USE enum jc_status jc_readahead_open(const char *path, const char *name,
                                             const struct jc_progress *progress,
                                             struct jc_readahead **out, struct jc_error *err);
void jc_readahead_close(struct jc_readahead *ahead);

/* Copies out the next chunk, and tells of progress. A short chunk is the last, as is a failure. */
JC_MUST_USE enum jc_status jc_readahead_take(struct jc_readahead *ahead,
                                             char buffer[JC_CHUNK_BYTES], size_t *size,
                                             struct jc_error *err);

#endif
