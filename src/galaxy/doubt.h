/* Doubts about a system's firm facts: which rest on one program's word, and which are disputed.
 * They are part of its record, so they travel with it, and take no more than a few bytes. */
#ifndef JC_GALAXY_DOUBT_H
#define JC_GALAXY_DOUBT_H

#include <stdint.h>

/* In the order of replies. */
enum jc_fact_id {
    JC_FACT_POSITION,
    JC_FACT_CLASS,
    JC_FACT_NAME,
    JC_FACT_COMPANION, /* Plus its kind. */
    JC_FACT_PERMIT = JC_FACT_COMPANION + 3,
    JC_FACT_COUNT,
};

/* A star's doubts are a bit for each of these, plus the fact or the kind. The values are stored. */
enum jc_doubt {
    JC_ONE_SOURCE = 0,
    JC_DISPUTED = JC_ONE_SOURCE + JC_FACT_PERMIT,
    JC_FARTHER_COMPANION = JC_DISPUTED + JC_FACT_PERMIT, /* That a one-source companion hides. */
    JC_CLAIMS = JC_FARTHER_COMPANION + 3,
    JC_NAMED_BY_FEED = JC_CLAIMS, /* No dump has given the name. */
};

enum { JC_ALL_DISPUTES = (1 << JC_FARTHER_COMPANION) - (1 << JC_DISPUTED) };

/* What stands behind each of the first JC_CLAIMS doubts. Its parts are hashes: whoever confirms a
 * reading brings the value itself. */
union jc_claim {
    struct {
        uint16_t program; /* See jc_source_program(). */
        uint16_t mark;    /* Of a dispute, the other reading. Of a companion, the body. */
    };
    uint32_t ls; /* Of a farther companion. */
};

enum { JC_PROGRAM_UNKNOWN, JC_PROGRAM_DUMP };

static inline unsigned jc_doubt_bit(enum jc_doubt doubt, unsigned fact)
{
    return 1u << (doubt + fact);
}

/* All the doubts that there can be about it. */
static inline unsigned jc_doubts_about(unsigned fact)
{
    if (fact >= JC_FACT_PERMIT)
        return 0;
    return jc_doubt_bit(JC_ONE_SOURCE, fact) | jc_doubt_bit(JC_DISPUTED, fact) |
           (fact == JC_FACT_NAME ? jc_doubt_bit(JC_NAMED_BY_FEED, 0) : 0) |
           (fact >= JC_FACT_COMPANION ? jc_doubt_bit(JC_FARTHER_COMPANION, fact - JC_FACT_COMPANION)
                                      : 0);
}

#endif
