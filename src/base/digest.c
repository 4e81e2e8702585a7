#include "base/digest.h"

#include <isa-l/crc.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <stdio.h>
#include <string.h>

struct jc_digest jc_digest_of(const void *bytes, size_t size)
{
    struct sha256_ctx state;
    struct jc_digest digest;

    sha256_init(&state);
    sha256_update(&state, size, bytes);
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&state, digest.bytes);
#else
    sha256_digest(&state, sizeof digest.bytes, digest.bytes);
#endif
    return digest;
}

bool jc_digest_equal(const struct jc_digest *a, const struct jc_digest *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

void jc_digest_name(const struct jc_digest *digest, const char *extension,
                    char name[JC_DIGEST_NAME_BUFFER])
{
    const size_t digits = BASE16_ENCODE_LENGTH(sizeof digest->bytes);

    base16_encode_update(name, sizeof digest->bytes, digest->bytes);
    snprintf(name + digits, JC_DIGEST_NAME_BUFFER - digits, ".%s", extension);
}

static uint32_t checksum(const void *block, size_t size)
{
    return crc32_gzip_refl(0, (const uint8_t *)block + sizeof(uint32_t), size - sizeof(uint32_t));
}

void jc_seal(void *block, size_t size)
{
    const uint32_t crc = checksum(block, size);

    memcpy(block, &crc, sizeof crc);
}

bool jc_is_sealed(const void *block, size_t size)
{
    return size >= sizeof(uint32_t) &&
           memcmp(block, &(uint32_t){checksum(block, size)}, sizeof(uint32_t)) == 0;
}
