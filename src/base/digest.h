/* Checksums against damage, and digests that name files by their contents. */
#ifndef JC_BASE_DIGEST_H
#define JC_BASE_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SHA-256. */
struct jc_digest {
    uint8_t bytes[32];
};

enum { JC_DIGEST_NAME_BUFFER = 80 };

struct jc_digest jc_digest_of(const void *bytes, size_t size);
bool jc_digest_equal(const struct jc_digest *a, const struct jc_digest *b);

/* Writes the digest in hex, a dot and the extension. */
void jc_digest_name(const struct jc_digest *digest, const char *extension,
                    char name[JC_DIGEST_NAME_BUFFER]);

/* A sealed block begins with four bytes that hold the CRC-32, as in gzip, of the rest. */
void jc_seal(void *block, size_t size);
bool jc_is_sealed(const void *block, size_t size);

#endif
