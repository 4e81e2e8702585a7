#include "index/writer.h"

#include <stdlib.h>

#include "base/thread.h"

enum { PACK_BYTES = 64 << 20 };

/* Systems are nine tenths of the bytes. The rest is read and replaced far more often, so it is
 * kept together in packs of its own, which stay cached and die young. */
enum { STREAM_BULK, STREAM_HOT, STREAMS };

struct stream {
    JC_ARRAY(uint8_t) bytes;
    uint32_t pack; /* Meaningful while there are bytes. */
};

struct slot {
    struct jc_pack_entry entry;
    struct jc_draft file; /* Open for a new pack. */
};

/* A full pack is hashed and written by a thread, while the next one fills. */
struct shipment {
    struct stream cargo;
    struct jc_digest digest;
    struct jc_draft file;
    enum jc_status status;
    struct jc_error err;
};

struct jc_writer {
    const struct jc_generation *base;
    const char *dir;
    JC_ARRAY(struct slot) slots;
    struct stream streams[STREAMS];
    struct jc_listing tops[JC_TABLES];
    struct shipment shipment; /* It belongs to the thread while there is one. */
    struct jc_thread thread;
};

enum jc_status jc_writer_open(const struct jc_generation *base, const char *dir,
                              struct jc_writer **out, struct jc_error *err)
{
    struct jc_writer *writer = calloc(1, sizeof *writer);

    *out = NULL;
    if (writer == NULL || !JC_ARRAY_RESERVE(&writer->slots, base->pack_count)) {
        free(writer);
        return jc_fail_nomem(err);
    }
    writer->base = base;
    writer->dir = dir;
    for (uint32_t i = 0; i < base->pack_count; i++)
        writer->slots.items[writer->slots.count++] = (struct slot){.entry = base->entries[i]};
    *out = writer;
    return JC_OK;
}

void jc_writer_close(struct jc_writer *writer)
{
    if (writer == NULL)
        return;
    jc_thread_join(&writer->thread);
    jc_draft_close(&writer->shipment.file);
    free(writer->shipment.cargo.bytes.items);
    for (size_t i = 0; i < writer->slots.count; i++)
        jc_draft_close(&writer->slots.items[i].file);
    for (unsigned i = 0; i < STREAMS; i++)
        free(writer->streams[i].bytes.items);
    for (unsigned id = 0; id < JC_TABLES; id++) {
        free(writer->tops[id].ranks.items);
        free(writer->tops[id].links.items);
    }
    free(writer->slots.items);
    free(writer);
}

static struct stream *stream_for(struct jc_writer *writer, uint32_t kind)
{
    return &writer->streams[kind == JC_PAGE_SYSTEMS || writer->dir == NULL ? STREAM_BULK
                                                                           : STREAM_HOT];
}

static enum jc_status start_pack(struct jc_writer *writer, struct stream *stream,
                                 struct jc_error *err)
{
    uint32_t vacant = 0;

    while (vacant < writer->slots.count && writer->slots.items[vacant].entry.size != 0)
        vacant++;
    if (vacant == JC_PACKS_MAX)
        return jc_fail(err, JC_E_TOO_LARGE, "an index cannot have over %d packs", JC_PACKS_MAX);
    if (vacant == writer->slots.count && !JC_ARRAY_PUSH(&writer->slots, (struct slot){0}))
        return jc_fail_nomem(err);
    writer->slots.items[vacant].entry = (struct jc_pack_entry){.size = JC_PACK_TAIL};
    stream->pack = vacant;
    return JC_OK;
}

static void *ship(void *context)
{
    struct shipment *shipment = context;
    const uint8_t *bytes = shipment->cargo.bytes.items;
    const size_t size = shipment->cargo.bytes.count + JC_PACK_TAIL;

    shipment->digest = jc_digest_of(bytes, size);
    shipment->status = jc_draft_append(&shipment->file, bytes, size, &shipment->err);
    jc_draft_write_back(&shipment->file);
    return NULL;
}

static enum jc_status await_shipment(struct jc_writer *writer, struct jc_error *err)
{
    struct shipment *shipment = &writer->shipment;

    if (!writer->thread.started)
        return JC_OK;
    jc_thread_join(&writer->thread);

    struct slot *slot = &writer->slots.items[shipment->cargo.pack];
    slot->entry.digest = shipment->digest;
    slot->file = shipment->file;
    shipment->file = (struct jc_draft){0};
    shipment->cargo.bytes.count = 0;
    if (shipment->status != JC_OK)
        *err = shipment->err;
    return shipment->status;
}

static enum jc_status end_pack(struct jc_writer *writer, struct stream *stream,
                               struct jc_error *err)
{
    struct shipment *shipment = &writer->shipment;
    const struct stream full = *stream;

    if (full.bytes.count == 0)
        return JC_OK;
    memset(full.bytes.items + full.bytes.count, 0, JC_PACK_TAIL);
    writer->slots.items[full.pack].entry.size = (uint32_t)(full.bytes.count + JC_PACK_TAIL);
    if (writer->dir == NULL)
        return JC_OK;

    JC_TRY(await_shipment(writer, err));
    JC_TRY(jc_draft_open(&shipment->file, writer->dir, err));
    *stream = shipment->cargo;
    shipment->cargo = full;
    return jc_thread_start(&writer->thread, ship, shipment, err);
}

