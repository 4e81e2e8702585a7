#include "view/entry.h"

#include "base/clock.h"
#include "base/text.h"
#include "galaxy/correction.h"
#include "galaxy/merge.h"

/* Then come the sender, its version, a reference if there is one, the delta, and the report's flags
 * and system. */
struct head {
    uint32_t zero; /* Where format 1 had the time, with the delta straight after. */
    uint32_t time_s;
    uint8_t kind, flags;
    uint8_t sender_length, version_length;
    uint16_t delta_size, body;
};

_Static_assert(sizeof(struct head) == 16, "the log's layout");

enum {
    IS_REVERTED = 1 << 0,
    HAS_REFERENCE = 1 << 1,
    REPORT_HAS_SAME_NAME = 1 << 2, /* As the system after the change, so it is left empty. */
};

struct place {
    uint64_t number, spare;
};

void jc_entry_init(struct jc_entry *entry, const struct jc_source *source)
{
    entry->number = entry->spare = 0;
    entry->time_s = (uint32_t)jc_wall_s();
    entry->source = *source;
    entry->is_reverted = entry->has_report = false;
    entry->has_delta = true;
    entry->reverts_from = 0;
    entry->covers_from_ms = 0;
}

static uint8_t *pack_report(const struct jc_entry *entry, struct head *head, uint8_t *out)
{
    struct jc_system said;

    jc_system_copy(&said, &entry->report.system);
    if (entry->has_delta && jc_name_equal(&said.name, &entry->delta.after.name)) {
        head->flags |= REPORT_HAS_SAME_NAME;
        memset(&said.name, 0, JC_NAME_HEAD);
    }
    head->body = entry->report.body;
    *out++ = (uint8_t)entry->report.flags;
    return out + jc_system_pack(&said, out);
}

size_t jc_entry_pack(const struct jc_entry *entry, uint8_t *bytes)
{
    const struct jc_source *source = &entry->source;
    const uint64_t reference = entry->reverts_from | (uint64_t)entry->covers_from_ms;
    struct head head = {
        .time_s = entry->time_s,
        .kind = (uint8_t)source->kind,
        .flags = (entry->is_reverted ? IS_REVERTED : 0) | (reference != 0 ? HAS_REFERENCE : 0),
        .sender_length = (uint8_t)strlen(source->sender),
        .version_length = (uint8_t)strlen(source->version),
    };
    uint8_t *out = mempcpy(bytes + sizeof head, source->sender, head.sender_length);

    out = mempcpy(out, source->version, head.version_length);
    if (reference != 0)
        out = mempcpy(out, &reference, sizeof reference);
    if (entry->has_delta)
        head.delta_size = (uint16_t)jc_delta_pack(&entry->delta, out);
    out += head.delta_size;
    if (entry->has_report)
        out = pack_report(entry, &head, out);
    memcpy(bytes, &head, sizeof head);
    return (size_t)(out - bytes);
}

struct unread {
    const uint8_t *bytes;
    size_t size;
};

static bool take(struct unread *unread, void *to, size_t size)
{
    if (size > unread->size)
        return false;
    memmove(to, unread->bytes, size);
    *unread = (struct unread){unread->bytes + size, unread->size - size};
    return true;
}

static bool take_text(struct unread *unread, char *text, size_t length, size_t room)
{
    if (length >= room || !take(unread, text, length))
        return false;
    text[length] = '\0';
    return jc_text_is_utf8(text, length);
}

static bool unpack_report(struct unread unread, const struct head *head, struct jc_entry *entry)
{
    struct jc_report *report = &entry->report;
    uint8_t flags;

    if (!take(&unread, &flags, 1) || unread.size == 0 ||
        jc_system_unpack(unread.bytes, unread.size, &report->system) != unread.size)
        return false;
    if (entry->has_delta && (head->flags & REPORT_HAS_SAME_NAME))
        jc_name_copy(&report->system.name, &entry->delta.after.name);
    report->flags = flags;
    report->body = head->body;
    report->program = jc_source_program(&entry->source);
    report->source = NULL;
    return true;
}

