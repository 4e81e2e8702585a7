/* The bytes of a file, with gzip or bzip2 undone and their checksums checked. Several streams in
 * one file read as one. */
#ifndef JC_INPUT_UNPACK_H
#define JC_INPUT_UNPACK_H

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

struct jc_unpacker;

/* The path "-" is standard input. `name` is for messages, and must outlive *out. */
JC_MUST_USE enum jc_status jc_unpacker_open(const char *path, const char *name,
                                            struct jc_unpacker **out, struct jc_error *err);
void jc_unpacker_close(struct jc_unpacker *unpacker);

/* Fills the buffer, which is under 4 GB. *filled is short only at the end of the file. */
JC_MUST_USE enum jc_status jc_unpacker_read(struct jc_unpacker *unpacker, char *buffer, size_t size,
                                            size_t *filled, struct jc_error *err);

/* From any thread: makes a read that waits on a silent pipe fail, and all later ones. */
void jc_unpacker_interrupt(struct jc_unpacker *unpacker);

/* Of the file as stored. The size is 0 for a pipe. */
uint64_t jc_unpacker_offset(const struct jc_unpacker *unpacker);
uint64_t jc_unpacker_size(const struct jc_unpacker *unpacker);

#endif
