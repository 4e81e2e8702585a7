#include "support/life.h"

#include <unistd.h>

#include "base/random.h"
#include "store/compact.h"
#include "store/correct.h"
#include "store/coverage.h"
#include "store/import.h"
#include "store/ingest.h"
#include "store/undo.h"
#include "store/verify.h"
#include "support/check.h"
#include "support/galaxy.h"

const char LIFE_MESSAGE[] =
    "{\"$schemaRef\": \"https://eddn.edcd.io/schemas/journal/1\", \"header\": {}, \"message\": {"
    "\"timestamp\": \"2024-01-02T03:04:05Z\", \"event\": \"FSDJump\", \"StarSystem\": \"Sol\", "
    "\"SystemAddress\": 10477373803, \"StarPos\": [0.0, 0.0, 0.0]}}";

struct jc_report life_report(uint32_t number, unsigned star_class, unsigned flags)
{
    const struct jc_point at = {(1000 + 10 * (int32_t)number) * JC_UNITS_PER_LY, 0, 0};

    return (struct jc_report){.flags = flags | JC_REPORT_HAS_POSITION,
                              .system = test_system(number, at, star_class)};
}

static enum jc_status import(struct jc_store *store, uint32_t first, uint32_t end,
                             uint64_t logged_max, struct jc_error *err)
{
    const struct jc_cover cover = {{0, 10 * (int64_t)end}, true};
    const struct jc_import_options options = {.logged_max = logged_max, .cover = &cover};
    struct jc_import_counts counts;
    struct jc_spool *spool;

    enum jc_status status = jc_spool_open(store->dir, &spool, err);
    for (uint32_t i = first; status == JC_OK && i < end; i++) {
        const struct jc_report report = life_report(i, JC_CLASS_K, JC_REPORT_FROM_DUMP);

        status = jc_spool_add(spool, &report, err);
    }
    if (status == JC_OK)
        status = jc_store_import(store, spool, &options, &counts, err);
    jc_spool_close(spool);
    return status;
}

static enum jc_status seed(struct jc_store *store, struct jc_error *err)
{
    return import(store, 0, 20, 0, err);
}

/* A dispute, a new system that is refined, one that only the liar tells of, and a spare report. */
static enum jc_status feed(struct jc_store *store, struct jc_error *err)
{
    const struct jc_source sources[] = {jc_source_of_feed("Honest", "1"),
                                        jc_source_of_feed("Liar", "1")};
    struct jc_report reports[] = {
        life_report(20, JC_CLASS_G, 0), life_report(3, JC_CLASS_NEUTRON, 0),
        life_report(20, JC_CLASS_M, 0), life_report(LIFE_SYSTEMS - 1, JC_CLASS_O, 0),
        life_report(4, JC_CLASS_K, 0)};
    enum jc_merged outcomes[JC_COUNT(reports)];

    for (size_t i = 0; i < JC_COUNT(reports); i++) {
        reports[i].source = &sources[i % 2];
        reports[i].program = jc_source_program(reports[i].source);
    }
    return jc_store_ingest(store, reports, JC_COUNT(reports), outcomes, err);
}

static enum jc_status compact(struct jc_store *store, struct jc_error *err)
{
    return jc_store_compact(store, 0, &(struct jc_compaction){0}, err);
}

static enum jc_status import_through_log(struct jc_store *store, struct jc_error *err)
{
    return import(store, 19, 24, 100, err);
}

static enum jc_status note_outage(struct jc_store *store, struct jc_error *err)
{
    return jc_store_hear(store, &(struct jc_spans){2, {{1000, 2000}, {3000, 4000}}}, err);
}

static enum jc_status correct(struct jc_store *store, struct jc_error *err)
{
    struct jc_system corrections[] = {life_report(5, JC_CLASS_O, 0).system,
                                      life_report(7, 0, 0).system};

    corrections[0].star.flags = JC_PINNED_CLASS;
    corrections[1].star.flags = JC_REMOVED;
    return jc_store_correct(store, corrections, JC_COUNT(corrections), &(size_t){0}, err);
}

static enum jc_status import_past_log(struct jc_store *store, struct jc_error *err)
{
    return import(store, 0, LIFE_SYSTEMS, 4, err);
}

