#include "wire/status.h"

#include "base/clock.h"
#include "view/stack.h"
#include "wire/json.h"

json_t *jc_wire_rejections(const uint64_t counts[JC_REJECT_COUNT])
{
    json_t *reasons = json_object();

    for (enum jc_reject reason = 0; reason < JC_REJECT_COUNT; reason++) {
        if (counts[reason] != 0 && json_object_set_new(reasons, jc_reject_name(reason),
                                                       json_integer((json_int_t)counts[reason]))) {
            json_decref(reasons);
            return NULL;
        }
    }
    return reasons;
}

json_t *jc_wire_cursor(struct jc_cursor cursor)
{
    char text[JC_CURSOR_BUFFER];

    jc_cursor_spell(cursor, text);
    return json_string(text);
}

json_t *jc_wire_time(int64_t at_ms)
{
    return json_string(jc_utc(at_ms).text);
}

static json_t *time_or_null(int64_t at_ms)
{
    return at_ms != 0 ? jc_wire_time(at_ms) : json_null();
}

json_t *jc_wire_span(struct jc_span span)
{
    return json_pack("{so so}", "from", jc_wire_time(span.from_ms), "to", jc_wire_time(span.to_ms));
}

static json_t *gaps(const struct jc_health *health, const struct jc_spans *covered)
{
    const struct jc_spans spans = jc_health_gaps(health, covered);
    json_t *list = json_array();

    for (size_t i = 0; i < spans.count; i++)
        list = jc_wire_append(list, jc_wire_span(spans.items[i]));
    return list;
}

static json_t *faults(const struct jc_health *health)
{
    json_t *list = json_array();

    for (const struct jc_part_fault *one = health->faults;
         one < health->faults + health->fault_count; one++)
        list = jc_wire_append(list, json_pack("{ss ss ss}", "part", JC_PART_NAMES[one->part],
                                              "code", jc_status_info(one->fault.status)->code,
                                              "message", one->fault.error.text));
    return list;
}

static json_t *replica_state(enum jc_replica_state state)
{
    static const char *const NAMES[] = {[JC_REPLICA_CATCHING_UP] = "catching_up",
                                        [JC_REPLICA_FOLLOWING] = "following",
                                        [JC_REPLICA_CUT_OFF] = "cut_off"};

    return state != JC_REPLICA_NONE ? json_string(NAMES[state]) : json_null();
}

/* clang-format off */

static json_t *dump_progress(const struct jc_dump_progress *dump)
{
    static const char *const STAGES[] = {"waiting", "downloading", "merging"};

    return json_pack("{ss ss? sI so so so}",
                     "stage", STAGES[dump->stage],
                     "url", dump->stage != JC_DUMP_WAITING ? dump->url : NULL,
                     "bytes", (json_int_t)dump->bytes,
                     "total_bytes", dump->total_bytes > 0
                                        ? json_integer((json_int_t)dump->total_bytes) : json_null(),
                     "percent", jc_wire_rounded(100 * dump->share, 1),
                     "seconds_left", dump->left_s > 0 ? json_real(ceil(dump->left_s)) : json_null());
}

static json_t *sender_counts(struct jc_sender_counts counts)
{
    return json_pack("{sI sI sI sI}",
                     "messages", (json_int_t)counts.messages,
                     "changes", (json_int_t)counts.changes,
                     "disputes", (json_int_t)counts.disputes,
                     "rejected", (json_int_t)counts.rejected);
}

static json_t *senders(const struct jc_senders *all)
{
    json_t *list = json_array();

    for (const struct jc_sender *one = all->items; one < all->items + all->count; one++)
        list = jc_wire_append(list, jc_wire_join(json_pack("{ss ss}", "sender", one->source.sender,
                                                           "version", one->source.version),
                                                 sender_counts(one->counts)));
    return list;
}

static json_t *feed_status(const struct jc_health *health)
{
    const struct jc_feed_counts *feed = &health->feed;
    const double age_s = feed->last_message_age_s;

    return json_pack("{si si sI sI sI so sI sI so so so so so}",
                     "relays", (int)feed->relays,
                     "connected", (int)feed->connected,
                     "received", (json_int_t)feed->received,
                     "accepted", (json_int_t)feed->accepted,
                     "ignored", (json_int_t)feed->ignored,
                     "rejected", jc_wire_rejections(feed->rejected),
                     "dropped", (json_int_t)feed->dropped,
                     "reconnects", (json_int_t)feed->reconnects,
                     "last_message_age_s", age_s >= 0 ? jc_wire_rounded(age_s, 3) : json_null(),
                     "senders", senders(&feed->senders),
                     "other_senders", sender_counts(feed->senders.others),
                     "gaps", gaps(health, &health->coverage.systems),
                     "companion_gaps", gaps(health, &health->coverage.companions));
}

json_t *jc_wire_status(const struct jc_view *view, uint64_t generation, uint64_t oldest,
                       const struct jc_health *health)
{
    const struct jc_cursor cursor = jc_view_cursor(view);
    const struct jc_card total = jc_view_total(view);
    const bool seeding = jc_view_is_seeding(view);
    const bool filling = !seeding && health->dump.stage != JC_DUMP_WAITING;

    return json_pack("{ss si sb sI sI sI sI sI so so sI so so so so so so so}",
                     "version", JC_VERSION,
                     "format", JC_FORMAT,
                     "serving", health->serving,
                     "systems", (json_int_t)total.counts[JC_TALLY_SYSTEMS],
                     "scoopable_stars", (json_int_t)total.counts[JC_TALLY_SCOOPABLE],
                     "neutron_stars", (json_int_t)total.counts[JC_TALLY_NEUTRONS],
                     "white_dwarfs", (json_int_t)total.counts[JC_TALLY_DWARFS],
                     "generation", (json_int_t)generation,
                     "cursor", jc_wire_cursor(cursor),
                     "oldest_cursor", jc_wire_cursor((struct jc_cursor){cursor.history, oldest}),
                     "pending", (json_int_t)jc_view_pending(view),
                     "complete_until", time_or_null(jc_health_complete_ms(health)),
                     "seeding", seeding ? dump_progress(&health->dump) : json_null(),
                     "filling", filling ? dump_progress(&health->dump) : json_null(),
                     "last_backup", time_or_null(health->backup_ms),
                     "feed", feed_status(health),
                     "replica", replica_state(health->replica),
                     "faults", faults(health));
}

json_t *jc_wire_compaction(uint64_t generation, struct jc_cursor cursor, size_t systems,
                           double seconds)
{
    return json_pack("{sI so sI so}",
                     "generation", (json_int_t)generation,
                     "cursor", jc_wire_cursor(cursor),
                     "merged", (json_int_t)systems,
                     "seconds", jc_wire_rounded(seconds, 3));
}

/* clang-format on */
