#include "search/path_tree_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"

enum { VERSION = 1 };

#define MAGIC "jetcone tree"

enum { MAGIC_BYTES = sizeof MAGIC - 1 };

struct head {
    uint32_t seal;
    char magic[MAGIC_BYTES];
    uint32_t version;
    uint32_t sealed_size; /* With the request, and zeros up to a multiple of eight. */
    uint32_t most_jumps, history;
    uint64_t cursor_number, count;
    double radius_ly;
};

_Static_assert(sizeof(struct head) == 56 && sizeof(struct jc_tree_entry) == 16, "the layout");

static enum jc_status map_tree(const char *path, struct jc_mapping *mapping, struct jc_error *err)
{
    const size_t magic_at = offsetof(struct head, magic);
    struct stat facts;

    *mapping = (struct jc_mapping){0};
    if (stat(path, &facts) != 0 || S_ISREG(facts.st_mode))
        JC_TRY(jc_map(path, mapping, err));
    if (mapping->size < magic_at + MAGIC_BYTES ||
        memcmp(mapping->bytes + magic_at, MAGIC, MAGIC_BYTES) != 0)
        return jc_fail(err, JC_E_INPUT, "%s is not a tree that `jetcone tree build` wrote", path);
    return JC_OK;
}

enum jc_status jc_tree_file_check(const char *path, struct jc_error *err)
{
    struct jc_mapping mapping = {0};
    char folder[PATH_MAX];
    struct stat facts;

    if (access(jc_path_folder(path, folder), W_OK) != 0)
        return jc_fail_errno(err, "write", path);
    if (stat(path, &facts) != 0 || (S_ISREG(facts.st_mode) && facts.st_size == 0))
        return JC_OK;

    const enum jc_status status = map_tree(path, &mapping, err);

    jc_unmap(mapping);
    if (status == JC_E_INPUT)
        return jc_fail(err, status, "%s exists and is not a tree; name another file", path);
    return status;
}

static enum jc_status write_parts(struct jc_draft *draft, const char *path, const struct head *head,
                                  const struct jc_tree *tree, struct jc_error *err)
{
    const char *slash = strrchr(path, '/');

    JC_TRY(jc_draft_append(draft, head, head->sealed_size, err));
    JC_TRY(jc_draft_append(draft, tree->entries, tree->count * sizeof *tree->entries, err));
    return jc_draft_replace(draft, slash != NULL ? slash + 1 : path, err);
}

enum jc_status jc_tree_file_write(const char *path, const struct jc_tree *tree, const char *request,
                                  struct jc_error *err)
{
    const size_t length = strlen(request), sealed_size = sizeof(struct head) + length / 8 * 8 + 8;
    struct head *head = calloc(1, sealed_size);
    struct jc_draft draft = {0};
    char folder[PATH_MAX];

    if (head == NULL)
        return jc_fail_nomem(err);
    *head = (struct head){
        .version = VERSION,
        .sealed_size = (uint32_t)sealed_size,
        .most_jumps = tree->most_jumps,
        .history = tree->cursor.history,
        .cursor_number = tree->cursor.number,
        .count = tree->count,
        .radius_ly = tree->radius_ly,
    };
    memcpy(head->magic, MAGIC, MAGIC_BYTES);
    memcpy(head + 1, request, length + 1);
    jc_seal(head, sealed_size);

    enum jc_status status = jc_draft_open(&draft, jc_path_folder(path, folder), err);

    if (status == JC_OK)
        status = write_parts(&draft, path, head, tree, err);
    jc_draft_close(&draft);
    free(head);
    return status;
}

static bool is_whole(const struct head *head, size_t size)
{
    const size_t sealed_size = head->sealed_size;

    return sealed_size > sizeof *head && sealed_size <= size && sealed_size % 8 == 0 &&
           jc_is_sealed(head, sealed_size) && ((const char *)head)[sealed_size - 1] == '\0' &&
           (size - sealed_size) % sizeof(struct jc_tree_entry) == 0 &&
           (size - sealed_size) / sizeof(struct jc_tree_entry) == head->count;
}

enum jc_status jc_tree_file_open(const char *path, struct jc_tree_file *file, struct jc_error *err)
{
    JC_TRY(map_tree(path, &file->mapping, err));

    const struct head *head = (const struct head *)file->mapping.bytes;
    const bool has_head = file->mapping.size >= sizeof *head;

    if (has_head && head->version != VERSION)
        return jc_fail(err, JC_E_INPUT, "%s is from another version of jetcone; rebuild it", path);
    if (!has_head || !is_whole(head, file->mapping.size))
        return jc_fail(err, JC_E_CORRUPT, "%s is damaged; rebuild it", path);
    file->request = (const char *)(head + 1);
    file->tree =
        (struct jc_tree){(const struct jc_tree_entry *)(file->mapping.bytes + head->sealed_size),
                         head->count,
                         head->radius_ly,
                         {head->history, head->cursor_number},
                         head->most_jumps};
    return JC_OK;
}
