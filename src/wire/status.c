#include "wire/status.h"

#include <time.h>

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

static json_t *moment(int64_t at_ms)
{
    const time_t seconds = at_ms / 1000;
    struct tm parts = {0};
    char text[32];

    gmtime_r(&seconds, &parts);
    strftime(text, sizeof text, "%FT%TZ", &parts);
    return json_string(text);
}

static json_t *gaps(const struct jc_outages *outages)
{
    json_t *list = json_array();

    for (const struct jc_span *gap = outages->gaps; gap < outages->gaps + outages->count; gap++)
        list = jc_wire_append(
            list, json_pack("{so so}", "from", moment(gap->from_ms), "to", moment(gap->to_ms)));
    return list;
}

static json_t *with_fault(json_t *list, const char *part, const struct jc_fault *fault)
{
    if (fault->status == JC_OK)
        return list;
    return jc_wire_append(list, json_pack("{ss ss ss}", "part", part, "code",
                                          jc_status_info(fault->status)->code, "message",
                                          fault->error.text));
}

static json_t *faults(const struct jc_health *health)
{
    return with_fault(with_fault(json_array(), "feed", &health->feed.fault), "compaction",
                      &health->compaction);
}

static json_t *replica_state(enum jc_replica_state state)
{
    static const char *const NAMES[] = {[JC_REPLICA_CATCHING_UP] = "catching_up",
                                        [JC_REPLICA_FOLLOWING] = "following",
                                        [JC_REPLICA_CUT_OFF] = "cut_off"};

    return state != JC_REPLICA_NONE ? json_string(NAMES[state]) : json_null();
}

/* clang-format off */

static json_t *feed_status(const struct jc_feed_counts *feed, const struct jc_outages *outages)
{
    const double age_s = feed->last_message_age_s;

    return json_pack("{si si sI sI sI so sI sI so so}",
                     "relays", (int)feed->relays,
                     "connected", (int)feed->connected,
                     "received", (json_int_t)feed->received,
                     "accepted", (json_int_t)feed->accepted,
                     "ignored", (json_int_t)feed->ignored,
                     "rejected", jc_wire_rejections(feed->rejected),
                     "dropped", (json_int_t)feed->dropped,
                     "reconnects", (json_int_t)feed->reconnects,
                     "last_message_age_s", age_s >= 0 ? jc_wire_rounded(age_s, 3) : json_null(),
                     "gaps", gaps(outages));
}

json_t *jc_wire_status(const struct jc_view *view, uint64_t generation, uint64_t oldest,
                       const struct jc_health *health)
{
    const struct jc_cursor cursor = jc_view_cursor(view);
    const struct jc_card total = jc_view_total(view);

    return json_pack("{ss si sb sI sI sI sI sI so so sI so so so}",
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
                     "feed", feed_status(&health->feed, &health->outages),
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
