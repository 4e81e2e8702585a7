#include "replica/replica.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/worker.h"
#include "replica/restore.h"
#include "store/changes.h"
#include "store/commit.h"
#include "store/coverage.h"
#include "store/coverage_json.h"
#include "wire/change.h"
#include "wire/json.h"
#include "wire/status.h"

enum { SILENCE_S = JC_CHANGES_WAIT_MAX_S + 15 };

/* After a failure the pause doubles from the first to the second. */
static const double PAUSE_LEAST_S = 0.05, PAUSE_MOST_S = 2;

/* A restore that fails may have cost a long download. */
static const double RESTORE_PAUSE_SHARE = 4;

static const char PRIMARY_SEEDS[] = "the primary is seeding, so this replica keeps what it has";

struct jc_replica {
    struct jc_store *store;
    const char *primary;
    _Atomic enum jc_replica_state *state;
    struct jc_client *client;
    struct jc_worker worker;

    pthread_mutex_t mutex;
    struct jc_fault fault;
};

static bool is_stopping(void *replica)
{
    return ((struct jc_replica *)replica)->worker.stopping;
}

static enum jc_status count_systems(struct jc_store *store, uint32_t *systems, struct jc_error *err)
{
    struct jc_view *view;

    JC_TRY(jc_store_view(store, &view, err));
    *systems = jc_view_total(view).counts[JC_TALLY_SYSTEMS];
    jc_view_unpin(view);
    return JC_OK;
}

/* A primary whose folder was lost or moved aside must not take its replicas with it. */
static enum jc_status check_offer(const struct jc_manifest *offer, uint32_t systems,
                                  struct jc_error *err)
{
    const uint32_t offered = offer->counts.counts[JC_TALLY_SYSTEMS];

    if (!jc_is_much_smaller(offered, systems))
        return JC_OK;
    return jc_fail(err, JC_E_INPUT,
                   "the primary offers only %s, so this replica keeps its %s. To follow it all the "
                   "same, stop the replica and run `jetcone restore PRIMARY`",
                   jc_counted(offered, "system").text, jc_grouped(systems).text);
}

static enum jc_status restore(struct jc_replica *replica, struct jc_fetch *fetch,
                              struct jc_error *err)
{
    *replica->state = JC_REPLICA_CATCHING_UP;
    jc_log(JC_LOG_INFO, "starting over from the primary's snapshot, of %" PRIu64 " bytes",
           jc_manifest_bytes(&fetch->manifest));
    JC_TRY(jc_restore_replica(replica->store, fetch, err));
    jc_log(JC_LOG_INFO, "restored the snapshot, having fetched %" PRIu64 " bytes", fetch->bytes);
    return JC_OK;
}

static enum jc_status start_over(struct jc_replica *replica, struct jc_error *err)
{
    const struct jc_fetch_options options = {
        .source = replica->primary, .cancelled = is_stopping, .context = replica};
    struct jc_fetch fetch;
    uint32_t systems;

    JC_TRY(count_systems(replica->store, &systems, err));
    enum jc_status status = jc_fetch_open(&fetch, &options, err);
    if (status == JC_E_SEEDING)
        jc_error_set(err, "%s", PRIMARY_SEEDS);
    if (status == JC_OK)
        status = check_offer(&fetch.manifest, systems, err);
    if (status == JC_OK)
        status = restore(replica, &fetch, err);
    else
        *replica->state = systems > 0 ? JC_REPLICA_CUT_OFF : JC_REPLICA_CATCHING_UP;
    jc_fetch_close(&fetch);
    return status;
}

static enum jc_status copy_change(struct jc_commit *commit, const json_t *change, json_int_t format,
                                  struct jc_error *err)
{
    const struct jc_cursor next = {commit->txn.head.history, commit->txn.head.latest + 1};
    struct jc_entry entry;

    if (!jc_wire_read_record(change, format, next, &entry))
        return jc_fail(err, JC_E_IO, "the primary sent something other than change %" PRIu64,
                       next.number);

    const struct jc_system after = entry.delta.after;
    JC_TRY(jc_commit_load(commit, after.star.id64, &entry.delta, err));
    entry.delta.after = after;
    entry.reverts_from = 0; /* The changes that it took back were copied without that mark. */
    return jc_commit_append(commit, &entry, err);
}

static enum jc_status copy_page(struct jc_store *store, const json_t *page, struct jc_error *err)
{
    const json_t *changes = json_object_get(page, "changes");
    const json_int_t format = json_integer_value(json_object_get(page, "format"));
    const size_t count = json_array_size(changes);
    struct jc_coverage coverage;
    struct jc_commit commit;

    const bool covers = jc_coverage_from_json(json_object_get(page, "coverage"), &coverage);
    if (!json_is_array(changes) || count > JC_CHANGES_LIMIT_MAX)
        return jc_fail(err, JC_E_IO, "the primary did not answer as jetcone does");
    if (format > JC_FORMAT)
        return jc_fail(err, JC_E_INPUT,
                       "the primary has format %" JSON_INTEGER_FORMAT
                       ", and this jetcone reads only up to %d: upgrade jetcone",
                       format, JC_FORMAT);
    if (jc_true_at(page, "seeding"))
        return jc_fail(err, JC_E_SEEDING, "%s", PRIMARY_SEEDS);
    if (count == 0 && !covers)
        return JC_OK;

    enum jc_status status = jc_commit_begin(&commit, store, err);
    commit.txn.copies = true;
    for (size_t i = 0; status == JC_OK && i < count; i++)
        status = copy_change(&commit, json_array_get(changes, i), format, err);
    if (status == JC_OK && covers)
        status = jc_txn_set_coverage(&commit.txn, JC_OF_STORE, &coverage, &commit.has_news, err);
    return jc_commit_end(&commit, status, err);
}

