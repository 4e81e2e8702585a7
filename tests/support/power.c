#include "support/power.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/random.h"
#include "support/check.h"

enum { NODES_MAX = 256, NAMES_MAX = 64, SECTOR = 512 };

struct listing {
    size_t count;
    struct {
        char name[NAME_MAX + 1];
        struct node *node;
    } entries[NAMES_MAX];
};

/* A file or folder, as it was last synced. Holding it open keeps its number from reuse. */
static struct node {
    ino_t number;
    int fd;
    bool is_folder;
    uint8_t *bytes;
    size_t size;
    struct listing listing;
} nodes[NODES_MAX];

static size_t node_count;

static struct node *node_at(int dir, const char *path)
{
    struct stat facts;

    assert_int_equal(fstatat(dir, path, &facts, 0), 0);
    for (size_t i = 0; i < node_count; i++)
        if (nodes[i].number == facts.st_ino)
            return &nodes[i];

    assert_true(node_count < NODES_MAX);
    struct node *node = &nodes[node_count++];
    node->number = facts.st_ino;
    node->fd = openat(dir, path, O_RDONLY);
    node->is_folder = S_ISDIR(facts.st_mode);
    return node;
}

static struct node *node_of(int fd)
{
    char path[32];

    sprintf(path, "/proc/self/fd/%d", fd);
    return node_at(AT_FDCWD, path);
}

static void list(const struct node *folder, struct listing *listing)
{
    DIR *dir = fdopendir(openat(folder->fd, ".", O_RDONLY));

    listing->count = 0;
    for (const struct dirent *entry; (entry = readdir(dir)) != NULL;) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        assert_true(listing->count < NAMES_MAX);
        memcpy(listing->entries[listing->count].name, entry->d_name, strlen(entry->d_name) + 1);
        listing->entries[listing->count++].node = node_at(folder->fd, entry->d_name);
    }
    closedir(dir);
}

/* The saboteur counts malloc(), but not this. */
static uint8_t *contents(const struct node *file, size_t *size)
{
    void *bytes = NULL;

    *size = (size_t)lseek(file->fd, 0, SEEK_END);
    assert_int_equal(posix_memalign(&bytes, SECTOR, *size + 1), 0);
    assert_int_equal(pread(file->fd, bytes, *size, 0), *size);
    return bytes;
}

static void sync_node(struct node *node, bool deeply)
{
    if (!node->is_folder) {
        node->bytes = contents(node, &node->size);
        return;
    }
    list(node, &node->listing);
    for (size_t i = 0; deeply && i < node->listing.count; i++)
        sync_node(node->listing.entries[i].node, true);
}

void power_watch(const char *dir)
{
    sync_node(node_at(AT_FDCWD, dir), true);
}

void power_synced(int fd)
{
    if (node_count > 0)
        sync_node(node_of(fd), false);
}

void power_synced_part(int fd, size_t offset, size_t size)
{
    if (node_count == 0)
        return;
    struct node *file = node_of(fd);
    if (offset + size <= file->size)
        assert_int_equal(pread(file->fd, file->bytes + offset, size, (off_t)offset), size);
}

static unsigned luck(uint64_t *seed, unsigned outcomes)
{
    return *seed != 0 ? jc_random_below(seed, outcomes) : 0;
}

static void leave_file(const struct node *file, const char *to, uint64_t *seed)
{
    size_t size;
    uint8_t *bytes = contents(file, &size);
    FILE *out = fopen(to, "w");

    if (size > file->size && luck(seed, 2) == 0)
        size = file->size;
    for (size_t at = 0; at < size; at += SECTOR) {
        const size_t length = JC_MIN(SECTOR, size - at);
        uint8_t old[SECTOR] = {0};

        if (at < file->size)
            memcpy(old, file->bytes + at, JC_MIN(length, file->size - at));
        const unsigned fate = memcmp(old, bytes + at, length) != 0 ? luck(seed, 3) : 0;
        if (fate == 2)
            memset(old, 0xa5, length);
        fwrite(fate == 1 ? bytes + at : old, 1, length, out);
    }
    assert_int_equal(fclose(out), 0);
}

static struct node *find(const struct listing *listing, const char *name)
{
    for (size_t i = 0; i < listing->count; i++)
        if (strcmp(listing->entries[i].name, name) == 0)
            return listing->entries[i].node;
    return NULL;
}

static void leave(const struct node *node, const char *to, uint64_t *seed);

static void leave_entry(const struct node *synced, const struct node *present, const char *dir,
                        const char *name, uint64_t *seed)
{
    const struct node *left = luck(seed, 2) == 0 ? synced : present;
    char path[PATH_MAX];
    struct jc_error err;

    assert_ok(jc_path_join(path, dir, name, &err));
    if (left != NULL)
        leave(left, path, seed);
}

static void leave(const struct node *node, const char *to, uint64_t *seed)
{
    const struct listing *synced = &node->listing;
    struct listing now;

    if (!node->is_folder) {
        leave_file(node, to, seed);
        return;
    }
    assert_int_equal(mkdir(to, 0777), 0);
    list(node, &now);
    for (size_t i = 0; i < synced->count; i++)
        leave_entry(synced->entries[i].node, find(&now, synced->entries[i].name), to,
                    synced->entries[i].name, seed);
    for (size_t i = 0; i < now.count; i++)
        if (find(synced, now.entries[i].name) == NULL)
            leave_entry(NULL, now.entries[i].node, to, now.entries[i].name, seed);
}

void power_cut(const char *to, uint64_t seed)
{
    leave(&nodes[0], to, &seed);
}
