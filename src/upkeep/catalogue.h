/* The files of a folder that is laid out like Spansh's, what each covers, and which to take next.
 */
#ifndef JC_UPKEEP_CATALOGUE_H
#define JC_UPKEEP_CATALOGUE_H

#include "base/coverage.h"

/* Each kind runs from its smallest file to its whole one. The values are stored. */
enum jc_dump_id {
    JC_SYSTEMS_1DAY,
    JC_SYSTEMS_1WEEK,
    JC_SYSTEMS_2WEEKS,
    JC_SYSTEMS_1MONTH,
    JC_SYSTEMS_6MONTHS,
    JC_SYSTEMS_WHOLE,
    JC_GALAXY_1DAY,
    JC_GALAXY_7DAYS,
    JC_GALAXY_1MONTH,
    JC_GALAXY_WHOLE,
    JC_DUMP_COUNT,
    JC_NO_DUMP = JC_DUMP_COUNT,
};

/* Such as "systems_1day.json.gz". */
const char *jc_dump_name(enum jc_dump_id id);

/* What the edition of that time covers. No file tells of the future, whatever its host's clock. */
struct jc_cover jc_dump_cover(enum jc_dump_id id, int64_t made_ms, int64_t now_ms);

struct jc_dump_needs {
    struct jc_coverage coverage;
    int64_t merged_ms[JC_DUMP_COUNT]; /* The latest edition of each that the store has had. */
    int64_t now_ms;
    bool has_feed;
    bool wants_galaxy; /* Every companion, and not only those since the seed. */

    /* The time of the edition on offer, or 0 if that file cannot be had now. It costs a request,
     * so it is asked only about files that might be chosen. */
    int64_t (*made_ms)(void *context, enum jc_dump_id id);
    void *context;
};

/* The cheapest file that brings the store nearer to complete, or JC_NO_DUMP if it is best to wait.
 */
enum jc_dump_id jc_dump_next(const struct jc_dump_needs *needs);

#endif
