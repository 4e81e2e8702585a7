#include <semaphore.h>

#include "http/jobs.h"
#include "support/check.h"

enum { WAITING = 202, DONE = 200, PATIENCE_S = 60 };

static struct jc_answer interim(void *gate, const char *id)
{
    (void)gate;
    return (struct jc_answer){WAITING, strdup(id)};
}

static struct jc_answer finish(void *gate, const char *id)
{
    if (gate != NULL)
        sem_wait(gate);
    return (struct jc_answer){DONE, strdup(id)};
}

/* 0 if the job is not known. */
static unsigned poll_status(struct jc_jobs *jobs, const char *id, double wait_s)
{
    struct jc_answer answer;

    if (!jc_jobs_poll(jobs, id, wait_s, &answer))
        return 0;
    assert_string_equal(answer.text, id);
    free(answer.text);
    return answer.http_status;
}

static void test_too_many_unfinished_jobs_are_refused(void **state)
{
    char ids[3][JC_JOB_ID_BUFFER];
    struct jc_jobs *jobs;
    struct jc_error err;
    sem_t gate;
    const struct jc_work work = {interim, finish, &gate};

    (void)state;
    sem_init(&gate, 0, 0);
    assert_ok(jc_jobs_open((struct jc_job_limits){2, 10, 1000, 1000}, &jobs, &err));
    assert_ok(jc_jobs_start(jobs, work, ids[0], &err));
    assert_ok(jc_jobs_start(jobs, work, ids[1], &err));
    assert_int_equal(jc_jobs_start(jobs, work, ids[2], &err), JC_E_BUSY);
    assert_int_equal(poll_status(jobs, ids[0], 0.01), WAITING);
    assert_int_equal(poll_status(jobs, ids[2], PATIENCE_S), 0);

    sem_post(&gate);
    sem_post(&gate);
    assert_int_equal(poll_status(jobs, ids[0], PATIENCE_S), DONE);
    assert_int_equal(poll_status(jobs, ids[1], PATIENCE_S), DONE);
    assert_ok(jc_jobs_start(jobs, work, ids[2], &err));
    sem_post(&gate);
    jc_jobs_close(jobs);
}

static void test_answers_go_by_count_by_size_and_by_age(void **state)
{
    static const struct {
        struct jc_job_limits limits;
        size_t kept;
    } CASES[] = {
        {{1, 10, 1000, 1000}, 4},
        {{1, 3, 1000, 1000}, 3},
        {{1, 10, 2 * JC_JOB_ID_BUFFER, 1000}, 2},
        {{1, 10, 1000, 0}, 0},
    };
    char ids[4][JC_JOB_ID_BUFFER];
    struct jc_jobs *jobs;
    struct jc_error err;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(CASES); i++) {
        assert_ok(jc_jobs_open(CASES[i].limits, &jobs, &err));
        for (size_t j = 0; j < JC_COUNT(ids); j++) {
            assert_ok(jc_jobs_start(jobs, (struct jc_work){interim, finish, NULL}, ids[j], &err));
            assert_int_not_equal(poll_status(jobs, ids[j], PATIENCE_S), WAITING);
        }
        for (size_t j = 0; j < JC_COUNT(ids); j++)
            assert_int_equal(poll_status(jobs, ids[j], 0),
                             j + CASES[i].kept >= JC_COUNT(ids) ? DONE : 0);
        jc_jobs_close(jobs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_too_many_unfinished_jobs_are_refused),
        cmocka_unit_test(test_answers_go_by_count_by_size_and_by_age),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
