/* A pack is an immutable file of pages, named by its digest. Generations share packs, and with
 * them their mappings and the memory of which pages have been checked. */
#ifndef JC_INDEX_PACK_H
#define JC_INDEX_PACK_H

#include <stdatomic.h>

#include "base/digest.h"
#include "base/file.h"
#include "index/page.h"

/* A pack ends with this many zeros, so that wide loads may run over the end of its last page. */
enum { JC_PACK_TAIL = 64 };

#define JC_PACK_EXTENSION "pack"

struct jc_pack {
    atomic_uint pins;
    struct jc_mapping contents;
    _Atomic uint64_t *checked; /* A bit for each place where a page can start. NULL in memory. */
    char *path;
};

/* Fails with JC_E_NOT_FOUND if the file has gone, and JC_E_CORRUPT if it has another size. */
JC_MUST_USE enum jc_status jc_pack_open(const char *dir, const struct jc_digest *digest,
                                        size_t size, struct jc_pack **out, struct jc_error *err);

/* Takes over allocated pages that never were in a file, on failure too. */
JC_MUST_USE enum jc_status jc_pack_adopt(uint8_t *bytes, size_t size, struct jc_pack **out,
                                         struct jc_error *err);

/* The last unpin closes it. Both accept NULL. */
struct jc_pack *jc_pack_pin(struct jc_pack *pack);
void jc_pack_unpin(struct jc_pack *pack);

/* The page at that offset, or NULL, with *err set, if it is damaged or of another format. */
const struct jc_page *jc_pack_page(const struct jc_pack *pack, uint32_t offset,
                                   const struct jc_format *format, struct jc_error *err);

#endif