static enum jc_status undo(struct jc_store *store, struct jc_error *err)
{
    struct jc_system system = life_report(5, 0, 0).system;
    const enum jc_status status = jc_store_uncorrect(store, system.star.id64, &system, err);

    return status == JC_E_NOT_FOUND ? JC_OK : status;
}

static enum jc_status revert(struct jc_store *store, struct jc_error *err)
{
    struct jc_reverted reverted = {0};
    const enum jc_status status =
        jc_store_revert(store, &(struct jc_selection){.sender = "Liar"}, false, &reverted, err);

    jc_batch_release(&reverted.examples);
    return status;
}

static enum jc_status undo_import(struct jc_store *store, struct jc_error *err)
{
    struct jc_undone undone = {0};
    const enum jc_status status = jc_store_undo_import(store, false, &undone, err);

    jc_batch_release(&undone.reverted.examples);
    return status == JC_E_NOT_FOUND ? JC_OK : status;
}

static const struct {
    const char *name;
    enum jc_status (*run)(struct jc_store *store, struct jc_error *err);
} ACTS[LIFE_ACTS] = {
    {"first import", seed},
    {"commit", feed},
    {"compaction", compact},
    {"small import", import_through_log},
    {"outage", note_outage},
    {"correction", correct},
    {"undoing of the small import", undo_import},
    {"revert", revert},
    {"large import", import_past_log},
    {"undo", undo},
    {"undoing of the large import", undo_import},
};

const char *life_act_name(unsigned act)
{
    return ACTS[act].name;
}

enum jc_status life_open(const char *folder, enum jc_store_mode mode, struct jc_store **store,
                         struct jc_error *err)
{
    char dir[PATH_MAX];

    *store = NULL;
    JC_TRY(jc_path_join(dir, folder, "data", err));
    return jc_store_open(dir, mode, store, err);
}

enum jc_status life_act_on(struct jc_store *store, unsigned act, struct jc_error *err)
{
    return ACTS[act].run(store, err);
}

enum jc_status life_act(const char *folder, unsigned act, struct jc_error *err)
{
    struct jc_store *store;

    JC_TRY(life_open(folder, JC_STORE_CREATE, &store, err));
    const enum jc_status status = life_act_on(store, act, err);
    jc_store_close(store);
    return status;
}

static enum jc_status hash_view(const struct jc_view *view, uint64_t *print, struct jc_error *err)
{
    *print += jc_view_total(view).counts[JC_TALLY_SYSTEMS];
    for (uint32_t i = 0; i < LIFE_SYSTEMS; i++) {
        struct jc_system system = life_report(i, 0, 0).system;
        uint8_t bytes[JC_SYSTEM_PACKED_MAX];
        bool found;

        JC_TRY(jc_view_get(view, system.star.id64, &system, &found, err));
        for (size_t at = found ? jc_system_pack(&system, bytes) : 0; at-- > 0;)
            *print = jc_mix(*print + bytes[at]);
    }
    return JC_OK;
}

enum jc_status life_print_of(struct jc_store *store, uint64_t *print, struct jc_error *err)
{
    struct jc_coverage coverage;
    struct jc_view *view;
    struct jc_head head;

    JC_TRY(jc_store_covered_view(store, JC_OF_STORE, &view, &head, &coverage, err));
    *print = (uint64_t)(coverage.dumped_ms + jc_spans_end_ms(&coverage.systems)) << 32;
    const enum jc_status status = hash_view(view, print, err);
    jc_view_unpin(view);
    return status;
}

uint64_t life_print(const char *folder)
{
    struct jc_verified verified;
    struct jc_store *store;
    struct jc_error err;
    char log[PATH_MAX];
    uint64_t print;

    assert_ok(jc_path_join(log, folder, "data/changes.mdb", &err));
    if (access(log, F_OK) != 0)
        return 0;
    assert_ok(life_open(folder, JC_STORE_READ, &store, &err));
    assert_ok(jc_store_verify(store, NULL, &verified, &err));
    assert_ok(life_print_of(store, &print, &err));
    jc_store_close(store);
    return print;
}
