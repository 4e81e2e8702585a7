#include "input/unpack.h"

#include <bzlib.h>
#include <errno.h>
#include <fcntl.h>
#include <isa-l/igzip_lib.h>
#include <poll.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    STORED_BYTES = 256 << 10,
    /* ISA-L forgets a gzip header's flags if the header arrives in pieces. */
    HEADER_BYTES = 128 << 10,
    /* The most that Linux grants by default. With 64 KB, writer and reader take turns. */
    PIPE_BYTES = 1 << 20,
};

enum packing { UNSEEN, PLAIN, GZIP, BZIP2 };

struct jc_unpacker {
    const char *name;
    int fd, interrupt_fd;
    uint64_t offset, size;
    bool drained; /* The file has no more bytes. */
    bool in_stream;
    enum packing packing;
    struct inflate_state gzip;
    bz_stream bzip2;
    char *next, *end; /* What is unread of `stored`. */
    char stored[STORED_BYTES];
};

/* The part of the caller's buffer that is still empty. */
struct room {
    char *next, *end;
};

static enum jc_status open_file(struct jc_unpacker *unpacker, const char *path,
                                struct jc_error *err)
{
    struct stat file;

    unpacker->fd = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(path, O_RDONLY | O_CLOEXEC);
    if (unpacker->fd < 0 || fstat(unpacker->fd, &file) != 0) {
        (void)jc_fail_errno(err, "open", unpacker->name);
        return JC_E_INPUT;
    }
    if (S_ISDIR(file.st_mode))
        return jc_fail(err, JC_E_INPUT, "%s is a folder: name the files in it", unpacker->name);
    if (S_ISREG(file.st_mode))
        unpacker->size = (uint64_t)file.st_size;
    if (S_ISFIFO(file.st_mode))
        (void)fcntl(unpacker->fd, F_SETPIPE_SZ, PIPE_BYTES); /* Only a matter of speed. */

    unpacker->interrupt_fd = eventfd(0, EFD_CLOEXEC);
    return unpacker->interrupt_fd >= 0 ? JC_OK : jc_fail_errno(err, "open", unpacker->name);
}

enum jc_status jc_unpacker_open(const char *path, const char *name, struct jc_unpacker **out,
                                struct jc_error *err)
{
    struct jc_unpacker *unpacker = calloc(1, sizeof *unpacker);

    *out = NULL;
    if (unpacker == NULL)
        return jc_fail_nomem(err);
    unpacker->name = name;
    unpacker->interrupt_fd = -1;
    unpacker->next = unpacker->end = unpacker->stored;

    const enum jc_status status = open_file(unpacker, path, err);
    if (status == JC_OK)
        *out = unpacker;
    else
        jc_unpacker_close(unpacker);
    return status;
}

void jc_unpacker_close(struct jc_unpacker *unpacker)
{
    if (unpacker == NULL)
        return;
    if (unpacker->packing == BZIP2 && unpacker->in_stream)
        BZ2_bzDecompressEnd(&unpacker->bzip2);
    if (unpacker->fd >= 0)
        (void)close(unpacker->fd);
    if (unpacker->interrupt_fd >= 0)
        (void)close(unpacker->interrupt_fd);
    free(unpacker);
}

void jc_unpacker_interrupt(struct jc_unpacker *unpacker)
{
    (void)eventfd_write(unpacker->interrupt_fd, 1);
}

uint64_t jc_unpacker_offset(const struct jc_unpacker *unpacker)
{
    return unpacker->offset;
}

uint64_t jc_unpacker_size(const struct jc_unpacker *unpacker)
{
    return unpacker->size;
}

/* One read of the file, which advances *next. */
static enum jc_status read_some(struct jc_unpacker *unpacker, char **next, const char *end,
                                struct jc_error *err)
{
    struct pollfd waits[] = {{unpacker->fd, POLLIN, 0}, {unpacker->interrupt_fd, POLLIN, 0}};
    ssize_t got = poll(waits, JC_COUNT(waits), -1);

    if (got > 0 && waits[1].revents != 0)
        return jc_fail(err, JC_E_IO, "read %s: interrupted", unpacker->name);
    if (got > 0)
        got = read(unpacker->fd, *next, (size_t)(end - *next));
    if (got < 0)
        return errno == EINTR || errno == EAGAIN ? JC_OK
                                                 : jc_fail_errno(err, "read", unpacker->name);
    *next += got;
    unpacker->offset += (uint64_t)got;
    unpacker->drained = got == 0;
    return JC_OK;
}

static size_t unread(const struct jc_unpacker *unpacker)
{
    return (size_t)(unpacker->end - unpacker->next);
}

/* Gathers that many stored bytes, or all that are left. */
static enum jc_status gather(struct jc_unpacker *unpacker, size_t wanted, struct jc_error *err)
{
    const size_t kept = unread(unpacker);

    if (kept >= wanted || unpacker->drained)
        return JC_OK;
    unpacker->next = memmove(unpacker->stored, unpacker->next, kept);
    unpacker->end = unpacker->stored + kept;
    while (unread(unpacker) < wanted && !unpacker->drained)
        JC_TRY(read_some(unpacker, &unpacker->end, unpacker->stored + STORED_BYTES, err));
    return JC_OK;
}

