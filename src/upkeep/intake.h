/* Taking one dump into a store: it is read while it downloads, and then commits with what it
 * covers, all of it or none. */
#ifndef JC_UPKEEP_INTAKE_H
#define JC_UPKEEP_INTAKE_H

#include "store/import.h"
#include "upkeep/catalogue.h"
#include "upkeep/download.h"
#include "upkeep/gauge.h"

struct jc_intake {
    struct jc_store *store;
    struct jc_client_options source; /* The file's own URL. Cancelling it cancels the merge too. */
    const char *download_dir;
    enum jc_dump_id id;
    struct jc_edition edition;
    struct jc_gauge *gauge;

    /* Told of a download that was cut and goes on, and with JC_OK once it has. From any thread. */
    void (*troubled)(void *context, const struct jc_fault *fault);
    void *context;
};

/* On failure, *is_wasted says that the next try must do the work again. */
JC_MUST_USE enum jc_status jc_intake_run(const struct jc_intake *intake,
                                         struct jc_import_counts *counts, bool *is_wasted,
                                         struct jc_error *err);

#endif
