/* What each program on the feed has sent, in bounded room: anyone can make up names. */
#ifndef JC_GALAXY_SENDERS_H
#define JC_GALAXY_SENDERS_H

#include "galaxy/source.h"

/* A version counts as a sender of its own. */
enum { JC_SENDERS_MAX = 100, JC_BLOCKED_MAX = 64 };

struct jc_sender_counts {
    uint64_t messages, rejected; /* Of messages; a blocked one is not among the rejected. */
    uint64_t changes, disputes;  /* Of systems; disputes are among the changes. */
};

/* A zeroed one is empty. */
struct jc_senders {
    size_t count;
    struct jc_sender {
        struct jc_source source;
        struct jc_sender_counts counts;
        uint64_t weight;
    } items[JC_SENDERS_MAX];
    struct jc_sender_counts others; /* Of those that had to make room. */
};

/* A sender of more than one message in JC_SENDERS_MAX is sure to keep its place. */
void jc_senders_count(struct jc_senders *senders, const struct jc_source *source,
                      struct jc_sender_counts counts);

/* The busiest first. */
void jc_senders_sort(struct jc_senders *senders);

/* Patterns for jc_source_matches(). */
struct jc_blocked_senders {
    size_t count;
    char patterns[JC_BLOCKED_MAX][JC_SENDER_BUFFER + JC_SENDER_VERSION_BUFFER];
};

bool jc_sender_is_blocked(const struct jc_blocked_senders *blocked, const struct jc_source *source);

#endif
