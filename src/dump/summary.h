/* What reading a file tells about it, besides its reports. */
#ifndef JC_DUMP_SUMMARY_H
#define JC_DUMP_SUMMARY_H

#include <stdbool.h>
#include <stdint.h>

/* What a format cannot say. */
enum {
    JC_LACKS_CLASSES = 1,
    JC_LACKS_COMPANIONS = 2,
    JC_LACKS_POSITIONS = 4,
    JC_LACKS_ID64 = 8,
    JC_LACKS_DATES = 16,
};

struct jc_dump_summary {
    const char *format; /* Static text, such as "Spansh galaxy dump". */
    bool is_spansh;
    unsigned lacks;
    uint64_t records; /* Used, rejected or of no interest. */
};

#endif
