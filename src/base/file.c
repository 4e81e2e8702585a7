#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"

enum { LOCK_POLL_US = 5000, FOLDERS_OPEN_MAX = 8 };

enum jc_status jc_path_join(char path[PATH_MAX], const char *dir, const char *name,
                            struct jc_error *err)
{
    if (snprintf(path, PATH_MAX, "%s/%s", dir, name) >= PATH_MAX)
        return jc_fail(err, JC_E_INPUT, "the path of %s is too long in %s", name, dir);
    return JC_OK;
}

const char *jc_path_folder(const char *path, char buffer[PATH_MAX])
{
    snprintf(buffer, PATH_MAX, "%s", path);
    return dirname(buffer);
}

bool jc_file_exists(const char *dir, const char *name)
{
    struct jc_error ignored;
    char path[PATH_MAX];

    return jc_path_join(path, dir, name, &ignored) == JC_OK && access(path, F_OK) == 0;
}

enum jc_status jc_dir_make(const char *dir, struct jc_error *err)
{
    char copy[PATH_MAX];

    if (access(dir, F_OK) == 0)
        return JC_OK;
    if (errno != ENOENT || dir[0] == '\0')
        return jc_fail_errno(err, "create", dir);

    const char *parent = jc_path_folder(dir, copy);
    JC_TRY(jc_dir_make(parent, err));
    if (mkdir(dir, 0777) != 0 && errno != EEXIST)
        return jc_fail_errno(err, "create", dir);
    return jc_dir_sync(parent, err);
}

enum jc_status jc_dir_sync(const char *dir, struct jc_error *err)
{
    const int fd = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (fd < 0)
        return jc_fail_errno(err, "open", dir);
    const enum jc_status status = fsync(fd) == 0 ? JC_OK : jc_fail_errno(err, "sync", dir);
    close(fd);
    return status;
}

void jc_dir_sweep(const char *dir, bool (*keep)(const void *context, const char *name),
                  const void *context)
{
    DIR *listing = opendir(dir);

    if (listing == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
        if (!keep(context, entry->d_name))
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

static bool keep_none(const void *context, const char *name)
{
    (void)context, (void)name;
    return false;
}

void jc_dir_empty(const char *dir)
{
    jc_dir_sweep(dir, keep_none, NULL);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *where)
{
    (void)facts, (void)kind, (void)where;
    remove(path);
    return 0;
}

void jc_dir_remove(const char *dir)
{
    nftw(dir, remove_entry, FOLDERS_OPEN_MAX, FTW_DEPTH | FTW_PHYS);
}

enum jc_status jc_rename(const char *from, const char *to, struct jc_error *err)
{
    return rename(from, to) == 0 ? JC_OK : jc_fail_errno(err, "create", to);
}

enum jc_status jc_file_link(const char *from_dir, const char *to_dir, const char *name,
                            struct jc_error *err)
{
    char from[PATH_MAX], to[PATH_MAX];

    JC_TRY(jc_path_join(from, from_dir, name, err));
    JC_TRY(jc_path_join(to, to_dir, name, err));
    if (linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0 || errno == EEXIST)
        return JC_OK;
    return errno == ENOENT ? jc_fail(err, JC_E_NOT_FOUND, "%s is missing", from)
                           : jc_fail_errno(err, "create", to);
}

enum jc_status jc_file_settle(const char *from_dir, const char *to_dir, const char *name,
                              struct jc_error *err)
{
    char from[PATH_MAX], to[PATH_MAX];
    struct stat facts;

    JC_TRY(jc_path_join(from, from_dir, name, err));
    JC_TRY(jc_path_join(to, to_dir, name, err));
    const int fd = open(from, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return jc_fail_errno(err, "open", from);

    const bool done = fstat(fd, &facts) == 0 && !fchmod(fd, facts.st_mode & 0444) && !fsync(fd);
    const enum jc_status status = done ? JC_OK : jc_fail_errno(err, "sync", from);
    close(fd);
    return status == JC_OK ? jc_rename(from, to, err) : status;
}

static void spell_draft(const struct jc_draft *draft, char path[JC_DRAFT_PATH_BUFFER])
{
    snprintf(path, JC_DRAFT_PATH_BUFFER, "/proc/self/fd/%d", draft->fd);
}

static enum jc_status open_draft(struct jc_draft *draft, const char *dir, mode_t mode,
                                 struct jc_error *err)
{
    const int fd = open(dir, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);

    if (fd < 0)
        return jc_fail_errno(err, "create a file in", dir);
    *draft = (struct jc_draft){.dir = dir, .fd = fd};
    return JC_OK;
}

enum jc_status jc_draft_open(struct jc_draft *draft, const char *dir, struct jc_error *err)
{
    return open_draft(draft, dir, 0444, err);
}

enum jc_status jc_draft_open_shared(struct jc_draft *draft, const char *dir,
                                    char path[JC_DRAFT_PATH_BUFFER], struct jc_error *err)
{
    JC_TRY(open_draft(draft, dir, 0666, err));
    spell_draft(draft, path);
    return JC_OK;
}

enum jc_status jc_draft_resume(struct jc_draft *draft, const char *dir, const char *name,
                               struct jc_error *err)
{
    char path[PATH_MAX];

    JC_TRY(jc_path_join(path, dir, name, err));
    const int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0)
        return jc_fail_errno(err, "create", path);
    *draft = (struct jc_draft){.dir = dir, .fd = fd, .size = (uint64_t)lseek(fd, 0, SEEK_END)};
    return JC_OK;
}

enum jc_status jc_draft_append(struct jc_draft *draft, const void *bytes, size_t size,
                               struct jc_error *err)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(draft->fd, (const char *)bytes + done, size - done);

        if (written < 0 && errno != EINTR)
            return jc_fail_errno(err, "write a file in", draft->dir);
        done += (size_t)JC_MAX(written, 0);
    }
    draft->size += size;
    return JC_OK;
}