/* It waits for news only once it knows that it is current. */
static enum jc_status ask_page(const struct jc_replica *replica, json_t **page,
                               struct jc_error *err)
{
    const int wait_s = *replica->state == JC_REPLICA_FOLLOWING ? JC_CHANGES_WAIT_MAX_S : 0;
    struct jc_head head;

    *page = NULL;
    JC_TRY(jc_store_head(replica->store, &head, err));
    json_t *params = json_pack("{so so so ss}", "since",
                               jc_wire_cursor((struct jc_cursor){head.history, head.latest}),
                               "limit", json_sprintf("%d", JC_CHANGES_LIMIT_MAX), "wait",
                               json_sprintf("%d", wait_s), "records", "true");
    if (params == NULL)
        return jc_fail_nomem(err);

    const struct jc_call call = {.path = "/v1/changes", .params = params, .proof = "format"};
    const enum jc_status status = jc_client_ask(replica->client, &call, page, err);
    json_decref(params);
    return status;
}

/* Sets *rest_s to the least pause that should follow. */
static enum jc_status step(struct jc_replica *replica, double *rest_s, struct jc_error *err)
{
    const double started_s = jc_monotonic_s();
    json_t *page;

    enum jc_status status = ask_page(replica, &page, err);
    *rest_s = json_array_size(json_object_get(page, "changes")) == 0 ? PAUSE_LEAST_S : 0;
    if (status == JC_OK)
        status = copy_page(replica->store, page, err);

    if (status == JC_E_CURSOR_EXPIRED) {
        status = start_over(replica, err);
        if (status == JC_E_CORRUPT)
            *rest_s = (jc_monotonic_s() - started_s) * RESTORE_PAUSE_SHARE;
    } else if (status == JC_OK) {
        *replica->state = jc_true_at(page, "more") ? JC_REPLICA_CATCHING_UP : JC_REPLICA_FOLLOWING;
    } else {
        *replica->state = JC_REPLICA_CUT_OFF;
    }
    json_decref(page);
    return status;
}

static void *run(void *context)
{
    struct jc_replica *replica = context;
    struct jc_error err, told = {""};
    double pause_s = 0, rest_s;

    do {
        const enum jc_status status = step(replica, &rest_s, &err);
        const bool failed = status != JC_OK;

        if (is_stopping(replica))
            break;
        if (failed && strcmp(err.text, told.text) != 0)
            jc_log(JC_LOG_WARNING, "cannot follow the primary, and will keep trying: %s", err.text);
        else if (!failed && told.text[0] != '\0')
            jc_log(JC_LOG_INFO, "following the primary again");
        told = failed ? err : (struct jc_error){""};
        pthread_mutex_lock(&replica->mutex);
        replica->fault = (struct jc_fault){status, told};
        pthread_mutex_unlock(&replica->mutex);

        pause_s = failed ? fmin(fmax(2 * pause_s, PAUSE_LEAST_S), PAUSE_MOST_S) : 0;
    } while (jc_worker_rest(&replica->worker, fmax(pause_s, rest_s)));
    return NULL;
}

static enum jc_status claim(struct jc_store *store, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    if (!jc_head_has_own_changes(&txn.head)) {
        txn.head.origin = JC_ORIGIN_REPLICA;
        txn.head.seeding = false;
        return jc_txn_commit(&txn, err);
    }
    jc_txn_end(&txn);
    return jc_fail(err, JC_E_INPUT,
                   "%s holds changes of its own, which a replica would discard: give another "
                   "--data, or first run `jetcone restore --force` from the primary",
                   store->dir);
}

enum jc_status jc_promote(struct jc_store *store, struct jc_error *err)
{
    struct jc_txn txn;

    JC_TRY(jc_txn_begin(store->log, true, &txn, err));
    if (txn.head.origin != JC_ORIGIN_REPLICA) {
        jc_txn_end(&txn);
        return JC_OK;
    }
    jc_log(JC_LOG_WARNING, "%s is no longer a replica; its first change will begin a new history",
           store->dir);
    txn.head.origin = JC_ORIGIN_RESTORED;
    return jc_txn_commit(&txn, err);
}

enum jc_status jc_replica_start(struct jc_store *store, const char *primary,
                                _Atomic enum jc_replica_state *state, struct jc_replica **out,
                                struct jc_error *err)
{
    *out = NULL;
    JC_TRY(claim(store, err));

    struct jc_replica *replica = malloc(sizeof *replica);
    if (replica == NULL)
        return jc_fail_nomem(err);
    *replica = (struct jc_replica){.store = store, .primary = primary, .state = state};
    *state = JC_REPLICA_CATCHING_UP;
    pthread_mutex_init(&replica->mutex, NULL);

    const struct jc_client_options source = {
        .server = primary, .silence_s = SILENCE_S, .cancelled = is_stopping, .context = replica};
    enum jc_status status = jc_client_open(&source, &replica->client, err);
    if (status == JC_OK)
        status = jc_worker_start(&replica->worker, run, replica, err);
    if (status == JC_OK)
        *out = replica;
    else
        jc_replica_stop(replica);
    return status;
}

void jc_replica_stop(struct jc_replica *replica)
{
    if (replica == NULL)
        return;
    jc_worker_stop(&replica->worker);
    jc_client_close(replica->client);
    pthread_mutex_destroy(&replica->mutex);
    free(replica);
}

void jc_replica_report(struct jc_replica *replica, struct jc_health *health)
{
    if (replica == NULL)
        return;
    pthread_mutex_lock(&replica->mutex);
    jc_health_add_fault(health, JC_COMPONENT_REPLICA, &replica->fault);
    pthread_mutex_unlock(&replica->mutex);
}