enum jc_status jc_writer_start_page(struct jc_writer *writer, enum jc_page_kind kind,
                                    uint32_t count, struct jc_page **page, struct jc_error *err)
{
    struct stream *stream = stream_for(writer, kind);

    if (writer->dir != NULL && stream->bytes.count >= PACK_BYTES)
        JC_TRY(end_pack(writer, stream, err));
    if (stream->bytes.count == 0)
        JC_TRY(start_pack(writer, stream, err));
    if (stream->bytes.count > INT32_MAX ||
        !JC_ARRAY_RESERVE(&stream->bytes, JC_PAGE_MAX_BYTES + JC_PACK_TAIL))
        return jc_fail_nomem(err);
    *page = (struct jc_page *)(stream->bytes.items + stream->bytes.count);
    **page = (struct jc_page){.kind = kind, .count = count};
    return JC_OK;
}

struct jc_link jc_writer_keep_page(struct jc_writer *writer, struct jc_page *page, size_t size)
{
    struct stream *stream = stream_for(writer, page->kind);
    const struct jc_link link = {(uint32_t)stream->bytes.count, stream->pack};

    page->size = (uint32_t)((size + JC_PAGE_ALIGNMENT - 1) / JC_PAGE_ALIGNMENT * JC_PAGE_ALIGNMENT);
    memset((uint8_t *)page + size, 0, page->size - size);
    jc_seal(page, page->size);
    stream->bytes.count += page->size;
    writer->slots.items[link.pack].entry.live_bytes += page->size;
    return link;
}

void jc_writer_retire(struct jc_writer *writer, struct jc_link link, const struct jc_page *page)
{
    writer->slots.items[link.pack].entry.live_bytes -= page->size;
}

struct jc_listing *jc_writer_top(struct jc_writer *writer, enum jc_table_id id)
{
    return &writer->tops[id];
}

/* NULL when memory is short. */
static uint8_t *encode_root(const struct jc_writer *writer, size_t *size)
{
    struct jc_root root = {
        .format = JC_FORMAT, .magic = JC_ROOT_MAGIC, .pack_count = (uint32_t)writer->slots.count};

    *size = sizeof root + root.pack_count * sizeof(struct jc_pack_entry);
    for (unsigned id = 0; id < JC_TABLES; id++) {
        root.directory_counts[id] = (uint32_t)writer->tops[id].ranks.count;
        *size += root.directory_counts[id] * (sizeof(uint64_t) + sizeof(struct jc_link));
    }

    uint8_t *bytes = malloc(*size);
    if (bytes == NULL)
        return NULL;
    uint8_t *out = mempcpy(bytes, &root, sizeof root);
    for (size_t i = 0; i < writer->slots.count; i++) {
        const struct jc_pack_entry *entry = &writer->slots.items[i].entry;

        out =
            mempcpy(out, entry->live_bytes > 0 ? entry : &(struct jc_pack_entry){0}, sizeof *entry);
    }
    for (const struct jc_listing *top = writer->tops; top < writer->tops + JC_TABLES; top++) {
        if (top->ranks.count > 0) {
            out = mempcpy(out, top->ranks.items, top->ranks.count * sizeof *top->ranks.items);
            out = mempcpy(out, top->links.items, top->links.count * sizeof *top->links.items);
        }
    }
    jc_seal(bytes, *size);
    return bytes;
}

static enum jc_status publish(const struct jc_writer *writer, const uint8_t *root, size_t size,
                              struct jc_generation **out, struct jc_error *err)
{
    const struct jc_digest digest = jc_digest_of(root, size);
    char name[JC_DIGEST_NAME_BUFFER];

    for (size_t i = 0; i < writer->slots.count; i++) {
        const struct slot *slot = &writer->slots.items[i];

        jc_digest_name(&slot->entry.digest, JC_PACK_EXTENSION, name);
        if (slot->file.dir != NULL)
            JC_TRY(jc_draft_publish(&slot->file, name, err));
    }
    jc_digest_name(&digest, JC_ROOT_EXTENSION, name);
    JC_TRY(jc_file_publish(writer->dir, name, root, size, err));
    JC_TRY(jc_dir_sync(writer->dir, err));
    return jc_generation_open(writer->dir, &digest, writer->base, out, err);
}

enum jc_status jc_writer_finish(struct jc_writer *writer, struct jc_generation **out,
                                struct jc_error *err)
{
    struct jc_pack *pack = NULL;
    enum jc_status status;
    size_t size;

    *out = NULL;
    for (unsigned i = 0; i < STREAMS; i++)
        JC_TRY(end_pack(writer, &writer->streams[i], err));
    JC_TRY(await_shipment(writer, err));
    uint8_t *root = encode_root(writer, &size);
    if (root == NULL)
        return jc_fail_nomem(err);

    if (writer->dir != NULL) {
        status = publish(writer, root, size, out, err);
    } else {
        struct stream *only = &writer->streams[STREAM_BULK];

        status = jc_pack_adopt(only->bytes.items, only->bytes.count + JC_PACK_TAIL, &pack, err);
        *only = (struct stream){0};
        if (status == JC_OK)
            return jc_generation_adopt(root, size, pack, out, err);
    }
    free(root);
    return status;
}
