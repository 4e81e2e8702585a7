/* manifest.json: the file that makes a folder, or a URL, a snapshot of one generation. */
#ifndef JC_STORE_MANIFEST_H
#define JC_STORE_MANIFEST_H

#include <jansson.h>

#include "base/array.h"
#include "base/coverage.h"
#include "index/generation.h"
#include "view/view.h"

#define JC_MANIFEST_NAME "manifest.json"

enum { JC_MANIFEST_MAX_BYTES = 4 << 20 };

struct jc_manifest_file {
    char name[JC_DIGEST_NAME_BUFFER]; /* Spelled from the digest, so never a path. */
    struct jc_digest digest;
    uint64_t size;
};

/* A zeroed one is empty. Release it whether or not filling it succeeded. */
struct jc_manifest {
    uint64_t generation;
    struct jc_cursor cursor;
    struct jc_digest root; /* All zeros, with no files, for an empty store. */
    struct jc_card counts;
    struct jc_coverage coverage;
    JC_ARRAY(struct jc_manifest_file) files;
};

void jc_manifest_release(struct jc_manifest *manifest);

/* Leaves the coverage empty. */
JC_MUST_USE enum jc_status jc_manifest_describe(struct jc_manifest *manifest,
                                                const struct jc_generation *generation,
                                                uint64_t number, struct jc_cursor cursor,
                                                struct jc_error *err);

uint64_t jc_manifest_bytes(const struct jc_manifest *manifest);

/* The caller frees the text, which is NULL when memory is short. */
char *jc_manifest_spell(const struct jc_manifest *manifest);

/* Trusts nothing in it. Fails with JC_E_INPUT for a newer format, and otherwise JC_E_CORRUPT. */
JC_MUST_USE enum jc_status jc_manifest_parse(struct jc_manifest *manifest, const json_t *json,
                                             const char *where, struct jc_error *err);

/* The same from a file, or from a folder. Each fails with JC_E_NOT_FOUND if there is none. */
JC_MUST_USE enum jc_status jc_manifest_load_file(struct jc_manifest *manifest, const char *path,
                                                 struct jc_error *err);
JC_MUST_USE enum jc_status jc_manifest_load(struct jc_manifest *manifest, const char *dir,
                                            struct jc_error *err);

/* Opens the generation from the files in `dir`, and checks that it is the one described. */
JC_MUST_USE enum jc_status jc_manifest_open(const struct jc_manifest *manifest, const char *dir,
                                            struct jc_generation **out, struct jc_error *err);

/* Whether a galaxy of that many systems is no fit successor to the other. Going back to a backup
 * loses a few in a hundred; a partial dump or a new store lacks most. */
static inline bool jc_is_much_smaller(uint64_t systems, uint64_t other_systems)
{
    return 4 * systems < 3 * other_systems;
}

/* Whether it is the name of a root or a pack. If so, sets the digest that it spells. */
bool jc_is_index_file(const char *name, struct jc_digest *digest);

/* Whether the bytes are that file's. */
bool jc_manifest_file_is(const struct jc_manifest_file *file, struct jc_mapping contents);

/* Whether the folder has it, whole. */
bool jc_manifest_file_is_in(const struct jc_manifest_file *file, const char *dir);

#endif
