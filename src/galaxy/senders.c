#include "galaxy/senders.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

static void add(struct jc_sender_counts *sum, struct jc_sender_counts more)
{
    sum->messages += more.messages;
    sum->rejected += more.rejected;
    sum->changes += more.changes;
    sum->disputes += more.disputes;
}

/* The Space-Saving rule: a newcomer takes the lightest place, and inherits its weight. */
static struct jc_sender *place_of(struct jc_senders *senders, const struct jc_source *source)
{
    struct jc_sender *const end = senders->items + senders->count, *place = senders->items;

    for (struct jc_sender *sender = senders->items; sender < end; sender++) {
        if (strcmp(sender->source.version, source->version) == 0 &&
            strcmp(sender->source.sender, source->sender) == 0)
            return sender;
        if (sender->weight < place->weight)
            place = sender;
    }
    if (senders->count < JC_SENDERS_MAX)
        place = &senders->items[senders->count++];
    add(&senders->others, place->counts);
    *place = (struct jc_sender){.source = *source, .weight = place->weight};
    return place;
}

void jc_senders_count(struct jc_senders *senders, const struct jc_source *source,
                      struct jc_sender_counts counts)
{
    struct jc_sender *sender = place_of(senders, source);

    add(&sender->counts, counts);
    sender->weight += counts.messages;
}

static int compare_senders(const void *left, const void *right)
{
    const struct jc_sender *a = left, *b = right;

    return JC_ORDER(b->counts.messages, a->counts.messages);
}

void jc_senders_sort(struct jc_senders *senders)
{
    qsort(senders->items, senders->count, sizeof *senders->items, compare_senders);
}

bool jc_sender_is_blocked(const struct jc_blocked_senders *blocked, const struct jc_source *source)
{
    for (size_t i = 0; i < blocked->count; i++)
        if (jc_source_matches(source, blocked->patterns[i]))
            return true;
    return false;
}
