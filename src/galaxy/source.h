/* Where a change came from. Nothing in it is about a person. */
#ifndef JC_GALAXY_SOURCE_H
#define JC_GALAXY_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The values are stored. */
enum jc_source_kind {
    JC_SOURCE_UNKNOWN, /* Format 1 did not say. */
    JC_SOURCE_FEED,
    JC_SOURCE_JOURNAL,
    JC_SOURCE_IMPORT,
    JC_SOURCE_DUMP, /* One that the server fetched. */
    JC_SOURCE_OPERATOR,
    JC_SOURCE_REVERT,
    JC_SOURCE_KINDS,
};

extern const char *const JC_SOURCE_NAMES[JC_SOURCE_KINDS];

enum { JC_SENDER_BUFFER = 64, JC_SENDER_VERSION_BUFFER = 32 };

struct jc_source {
    enum jc_source_kind kind;

    /* For the feed: the program's own word for itself, cut to fit, and safe to print. */
    char sender[JC_SENDER_BUFFER], version[JC_SENDER_VERSION_BUFFER];
};

/* Either text may be NULL. */
struct jc_source jc_source_of_feed(const char *sender, const char *version);

/* A hash that is the same for all versions of a program, on all systems. It is never
 * JC_PROGRAM_UNKNOWN or JC_PROGRAM_DUMP. */
uint16_t jc_source_program(const struct jc_source *source);

/* Whether it is the feed's, from NAME or NAME/VERSION, in any case. A name matches with or without
 * a tail such as " [Windows]". */
bool jc_source_matches(const struct jc_source *source, const char *pattern);

#endif