static enum packing packing_ahead(const struct jc_unpacker *unpacker)
{
    if (unread(unpacker) >= 2 && memcmp(unpacker->next, "\x1f\x8b", 2) == 0)
        return GZIP;
    if (unread(unpacker) >= 3 && memcmp(unpacker->next, "BZh", 3) == 0)
        return BZIP2;
    return PLAIN;
}

static enum jc_status fail_stream(const struct jc_unpacker *unpacker, const char *state,
                                  const char *cause, struct jc_error *err)
{
    return jc_fail(err, JC_E_INPUT, "%s is %s: its %s data %s; fetch it again", unpacker->name,
                   state, unpacker->packing == GZIP ? "gzip" : "bzip2", cause);
}

static enum jc_status copy_plain(struct jc_unpacker *unpacker, struct room *room,
                                 struct jc_error *err)
{
    const size_t size = JC_MIN(unread(unpacker), (size_t)(room->end - room->next));

    if (size == 0)
        return read_some(unpacker, &room->next, room->end, err);
    room->next = mempcpy(room->next, unpacker->next, size);
    unpacker->next += size;
    return JC_OK;
}

static enum jc_status inflate_gzip(struct jc_unpacker *unpacker, struct room *room,
                                   struct jc_error *err)
{
    struct inflate_state *gzip = &unpacker->gzip;

    gzip->next_in = (uint8_t *)unpacker->next;
    gzip->avail_in = (uint32_t)unread(unpacker);
    gzip->next_out = (uint8_t *)room->next;
    gzip->avail_out = (uint32_t)(room->end - room->next);

    const int result = isal_inflate(gzip);
    unpacker->next = (char *)gzip->next_in;
    room->next = (char *)gzip->next_out;
    if (result == ISAL_INCORRECT_CHECKSUM)
        return fail_stream(unpacker, "damaged", "fails its checksum", err);
    if (result != ISAL_DECOMP_OK)
        return fail_stream(unpacker, "damaged", "is invalid", err);
    unpacker->in_stream = gzip->block_state != ISAL_BLOCK_FINISH;
    return JC_OK;
}

static enum jc_status inflate_bzip2(struct jc_unpacker *unpacker, struct room *room,
                                    struct jc_error *err)
{
    bz_stream *bzip2 = &unpacker->bzip2;

    bzip2->next_in = unpacker->next;
    bzip2->avail_in = (unsigned)unread(unpacker);
    bzip2->next_out = room->next;
    bzip2->avail_out = (unsigned)(room->end - room->next);

    const int result = BZ2_bzDecompress(bzip2);
    unpacker->next = bzip2->next_in;
    room->next = bzip2->next_out;
    if (result == BZ_MEM_ERROR)
        return jc_fail_nomem(err);
    if (result != BZ_OK && result != BZ_STREAM_END)
        return fail_stream(unpacker, "damaged", "is invalid or fails its checksum", err);
    if (result == BZ_STREAM_END) {
        BZ2_bzDecompressEnd(bzip2);
        unpacker->in_stream = false;
    }
    return JC_OK;
}

static enum jc_status continue_stream(struct jc_unpacker *unpacker, struct room *room,
                                      struct jc_error *err)
{
    JC_TRY(gather(unpacker, 1, err));

    const bool starved = unread(unpacker) == 0;
    JC_TRY((unpacker->packing == GZIP ? inflate_gzip : inflate_bzip2)(unpacker, room, err));
    if (starved && unpacker->in_stream && room->next < room->end)
        return fail_stream(unpacker, "truncated", "ends early", err);
    return JC_OK;
}

/* Starts the next stream, if there is one. As for gzip(1), zeros after a stream are padding. */
static enum jc_status start_stream(struct jc_unpacker *unpacker, struct jc_error *err)
{
    JC_TRY(gather(unpacker, HEADER_BYTES, err));
    if (unread(unpacker) == 0 || *unpacker->next == 0) {
        while (unread(unpacker) > 0 && *unpacker->next == 0)
            unpacker->next++;
        return JC_OK;
    }
    if (packing_ahead(unpacker) == PLAIN)
        return fail_stream(unpacker, "damaged", "is followed by other bytes", err);

    unpacker->packing = packing_ahead(unpacker);
    if (unpacker->packing == GZIP) {
        isal_inflate_init(&unpacker->gzip);
        unpacker->gzip.crc_flag = ISAL_GZIP;
    } else if (BZ2_bzDecompressInit(&unpacker->bzip2, 0, 0) != BZ_OK) {
        return jc_fail_nomem(err);
    }
    unpacker->in_stream = true;
    return JC_OK;
}

enum jc_status jc_unpacker_read(struct jc_unpacker *unpacker, char *buffer, size_t size,
                                size_t *filled, struct jc_error *err)
{
    struct room room = {buffer, buffer + size};

    if (unpacker->packing == UNSEEN) {
        JC_TRY(gather(unpacker, sizeof "BZh", err));
        unpacker->packing = packing_ahead(unpacker);
    }
    while (room.next < room.end) {
        if (unpacker->in_stream)
            JC_TRY(continue_stream(unpacker, &room, err));
        else if (unpacker->drained && unread(unpacker) == 0)
            break;
        else if (unpacker->packing == PLAIN)
            JC_TRY(copy_plain(unpacker, &room, err));
        else
            JC_TRY(start_stream(unpacker, err));
    }
    *filled = (size_t)(room.next - buffer);
    return JC_OK;
}
