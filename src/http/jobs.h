/* Work that outlives the request that asked for it. Each job runs on a thread of its own, and its
 * answer is kept for a while. Any number of threads may call these functions. */
#ifndef JC_HTTP_JOBS_H
#define JC_HTTP_JOBS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

enum { JC_JOB_ID_BUFFER = 37 }; /* An upper-case UUID. */

/* When there are too many answers, or too many bytes of them, the oldest go early. */
struct jc_job_limits {
    size_t unfinished, kept, kept_bytes;
    double kept_s;
};

#define JC_USUAL_JOB_LIMITS ((struct jc_job_limits){32, 1000, 64 << 20, 20 * 60})

/* What a poll gets. Whoever holds one frees the text, which is NULL if memory was short. */
struct jc_answer {
    unsigned http_status;
    char *text;
};

struct jc_work {
    /* What to say until the work is done. */
    struct jc_answer (*interim)(void *context, const char *id);

    /* Does the work, on the job's thread, and frees the context. */
    struct jc_answer (*finish)(void *context, const char *id);
    void *context;
};

struct jc_jobs;

JC_MUST_USE enum jc_status jc_jobs_open(struct jc_job_limits limits, struct jc_jobs **out,
                                        struct jc_error *err);

/* Waits for unfinished jobs. Accepts NULL. */
void jc_jobs_close(struct jc_jobs *jobs);

/* Fails with JC_E_BUSY if too many are unfinished. On failure the context is still the caller's. */
JC_MUST_USE enum jc_status jc_jobs_start(struct jc_jobs *jobs, struct jc_work work,
                                         char id[JC_JOB_ID_BUFFER], struct jc_error *err);

/* Waits up to `wait_s` for the job to finish. False if it is unknown or has expired. */
bool jc_jobs_poll(struct jc_jobs *jobs, const char *id, double wait_s, struct jc_answer *answer);

#endif
