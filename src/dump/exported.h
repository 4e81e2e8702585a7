/* Reading back what `jetcone export` writes as JSON lines or CSV. A record is a dump's report that
 * keeps its weak facts weak, its doubts and its pins. */
#ifndef JC_DUMP_EXPORTED_H
#define JC_DUMP_EXPORTED_H

#include "events/sink.h"
#include "galaxy/correction.h"

/* The texts of a row of CSV, whose numbers the caller has read. An empty one says nothing. */
struct jc_exported_row {
    const char *id64, *name, *star_class, *permit, *updated;
    const char *lists[JC_FACT_LISTS];
    double x, y, z;
    double companion_ls[JC_COMPANIONS]; /* 0 for none. */
    bool lists_companions;
};

JC_MUST_USE enum jc_reject jc_exported_row_read(const struct jc_exported_row *row, uint16_t today,
                                                struct jc_report *report);

/* The text is an object that the scanner has found well-formed. */
JC_MUST_USE enum jc_reject jc_exported_json_read(const char *text, uint16_t today,
                                                 struct jc_report *report);

#endif