bool jc_entry_unpack(const uint8_t *bytes, size_t size, struct jc_entry *entry)
{
    struct unread unread = {bytes, size};
    struct jc_source *source = &entry->source;
    uint64_t reference = 0;
    struct head head = {0};

    if (!take(&unread, &head.time_s, sizeof head.time_s))
        return false;
    if (head.time_s != 0) {
        head.delta_size = (uint16_t)unread.size;
    } else {
        unread = (struct unread){bytes, size};
        if (!take(&unread, &head, sizeof head) || head.kind >= JC_SOURCE_KINDS)
            return false;
    }
    if (!take_text(&unread, source->sender, head.sender_length, sizeof source->sender) ||
        !take_text(&unread, source->version, head.version_length, sizeof source->version) ||
        !take(&unread, &reference, head.flags & HAS_REFERENCE ? sizeof reference : 0) ||
        head.delta_size > unread.size || reference > INT64_MAX)
        return false;

    entry->time_s = head.time_s;
    source->kind = head.kind;
    entry->is_reverted = (head.flags & IS_REVERTED) != 0;
    entry->reverts_from = head.kind == JC_SOURCE_REVERT ? reference : 0;
    entry->covers_from_ms = head.kind == JC_SOURCE_REVERT ? 0 : (int64_t)reference;
    entry->has_delta = head.delta_size > 0;
    entry->has_report = head.delta_size < unread.size;
    if (entry->has_delta && !jc_delta_unpack(unread.bytes, head.delta_size, &entry->delta))
        return false;
    unread = (struct unread){unread.bytes + head.delta_size, unread.size - head.delta_size};
    return entry->has_report ? unpack_report(unread, &head, entry) : entry->has_delta;
}

enum jc_status jc_entries_add(struct jc_batch *entries, const struct jc_entry *entry,
                              struct jc_error *err)
{
    const struct place place = {entry->number, entry->spare};
    uint8_t bytes[sizeof place + JC_ENTRY_PACKED_MAX];
    const size_t size = sizeof place + jc_entry_pack(entry, mempcpy(bytes, &place, sizeof place));

    return jc_batch_add(entries, jc_entry_id64(entry), bytes, size) ? JC_OK : jc_fail_nomem(err);
}

void jc_entries_get(const struct jc_batch *entries, size_t index, struct jc_entry *entry)
{
    const struct jc_keyed_record record = jc_batch_record(entries, index);
    struct place place;

    memcpy(&place, record.bytes, sizeof place);
    jc_entry_unpack(record.bytes + sizeof place, record.size - sizeof place, entry);
    entry->number = place.number;
    entry->spare = (uint32_t)place.spare;
}

/* What is not a report is not weighed: whatever it changed is simply set again. */
static void impose(const struct jc_delta *delta, struct jc_system *system, bool *known)
{
    const unsigned removal = JC_REMOVED | JC_DISPLACED | JC_WITHDRAWN;
    const struct jc_system *before = &delta->before, *after = &delta->after;

    if (!*known || !delta->replaces || ((system->star.flags | before->star.flags) & JC_WITHDRAWN)) {
        jc_system_copy(system, after);
        *known = true;
        return;
    }

    const unsigned facts = jc_differing_facts(before, after);
    const unsigned flags = facts | ((before->star.flags ^ after->star.flags) & removal);
    jc_copy_facts(system, after, facts);
    system->star.flags = (uint16_t)((system->star.flags & ~flags) | (after->star.flags & flags));
}

void jc_entry_replay(const struct jc_entry *entry, struct jc_system *system, bool *known)
{
    const struct jc_delta *delta = &entry->delta;
    const enum jc_source_kind kind = entry->source.kind;
    struct jc_report report;

    if (entry->has_report) {
        jc_merge(system, known, &entry->report);
    } else if (kind == JC_SOURCE_OPERATOR || kind == JC_SOURCE_REVERT ||
               (delta->after.star.flags & JC_REMOVED) != 0) {
        impose(delta, system, known);
    } else {
        jc_merge_difference(jc_delta_founds(delta) ? NULL : &delta->before, &delta->after, &report);
        jc_merge(system, known, &report);
    }
}