enum jc_status jc_draft_read(const struct jc_draft *draft, uint64_t offset, void *bytes,
                             size_t size, struct jc_error *err)
{
    errno = EIO;
    if (pread(draft->fd, bytes, size, (off_t)offset) != (ssize_t)size)
        return jc_fail_errno(err, "read a temporary file in", draft->dir);
    return JC_OK;
}

void jc_draft_expect(const struct jc_draft *draft, uint64_t start, uint64_t end)
{
    if (start < end) /* No length would mean all the rest. */
        posix_fadvise(draft->fd, (off_t)start, (off_t)(end - start), POSIX_FADV_WILLNEED);
}

/* Where holes cannot be made, the space comes back on closing. */
void jc_draft_discard(const struct jc_draft *draft, uint64_t start, uint64_t end)
{
    fallocate(draft->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)start,
              (off_t)(end - start));
}

void jc_draft_write_back(const struct jc_draft *draft)
{
    sync_file_range(draft->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

enum jc_status jc_draft_publish(const struct jc_draft *draft, const char *name,
                                struct jc_error *err)
{
    char self[JC_DRAFT_PATH_BUFFER], path[PATH_MAX];

    JC_TRY(jc_path_join(path, draft->dir, name, err));
    spell_draft(draft, self);
    if (fsync(draft->fd) != 0)
        return jc_fail_errno(err, "sync", path);
    if (linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0 && errno != EEXIST)
        return jc_fail_errno(err, "create", path);
    return JC_OK;
}

enum jc_status jc_draft_replace(const struct jc_draft *draft, const char *name,
                                struct jc_error *err)
{
    char interim_name[32], interim[PATH_MAX], path[PATH_MAX];

    snprintf(interim_name, sizeof interim_name, ".jetcone-draft-%d", gettid());
    JC_TRY(jc_path_join(interim, draft->dir, interim_name, err));
    JC_TRY(jc_path_join(path, draft->dir, name, err));
    unlink(interim);
    JC_TRY(jc_draft_publish(draft, interim_name, err));
    if (rename(interim, path) == 0)
        return JC_OK;

    const enum jc_status status = jc_fail_errno(err, "replace", path);
    unlink(interim);
    return status;
}

void jc_draft_close(struct jc_draft *draft)
{
    if (draft->dir != NULL)
        close(draft->fd);
    *draft = (struct jc_draft){0};
}

enum jc_status jc_file_publish(const char *dir, const char *name, const void *bytes, size_t size,
                               struct jc_error *err)
{
    struct jc_draft draft;

    JC_TRY(jc_draft_open(&draft, dir, err));
    enum jc_status status = jc_draft_append(&draft, bytes, size, err);
    if (status == JC_OK)
        status = jc_draft_publish(&draft, name, err);
    jc_draft_close(&draft);
    return status;
}

enum jc_status jc_map(const char *path, struct jc_mapping *mapping, struct jc_error *err)
{
    enum jc_status status = JC_OK;
    struct stat facts;

    *mapping = (struct jc_mapping){0};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT)
        return jc_fail(err, JC_E_NOT_FOUND, "%s is missing", path);
    if (fd < 0)
        return jc_fail_errno(err, "open", path);

    if (fstat(fd, &facts) != 0) {
        status = jc_fail_errno(err, "examine", path);
    } else if (facts.st_size > 0) {
        const void *bytes = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_SHARED, fd, 0);

        if (bytes == MAP_FAILED)
            status = jc_fail_errno(err, "map", path);
        else
            *mapping = (struct jc_mapping){bytes, (size_t)facts.st_size};
    }
    close(fd);
    return status;
}

void jc_unmap(struct jc_mapping mapping)
{
    if (mapping.bytes != NULL)
        munmap((void *)mapping.bytes, mapping.size);
}

void jc_mapping_shed(struct jc_mapping mapping)
{
    madvise((void *)mapping.bytes, mapping.size, MADV_DONTNEED);
}

enum jc_status jc_lock(const char *dir, const char *name, double wait_s, int *fd,
                       struct jc_error *err)
{
    const double deadline = jc_monotonic_s() + wait_s;
    char path[PATH_MAX];

    *fd = -1;
    JC_TRY(jc_path_join(path, dir, name, err));
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return jc_fail_errno(err, "open", path);

    while (flock(file, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || jc_monotonic_s() >= deadline) {
            const bool held = errno == EWOULDBLOCK;
            const enum jc_status status = jc_fail_errno(err, "lock", path);

            close(file);
            return held ? JC_E_BUSY : status;
        }
        usleep(LOCK_POLL_US);
    }
    *fd = file;
    return JC_OK;
}
