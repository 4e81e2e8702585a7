#include "input/readahead.h"

#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "input/unpack.h"

enum { CHUNKS = 16, CHUNKS_PER_PROGRESS = (1 << 20) / JC_CHUNK_BYTES };

struct chunk {
    enum jc_status status;
    size_t size;
    uint64_t stored_offset;
    char bytes[JC_CHUNK_BYTES];
};

struct jc_readahead {
    struct jc_unpacker *unpacker;
    const struct jc_progress *progress;
    struct jc_thread thread;
    struct jc_error failure; /* Explains the chunk that failed. */

    pthread_mutex_t lock; /* Guards the next three. */
    uint64_t filled, taken;
    bool closing;
    pthread_cond_t changed;

    struct chunk ring[CHUNKS];
};

/* Returns NULL when the file is being closed. */
static struct chunk *await_empty_chunk(struct jc_readahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    while (ahead->filled - ahead->taken == CHUNKS && !ahead->closing)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    struct chunk *chunk = ahead->closing ? NULL : &ahead->ring[ahead->filled % CHUNKS];
    pthread_mutex_unlock(&ahead->lock);
    return chunk;
}

static const struct chunk *await_full_chunk(struct jc_readahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    while (ahead->filled == ahead->taken)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    return &ahead->ring[ahead->taken % CHUNKS];
}

static void count_chunk(struct jc_readahead *ahead, uint64_t *counter)
{
    pthread_mutex_lock(&ahead->lock);
    ++*counter;
    pthread_mutex_unlock(&ahead->lock);
    pthread_cond_signal(&ahead->changed);
}

static void *fill_chunks(void *context)
{
    struct jc_readahead *ahead = context;
    struct chunk *chunk;

    for (bool more = true; more && (chunk = await_empty_chunk(ahead)) != NULL;) {
        chunk->status = jc_unpacker_read(ahead->unpacker, chunk->bytes, JC_CHUNK_BYTES,
                                         &chunk->size, &ahead->failure);
        chunk->stored_offset = jc_unpacker_offset(ahead->unpacker);
        more = chunk->status == JC_OK && chunk->size == JC_CHUNK_BYTES;
        count_chunk(ahead, &ahead->filled);
    }
    return NULL;
}

enum jc_status jc_readahead_open(const char *path, const char *name,
                                 const struct jc_progress *progress, struct jc_readahead **out,
                                 struct jc_error *err)
{
    struct jc_readahead *ahead = calloc(1, sizeof *ahead);

    *out = NULL;
    if (ahead == NULL)
        return jc_fail_nomem(err);
    ahead->progress = progress;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);

    enum jc_status status = jc_unpacker_open(path, name, &ahead->unpacker, err);
    if (status == JC_OK)
        status = jc_thread_start(&ahead->thread, fill_chunks, ahead, err);
    if (status == JC_OK)
        *out = ahead;
    else
        jc_readahead_close(ahead);
    return status;
}

void jc_readahead_close(struct jc_readahead *ahead)
{
    if (ahead == NULL)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->closing = true;
    pthread_mutex_unlock(&ahead->lock);
    pthread_cond_signal(&ahead->changed);
    if (ahead->unpacker != NULL)
        jc_unpacker_interrupt(ahead->unpacker);
    jc_thread_join(&ahead->thread);
    jc_unpacker_close(ahead->unpacker);
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    free(ahead);
}

enum jc_status jc_readahead_take(struct jc_readahead *ahead, char buffer[JC_CHUNK_BYTES],
                                 size_t *size, struct jc_error *err)
{
    const struct chunk *chunk = await_full_chunk(ahead);
    const struct jc_progress *progress = ahead->progress;

    if (chunk->status != JC_OK) {
        *err = ahead->failure;
        return chunk->status;
    }
    *size = chunk->size;
    memcpy(buffer, chunk->bytes, chunk->size);
    if (progress != NULL && (ahead->taken % CHUNKS_PER_PROGRESS == 0 || *size < JC_CHUNK_BYTES))
        progress->tell(progress->context, "reading", chunk->stored_offset,
                       jc_unpacker_size(ahead->unpacker));
    count_chunk(ahead, &ahead->taken);
    return JC_OK;
}
