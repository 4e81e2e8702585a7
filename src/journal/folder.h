/* The folder in which the game writes its journals, NavRoute.json and Status.json. */
#ifndef JC_JOURNAL_FOLDER_H
#define JC_JOURNAL_FOLDER_H

#include <stdint.h>

#include "base/array.h"
#include "base/status.h"

#define JC_ROUTE_FILE "NavRoute.json"
#define JC_STATUS_FILE "Status.json"

/* Bytes that are read at once, and so the longest line. The game's longest have under 1 MB. */
enum { JC_JOURNAL_READ_MAX = 4 << 20 };

struct jc_journal_name {
    uint64_t started; /* Date, time and part, as decimal digits. */
    char text[64];
};

typedef JC_ARRAY(struct jc_journal_name) jc_journal_names;

/* Orders two names, the newer first. The game has had two styles, which do not sort together. */
int jc_journal_name_compare(const void *a, const void *b);

/* Replaces the contents of *names with the folder's journals, the newest first. Alphas, betas and
 * copies of another are left out. Fails with JC_E_INPUT. */
JC_MUST_USE enum jc_status jc_journal_list(const char *dir, jc_journal_names *names,
                                           struct jc_error *err);

/* Text that is padded for the scanner. */
struct jc_journal_text {
    size_t size;
    char bytes[JC_JOURNAL_READ_MAX + 64];
};

/* Ends the text earlier. */
void jc_journal_text_cut(struct jc_journal_text *text, size_t size);

/* Reads what the file has from *offset on, as far as it fits. A file that has become shorter than
 * that is read from its start, and *offset is zeroed. One that is missing is empty. */
JC_MUST_USE enum jc_status jc_journal_text_read(struct jc_journal_text *text, const char *dir,
                                                const char *name, uint64_t *offset,
                                                struct jc_error *err);

#endif
