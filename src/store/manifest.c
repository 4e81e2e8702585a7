#include "store/manifest.h"

#include <inttypes.h>
#include <nettle/base16.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/parse.h"
#include "store/coverage_json.h"

enum { DIGITS = BASE16_ENCODE_LENGTH(sizeof(struct jc_digest)) };

static const char *const COUNT_NAMES[JC_TALLIES] = {
    [JC_TALLY_SYSTEMS] = "systems",
    [JC_TALLY_SCOOPABLE] = "scoopable_stars",
    [JC_TALLY_SCOOP_COMPANIONS] = "scoopable_companions",
    [JC_TALLY_NEUTRONS] = "neutron_stars",
    [JC_TALLY_DWARFS] = "white_dwarfs",
    [JC_TALLY_BOOST_COMPANIONS] = "boost_companions",
};

void jc_manifest_release(struct jc_manifest *manifest)
{
    free(manifest->files.items);
    *manifest = (struct jc_manifest){0};
}

static enum jc_status add_file(struct jc_manifest *manifest, const struct jc_digest *digest,
                               const char *extension, uint64_t size, struct jc_error *err)
{
    struct jc_manifest_file file = {.digest = *digest, .size = size};

    jc_digest_name(digest, extension, file.name);
    return size == 0 || JC_ARRAY_PUSH(&manifest->files, file) ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_manifest_describe(struct jc_manifest *manifest,
                                    const struct jc_generation *generation, uint64_t number,
                                    struct jc_cursor cursor, struct jc_error *err)
{
    *manifest =
        (struct jc_manifest){number, cursor, generation->digest, .counts = generation->total};
    JC_TRY(add_file(manifest, &generation->digest, JC_ROOT_EXTENSION, generation->root.size, err));
    for (uint32_t i = 0; i < generation->pack_count; i++)
        JC_TRY(add_file(manifest, &generation->entries[i].digest, JC_PACK_EXTENSION,
                        generation->entries[i].size, err));
    return JC_OK;
}

uint64_t jc_manifest_bytes(const struct jc_manifest *manifest)
{
    uint64_t bytes = 0;

    for (size_t i = 0; i < manifest->files.count; i++)
        bytes += manifest->files.items[i].size;
    return bytes;
}

/* Empty for an empty store. */
static const char *root_name(const struct jc_manifest *manifest)
{
    return manifest->files.count > 0 ? manifest->files.items[0].name : "";
}

static char *put_spans(char *out, const struct jc_spans *spans)
{
    out += sprintf(out, " %zu", spans->count);
    for (const struct jc_span *span = spans->items; span < spans->items + spans->count; span++)
        out += sprintf(out, " %" PRId64 " %" PRId64, span->from_ms, span->to_ms);
    return out;
}

/* The root vouches for the files and the counts, and this for the rest: a wrong cursor would be a
 * silent gap in someone's changes. Format 1 had no coverage. */
static void spell_checksum(const struct jc_manifest *manifest, int format,
                           char sum[JC_DIGEST_NAME_BUFFER])
{
    const struct jc_coverage *coverage = &manifest->coverage;
    char cursor[JC_CURSOR_BUFFER], line[256 + 4 * JC_SPANS_MAX * sizeof " -9223372036854775808"];

    jc_cursor_spell(manifest->cursor, cursor);
    char *end = line + sprintf(line, "%d %" PRIu64 " %s %s", format, manifest->generation, cursor,
                               root_name(manifest));
    if (format > 1) {
        end = put_spans(put_spans(end, &coverage->systems), &coverage->companions);
        end += sprintf(end, " %" PRId64, coverage->dumped_ms);
    }
    const struct jc_digest digest = jc_digest_of(line, (size_t)(end - line));
    jc_digest_name(&digest, "", sum);
    sum[DIGITS] = '\0';
}

static json_t *to_json(const struct jc_manifest *manifest)
{
    char cursor[JC_CURSOR_BUFFER], checksum[JC_DIGEST_NAME_BUFFER];
    json_t *counts = json_object(), *files = json_array();
    int failed = 0;

    for (unsigned i = 0; i < JC_TALLIES; i++)
        failed |=
            json_object_set_new(counts, COUNT_NAMES[i], json_integer(manifest->counts.counts[i]));
    for (size_t i = 0; i < manifest->files.count; i++) {
        const struct jc_manifest_file *file = &manifest->files.items[i];

        failed |= json_array_append_new(files, json_pack("{ss sI ss#}", "name", file->name, "size",
                                                         (json_int_t)file->size, "sha256",
                                                         file->name, DIGITS));
    }
    jc_cursor_spell(manifest->cursor, cursor);
    spell_checksum(manifest, JC_FORMAT, checksum);

    /* clang-format off */
    json_t *json = json_pack("{si sI ss ss? ss so so sI so}",
                             "format", JC_FORMAT,
                             "generation", (json_int_t)manifest->generation,
                             "cursor", cursor,
                             "root", manifest->files.count > 0 ? root_name(manifest) : NULL,
                             "checksum", checksum,
                             "counts", counts,
                             "coverage", jc_coverage_to_json(&manifest->coverage),
                             "bytes", (json_int_t)jc_manifest_bytes(manifest),
                             "files", files);
    /* clang-format on */
    if (failed == 0)
        return json;
    json_decref(json);
    return NULL;
}

char *jc_manifest_spell(const struct jc_manifest *manifest)
{
    json_t *json = to_json(manifest);
    char *bare = json_dumps(json, JSON_INDENT(2)), *text;

    if (bare == NULL || asprintf(&text, "%s\n", bare) < 0)
        text = NULL;
    free(bare);
    json_decref(json);
    return text;
}

bool jc_is_index_file(const char *name, struct jc_digest *digest)
{
    struct base16_decode_ctx decoder;
    size_t size = sizeof digest->bytes;

    base16_decode_init(&decoder);
    return strspn(name, "0123456789abcdef") == DIGITS &&
           (strcmp(name + DIGITS, "." JC_ROOT_EXTENSION) == 0 ||
            strcmp(name + DIGITS, "." JC_PACK_EXTENSION) == 0) &&
           base16_decode_update(&decoder, &size, digest->bytes, DIGITS, name);
}

static enum jc_status parse_files(struct jc_manifest *manifest, const json_t *files,
                                  struct jc_error *err)
{
    if (!json_is_array(files) || json_array_size(files) > JC_PACKS_MAX + 1)
        return jc_fail(err, JC_E_CORRUPT, "it should list at most %d files", JC_PACKS_MAX + 1);
    for (size_t i = 0; i < json_array_size(files); i++) {
        struct jc_digest digest;
        const char *name, *sum;
        json_int_t size;

        if (json_unpack(json_array_get(files, i), "{ss sI ss}", "name", &name, "size", &size,
                        "sha256", &sum) != 0 ||
            size <= 0 || size > UINT32_MAX)
            return jc_fail(err, JC_E_CORRUPT, "file %zu lacks a sound name, size or sha256", i + 1);
        if (!jc_is_index_file(name, &digest) || strlen(sum) != DIGITS ||
            memcmp(sum, name, DIGITS) != 0)
            return jc_fail(err, JC_E_CORRUPT, "the file \"%.100s\" is not named by its sha256",
                           name);
        JC_TRY(add_file(manifest, &digest, name + DIGITS + 1, (uint64_t)size, err));
    }
    if (manifest->files.count > 0)
        manifest->root = manifest->files.items[0].digest;
    return JC_OK;
}

static enum jc_status parse_fields(struct jc_manifest *manifest, const json_t *json,
                                   struct jc_error *err)
{
    const json_t *counts = json_object_get(json, "counts");
    const char *root = json_string_value(json_object_get(json, "root")), *cursor, *checksum;
    char expected[JC_DIGEST_NAME_BUFFER];
    json_int_t format, generation, bytes;
    json_error_t fault;

    if (json_unpack_ex((json_t *)json, &fault, 0, "{sI sI ss ss sI}", "format", &format,
                       "generation", &generation, "cursor", &cursor, "checksum", &checksum, "bytes",
                       &bytes) != 0)
        return jc_fail(err, JC_E_CORRUPT, "%s", fault.text);
    JC_TRY(parse_files(manifest, json_object_get(json, "files"), err));
    for (unsigned i = 0; i < JC_TALLIES; i++) {
        const json_t *count = json_object_get(counts, COUNT_NAMES[i]);

        manifest->counts.counts[i] = (uint32_t)json_integer_value(count);
        if (!json_is_integer(count) || json_integer_value(count) != manifest->counts.counts[i])
            return jc_fail(err, JC_E_CORRUPT, "it lacks a sound count of %s", COUNT_NAMES[i]);
    }
    if ((uint64_t)bytes != jc_manifest_bytes(manifest))
        return jc_fail(err, JC_E_CORRUPT, "the sizes of its files do not add up to its bytes");
    if (strcmp(root != NULL ? root : "", root_name(manifest)) != 0)
        return jc_fail(err, JC_E_CORRUPT, "its first file is not its root");
    if (!jc_cursor_parse(cursor, &manifest->cursor) || manifest->cursor.number > INT64_MAX)
        return jc_fail(err, JC_E_CORRUPT, "\"%.100s\" is no cursor", cursor);

    if (format == 1 && manifest->files.count > 0)
        jc_coverage_doubt(&manifest->coverage);
    if (format > 1 &&
        !jc_coverage_from_json(json_object_get(json, "coverage"), &manifest->coverage))
        return jc_fail(err, JC_E_CORRUPT, "it lacks a sound coverage");

    manifest->generation = (uint64_t)generation;
    spell_checksum(manifest, (int)JC_MAX(format, 0), expected);
    if (format < 1 || generation < 0 || strcmp(checksum, expected) != 0)
        return jc_fail(err, JC_E_CORRUPT, "its checksum is wrong");
    return JC_OK;
}

enum jc_status jc_manifest_parse(struct jc_manifest *manifest, const json_t *json,
                                 const char *where, struct jc_error *err)
{
    const json_int_t format = json_integer_value(json_object_get(json, "format"));

    *manifest = (struct jc_manifest){0};
    if (format > JC_FORMAT)
        return jc_fail(err, JC_E_INPUT,
                       "%s has the newer format %" JSON_INTEGER_FORMAT
                       ", and this jetcone reads only up to %d: upgrade jetcone",
                       where, format, JC_FORMAT);

    const enum jc_status status = parse_fields(manifest, json, err);
    if (status == JC_E_CORRUPT)
        jc_error_set(err, "%s is damaged, or is not jetcone's: %s", where, err->text);
    return status;
}

enum jc_status jc_manifest_load_file(struct jc_manifest *manifest, const char *path,
                                     struct jc_error *err)
{
    json_error_t fault = {.text = "it is empty, or far too large"};
    struct jc_mapping file;
    json_t *json = NULL;

    *manifest = (struct jc_manifest){0};
    JC_TRY(jc_map(path, &file, err));
    enum jc_status status = JC_OK;
    if (file.size > 0 && file.size <= JC_MANIFEST_MAX_BYTES)
        status = jc_json_parse((const char *)file.bytes, file.size, JSON_REJECT_DUPLICATES, &json,
                               &fault, err);
    jc_unmap(file);
    JC_TRY(status);
    if (json == NULL)
        return jc_fail(err, JC_E_CORRUPT,
                       "%s is damaged: it is not JSON in UTF-8 with no byte order mark: %s", path,
                       fault.text);

    status = jc_manifest_parse(manifest, json, path, err);
    json_decref(json);
    return status;
}

enum jc_status jc_manifest_load(struct jc_manifest *manifest, const char *dir, struct jc_error *err)
{
    char path[PATH_MAX];

    *manifest = (struct jc_manifest){0};
    JC_TRY(jc_path_join(path, dir, JC_MANIFEST_NAME, err));
    return jc_manifest_load_file(manifest, path, err);
}

static bool describe_alike(const struct jc_manifest *a, const struct jc_manifest *b)
{
    bool alike =
        a->files.count == b->files.count && memcmp(&a->counts, &b->counts, sizeof a->counts) == 0;

    for (size_t i = 0; alike && i < a->files.count; i++)
        alike = a->files.items[i].size == b->files.items[i].size &&
                strcmp(a->files.items[i].name, b->files.items[i].name) == 0;
    return alike;
}

enum jc_status jc_manifest_open(const struct jc_manifest *manifest, const char *dir,
                                struct jc_generation **out, struct jc_error *err)
{
    struct jc_manifest actual;

    enum jc_status status = jc_generation_open(dir, &manifest->root, NULL, out, err);
    if (status != JC_OK)
        return status == JC_E_NOT_FOUND ? JC_E_CORRUPT : status;

    status = jc_manifest_describe(&actual, *out, manifest->generation, manifest->cursor, err);
    if (status == JC_OK && !describe_alike(manifest, &actual))
        status = jc_fail(err, JC_E_CORRUPT,
                         JC_MANIFEST_NAME " is damaged: its files or counts are not those of %s/%s",
                         dir, root_name(&actual));
    if (status != JC_OK) {
        jc_generation_unpin(*out);
        *out = NULL;
    }
    jc_manifest_release(&actual);
    return status;
}

bool jc_manifest_file_is(const struct jc_manifest_file *file, struct jc_mapping contents)
{
    if (contents.size != file->size)
        return false;
    const struct jc_digest digest = jc_digest_of(contents.bytes, contents.size);
    return jc_digest_equal(&digest, &file->digest);
}

bool jc_manifest_file_is_in(const struct jc_manifest_file *file, const char *dir)
{
    struct jc_mapping contents;
    struct jc_error ignored;
    char path[PATH_MAX];

    if (jc_path_join(path, dir, file->name, &ignored) != JC_OK ||
        jc_map(path, &contents, &ignored) != JC_OK)
        return false;
    const bool whole = jc_manifest_file_is(file, contents);
    jc_unmap(contents);
    return whole;
}
