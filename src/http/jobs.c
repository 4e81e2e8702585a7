#include "http/jobs.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/random.h>

#include "base/clock.h"

struct job {
    STAILQ_ENTRY(job) link;
    struct jc_jobs *jobs;
    char id[JC_JOB_ID_BUFFER];
    struct jc_work work;
    struct jc_answer answer;
    double finished_s;
};

STAILQ_HEAD(job_list, job);

struct jc_jobs {
    struct jc_job_limits limits;
    pthread_mutex_t lock;
    pthread_cond_t finishing;
    struct job_list unfinished, kept; /* Oldest first. */
    size_t unfinished_count, kept_count, kept_bytes;
};

enum jc_status jc_jobs_open(struct jc_job_limits limits, struct jc_jobs **out, struct jc_error *err)
{
    struct jc_jobs *jobs = *out = malloc(sizeof *jobs);

    if (jobs == NULL)
        return jc_fail_nomem(err);
    *jobs = (struct jc_jobs){
        .limits = limits, .lock = PTHREAD_MUTEX_INITIALIZER, .finishing = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&jobs->unfinished);
    STAILQ_INIT(&jobs->kept);
    return JC_OK;
}

static size_t size_of(const struct job *job)
{
    return job->answer.text != NULL ? strlen(job->answer.text) : 0;
}

static void forget_old(struct jc_jobs *jobs)
{
    const double expired_s = jc_monotonic_s() - jobs->limits.kept_s;

    for (struct job *job; (job = STAILQ_FIRST(&jobs->kept)) != NULL;) {
        if (job->finished_s > expired_s && jobs->kept_count <= jobs->limits.kept &&
            jobs->kept_bytes <= jobs->limits.kept_bytes)
            break;
        STAILQ_REMOVE_HEAD(&jobs->kept, link);
        jobs->kept_count--;
        jobs->kept_bytes -= size_of(job);
        free(job->answer.text);
        free(job);
    }
}

void jc_jobs_close(struct jc_jobs *jobs)
{
    if (jobs == NULL)
        return;
    pthread_mutex_lock(&jobs->lock);
    while (jobs->unfinished_count > 0)
        pthread_cond_wait(&jobs->finishing, &jobs->lock);
    pthread_mutex_unlock(&jobs->lock);
    jobs->limits.kept = 0;
    forget_old(jobs);
    free(jobs);
}

static void *run(void *context)
{
    struct job *job = context;
    struct jc_jobs *jobs = job->jobs;
    const struct jc_answer answer = job->work.finish(job->work.context, job->id);

    pthread_mutex_lock(&jobs->lock);
    free(job->answer.text);
    job->answer = answer;
    job->finished_s = jc_monotonic_s();
    STAILQ_REMOVE(&jobs->unfinished, job, job, link);
    STAILQ_INSERT_TAIL(&jobs->kept, job, link);
    jobs->unfinished_count--;
    jobs->kept_count++;
    jobs->kept_bytes += size_of(job);
    forget_old(jobs);
    pthread_cond_broadcast(&jobs->finishing);
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

/* An id is all that guards one pilot's route from another, so it cannot be guessed. */
static enum jc_status make_id(char id[JC_JOB_ID_BUFFER], struct jc_error *err)
{
    uint16_t bits[8];

    if (getentropy(bits, sizeof bits) != 0)
        return jc_fail_errno(err, "make", "a job's id");
    snprintf(id, JC_JOB_ID_BUFFER, "%04X%04X-%04X-4%03X-%04X-%04X%04X%04X", bits[0], bits[1],
             bits[2], bits[3] & 0xfffu, 0x8000u | (bits[4] & 0x3fffu), bits[5], bits[6], bits[7]);
    return JC_OK;
}

enum jc_status jc_jobs_start(struct jc_jobs *jobs, struct jc_work work, char id[JC_JOB_ID_BUFFER],
                             struct jc_error *err)
{
    pthread_t thread;

    JC_TRY(make_id(id, err));

    struct job *job = malloc(sizeof *job);
    if (job == NULL)
        return jc_fail_nomem(err);
    *job = (struct job){.jobs = jobs, .work = work, .answer = work.interim(work.context, id)};
    memcpy(job->id, id, sizeof job->id);

    pthread_mutex_lock(&jobs->lock);
    const bool started = jobs->unfinished_count < jobs->limits.unfinished &&
                         pthread_create(&thread, NULL, run, job) == 0;
    if (started) {
        pthread_detach(thread);
        STAILQ_INSERT_TAIL(&jobs->unfinished, job, link);
        jobs->unfinished_count++;
    }
    pthread_mutex_unlock(&jobs->lock);
    if (started)
        return JC_OK;
    free(job->answer.text);
    free(job);
    return jc_fail(err, JC_E_BUSY, "too many routes are being plotted; try again");
}

static const struct job *find(const struct job_list *list, const char *id)
{
    const struct job *job = STAILQ_FIRST(list);

    while (job != NULL && strcasecmp(job->id, id) != 0)
        job = STAILQ_NEXT(job, link);
    return job;
}

bool jc_jobs_poll(struct jc_jobs *jobs, const char *id, double wait_s, struct jc_answer *answer)
{
    const struct timespec deadline = jc_deadline_in(wait_s);

    pthread_mutex_lock(&jobs->lock);
    while (find(&jobs->unfinished, id) != NULL &&
           pthread_cond_clockwait(&jobs->finishing, &jobs->lock, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
    forget_old(jobs);

    const struct job *job = find(&jobs->unfinished, id);
    if (job == NULL)
        job = find(&jobs->kept, id);
    if (job != NULL)
        *answer = (struct jc_answer){job->answer.http_status,
                                     job->answer.text != NULL ? strdup(job->answer.text) : NULL};
    pthread_mutex_unlock(&jobs->lock);
    return job != NULL;
}
