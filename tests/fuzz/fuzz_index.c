/* A generation's files. The input is a list of edits to sound ones, whose checksums are then made
 * right again, so that the damage reaches the code behind them. */
#include <stdio.h>
#include <unistd.h>

#include "index/builder.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "view/names.h"
#include "view/near.h"
#include "view/stack.h"

struct __attribute__((packed)) edit {
    uint16_t offset;
    uint8_t file, value;
};

enum { FILES_MAX = 8 };

static char dir[] = "/tmp/jetcone-fuzz-XXXXXX";
static struct jc_digest digest;
static struct file {
    char path[PATH_MAX];
    size_t size;
    _Alignas(JC_PAGE_ALIGNMENT) uint8_t sound[1 << 16], bytes[1 << 16];
} files[FILES_MAX]; /* The root, then the packs. */
static size_t file_count;

static void remember(const struct jc_digest *name_from, const char *extension,
                     struct jc_mapping contents)
{
    struct file *file = &files[file_count++];
    char name[JC_DIGEST_NAME_BUFFER];
    struct jc_error err;

    jc_digest_name(name_from, extension, name);
    assert_ok(jc_path_join(file->path, dir, name, &err));
    assert(contents.size <= sizeof file->sound);
    file->size = contents.size;
    memcpy(file->sound, contents.bytes, contents.size);
}

static void remove_files(void)
{
    for (size_t i = 0; i < file_count; i++)
        unlink(files[i].path);
    rmdir(dir);
}

static void build_files(void)
{
    struct jc_generation *generation;
    struct jc_builder *builder;
    struct jc_error err;

    assert_ok(jc_builder_open(jc_generation_empty(), mkdtemp(dir), &builder, &err));
    for (size_t i = 0; i < FUZZ_SYSTEMS; i++)
        assert_ok(jc_builder_change(builder, NULL, &fuzz_systems()[i], &err));
    assert_ok(jc_builder_finish(builder, NULL, &generation, &err));
    jc_builder_close(builder);

    assert(generation->pack_count < FILES_MAX);
    digest = generation->digest;
    remember(&digest, JC_ROOT_EXTENSION, generation->root);
    for (uint32_t i = 0; i < generation->pack_count; i++)
        remember(&generation->entries[i].digest, JC_PACK_EXTENSION, generation->packs[i]->contents);
    jc_generation_unpin(generation);
    atexit(remove_files);
}

static void seal_pages(struct file *pack)
{
    for (size_t at = 0; at < pack->size - JC_PACK_TAIL;
         at += ((const struct jc_page *)(pack->sound + at))->size) {
        struct jc_page *page = (struct jc_page *)(pack->bytes + at);

        if (page->size >= sizeof *page && page->size <= pack->size - at)
            jc_seal(page, page->size);
    }
}

static void write_edited(const struct edit *edits, size_t count)
{
    assert(file_count > 0);
    for (struct file *file = files; file < files + file_count; file++)
        memcpy(file->bytes, file->sound, file->size);
    for (const struct edit *edit = edits; edit < edits + count; edit++) {
        struct file *file = &files[edit->file % file_count];

        file->bytes[edit->offset % file->size] = edit->value;
    }
    jc_seal(files[0].bytes, files[0].size);
    for (size_t i = 1; i < file_count; i++)
        seal_pages(&files[i]);

    for (const struct file *file = files; file < files + file_count; file++) {
        unlink(file->path);
        FILE *out = fopen(file->path, "w");
        assert(out != NULL);
        fwrite(file->bytes, 1, file->size, out);
        fclose(out);
    }
}

static void allow_damage(enum jc_status status)
{
    assert(status == JC_OK || status == JC_E_CORRUPT);
}

static void ask_everything(const struct jc_view *view)
{
    static struct jc_system systems[FUZZ_SYSTEMS];
    struct jc_near_query query = {.radius_ly = 1e4, .classes = JC_ANY_CLASS, .limit = FUZZ_SYSTEMS};
    char name[JC_NAME_BUFFER];
    struct jc_error err;
    size_t count = 0;
    bool found;

    allow_damage(jc_view_near(view, &query, systems, &count, &err));
    for (size_t i = 0; i < count; i++)
        jc_name_spell(&systems[i].name, systems[i].star.id64, name);
    query.classes = UINT64_C(1) << JC_CLASS_NEUTRON;
    allow_damage(jc_view_near(view, &query, systems, &count, &err));

    for (size_t i = 0; i < FUZZ_SYSTEMS; i += 37) {
        const struct jc_system *system = &fuzz_systems()[i + 1];

        allow_damage(jc_view_get(view, system->star.id64, systems, &found, &err));
        allow_damage(jc_view_any_fuel(view, system->star.at, 5, 1500, &found, &err));
        jc_name_spell(&system->name, system->star.id64, name);
        allow_damage(jc_view_named(view, name, &(struct jc_matches){systems, 0, 4}, &err));
        name[3] = '\0';
        allow_damage(jc_view_complete(view, name, &(struct jc_matches){systems, 0, 4}, &err));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct jc_generation *generation;
    struct jc_error err;
    struct jc_view *view;

    if (file_count == 0)
        build_files();
    write_edited((const struct edit *)data, size / sizeof(struct edit));
    if (jc_generation_open(dir, &digest, NULL, &generation, &err) != JC_OK) {
        assert(size >= sizeof(struct edit)); /* Else no input would get any further. */
        return 0;
    }
    assert_ok(jc_view_open(generation, (struct jc_cursor){0}, &view, &err));
    ask_everything(view);
    jc_view_unpin(view);
    jc_generation_unpin(generation);
    return 0;
}
