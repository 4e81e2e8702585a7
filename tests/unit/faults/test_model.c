/* Random reports, corrections, imports, reverts, compactions, restarts and queries, against an
 * array. */
#include <stdio.h>

#include "base/random.h"
#include "store/changes.h"
#include "store/compact.h"
#include "store/correct.h"
#include "store/import.h"
#include "store/ingest.h"
#include "store/undo.h"
#include "store/verify.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/galaxy.h"
#include "view/names.h"
#include "view/near.h"

enum { STEPS = 10000, SYSTEMS = 1500, CORRECTED = 150, SEED = 5, SPREAD = 600 * JC_UNITS_PER_LY };

struct world {
    const char *dir;
    struct jc_store *store;
    uint64_t luck;

    struct entry {
        struct jc_system system, former;

        /* As it would be if the liar had never spoken, while the log can still make it so. */
        struct jc_system honest;
        bool is_lied_of, honestly_known, known;
    } entries[SYSTEMS];
};

static uint32_t below(struct world *world, uint32_t bound)
{
    return jc_random_below(&world->luck, bound);
}

static struct jc_system home_of(uint32_t number)
{
    uint64_t luck = number;
    const int32_t x = (int32_t)jc_random_below(&luck, SPREAD),
                  z = (int32_t)jc_random_below(&luck, SPREAD);

    return test_system(number, (struct jc_point){x, 0, z}, 0);
}

static bool shows(const struct entry *entry)
{
    return entry->known && (entry->system.star.flags & JC_REMOVED) == 0;
}

static struct jc_system rumour_of(struct world *world, uint32_t number)
{
    struct jc_system system = home_of(number);
    struct jc_star *star = &system.star;
    char name[32];

    if (below(world, 4) == 0)
        star->at.x = jc_id64_box(star->id64).low.x + (int32_t)below(world, 80 * JC_UNITS_PER_LY);
    if (below(world, 4) == 0)
        jc_name_set(&system.name, name, (size_t)sprintf(name, "Alias %u", number / 2), star->id64);
    star->star_class = (uint8_t)below(world, JC_CLASS_FIRST_DWARF + 2);
    star->companion_ls[below(world, JC_COMPANIONS)] = below(world, 2) * below(world, 9000);
    star->day = (uint16_t)(20000 + below(world, 5));
    return system;
}

static struct jc_report tell_model(struct world *world, uint32_t number, unsigned flags,
                                   enum jc_merged *outcome)
{
    static const struct jc_source SOURCES[] = {
        {JC_SOURCE_FEED, "A", ""}, {JC_SOURCE_FEED, "B", ""}, {JC_SOURCE_FEED, "Liar", ""}};
    struct jc_report report = {.flags = flags, .system = rumour_of(world, number)};
    struct entry *entry = &world->entries[number];
    const bool is_fed = (flags & JC_REPORT_FROM_DUMP) == 0;
    const uint32_t sender = below(world, is_fed && number >= CORRECTED ? 3 : 2);

    report.system.star.flags = (uint16_t)below(world, JC_PERMIT * 2);
    if (is_fed) {
        report.source = &SOURCES[sender];
        report.program = jc_source_program(report.source);
        report.body = (uint16_t)below(world, 3);
    }
    if (sender == 2 && !entry->is_lied_of) {
        entry->is_lied_of = true;
        entry->honestly_known = entry->known;
        entry->honest = entry->system;
    }
    if (sender != 2 && entry->is_lied_of)
        jc_merge(&entry->honest, &entry->honestly_known, &report);
    *outcome = jc_merge(&entry->system, &entry->known, &report);
    return report;
}

static void feed(struct world *world)
{
    enum jc_merged wanted[4], got[JC_COUNT(wanted)];
    struct jc_report reports[JC_COUNT(wanted)];
    const uint32_t count = 1 + below(world, JC_COUNT(wanted)), first = below(world, SYSTEMS - 1);
    struct jc_error err;

    for (uint32_t i = 0; i < count; i++)
        reports[i] = tell_model(world, first + below(world, 2),
                                below(world, 8) ? JC_REPORT_HAS_POSITION : 0, &wanted[i]);
    assert_ok(jc_store_ingest(world->store, reports, count, got, &err));
    assert_memory_equal(got, wanted, count * sizeof *got);
}

static void revert(struct world *world, struct jc_selection selection)
{
    struct jc_reverted reverted = {0};
    struct jc_error err;

    assert_ok(jc_store_revert(world->store, &selection, false, &reverted, &err));
    jc_batch_release(&reverted.examples);
}

static void revert_liar(struct world *world)
{
    revert(world, (struct jc_selection){.sender = "Liar"});
    for (struct entry *entry = world->entries; entry < world->entries + SYSTEMS; entry++) {
        if (entry->is_lied_of) {
            entry->known = entry->honestly_known;
            entry->system = entry->honest;
        }
        entry->is_lied_of = false;
    }
}

static void feed_and_go_back(struct world *world)
{
    static struct entry earlier[SYSTEMS];
    struct jc_error err;
    struct jc_head head;

    memcpy(earlier, world->entries, sizeof earlier);
    assert_ok(jc_store_head(world->store, &head, &err));
    for (uint32_t left = below(world, 20); left > 0; left--)
        feed(world);
    revert(world, (struct jc_selection){.after = head.latest});
    memcpy(world->entries, earlier, sizeof earlier);
}

static void import(struct world *world)
{
    const struct jc_import_options options = {.logged_max = below(world, 2) ? 1000 : 3,
                                              .is_forced = true};
    struct jc_import_counts counts;
    struct jc_spool *spool;
    struct jc_error err;

    revert_liar(world); /* A large import leaves no log to revert from. */
    assert_ok(jc_spool_open(world->dir, &spool, &err));
    for (uint32_t left = 1 + below(world, 40); left > 0; left--) {
        const struct jc_report report = tell_model(
            world, below(world, SYSTEMS),
            below(world, 16) | JC_REPORT_FROM_DUMP | JC_REPORT_HAS_POSITION, &(enum jc_merged){0});

        assert_ok(jc_spool_add(spool, &report, &err));
    }
    assert_ok(jc_store_import(world->store, spool, &options, &counts, &err));
    jc_spool_close(spool);
}

static void import_and_undo(struct world *world)
{
    static struct entry earlier[SYSTEMS];
    struct jc_undone undone = {0};
    struct jc_error err;

    revert_liar(world);
    memcpy(earlier, world->entries, sizeof earlier);
    import(world);
    assert_ok(jc_store_undo_import(world->store, false, &undone, &err));
    jc_batch_release(&undone.reverted.examples);
    memcpy(world->entries, earlier, sizeof earlier);
}

static void correct_or_undo(struct world *world)
{
    const uint32_t number = below(world, CORRECTED);
    struct jc_system correction = rumour_of(world, number);
    struct entry *entry = &world->entries[number];
    struct jc_error err;

    if (!entry->known)
        return;
    if (jc_star_is_corrected(&entry->system.star)) {
        jc_uncorrect(&entry->system, &entry->former);
        assert_ok(jc_store_uncorrect(world->store, correction.star.id64, &correction, &err));
        return;
    }
    correction.star.flags =
        (uint16_t)(below(world, UINT16_MAX) & (JC_PINS | JC_REMOVED | JC_PERMIT));
    entry->former = entry->system;
    entry->former.star.flags |= JC_PINS;
    jc_correct(&entry->system, &correction);
    assert_ok(jc_store_correct(world->store, &correction, 1, &(size_t){0}, &err));
}

static void compact(struct world *world)
{
    struct jc_error err;

    assert_ok(jc_store_compact(world->store, 0, &(struct jc_compaction){0}, &err));
}

static void restart(struct world *world)
{
    struct jc_verified verified;
    struct jc_error err;

    jc_store_close(world->store);
    assert_ok(jc_store_open(world->dir, JC_STORE_CREATE, &world->store, &err));
    assert_ok(jc_store_verify(world->store, NULL, &verified, &err));
}

/* The model does not keep track of who had a name first. */
static bool is_as_modelled(struct jc_system system, const struct entry *entry)
{
    system.star.flags &= (uint16_t)~JC_NAME_WAS_TAKEN;
    return jc_system_equal(&system, &entry->system);
}

/* The answer must be just those of the model's systems that are wanted, in any order. */
static void assert_listed(const struct world *world, const bool *wanted,
                          const struct jc_system *systems, size_t count)
{
    size_t matched = 0;

    for (size_t i = 0; i < SYSTEMS; i++) {
        size_t at = 0;

        if (!wanted[i])
            continue;
        while (at < count && !is_as_modelled(systems[at], &world->entries[i]))
            at++;
        assert_true(at < count);
        matched++;
    }
    assert_int_equal(matched, count);
}

static void query(struct world *world)
{
    static struct jc_system found[SYSTEMS];
    const uint32_t number = below(world, SYSTEMS);
    const struct jc_system subject = rumour_of(world, number);
    const struct jc_near_query near = {subject.star.at, below(world, 70), JC_ANY_CLASS, SYSTEMS};
    struct jc_matches matches = {found, 0, SYSTEMS};
    bool is_near[SYSTEMS], is_named[SYSTEMS], present;
    uint32_t total = 0, neutrons = 0;
    char name[JC_NAME_BUFFER];
    struct jc_view *view;
    struct jc_error err;
    size_t count;

    for (const struct entry *entry = world->entries; entry < world->entries + SYSTEMS; entry++) {
        const struct jc_star *star = &entry->system.star;

        is_near[entry - world->entries] =
            shows(entry) && jc_distance_sq(star->at, near.centre) <= jc_radius_sq(near.radius_ly);
        is_named[entry - world->entries] =
            shows(entry) && jc_name_equal(&entry->system.name, &subject.name);
        total += shows(entry);
        neutrons += shows(entry) && jc_star_undisputed(star).star_class == JC_CLASS_NEUTRON;
    }

    assert_ok(jc_store_view(world->store, &view, &err));
    assert_int_equal(jc_view_total(view).counts[JC_TALLY_SYSTEMS], total);
    assert_int_equal(jc_view_total(view).counts[JC_TALLY_NEUTRONS], neutrons);
    assert_ok(jc_view_get(view, subject.star.id64, found, &present, &err));
    assert_int_equal(present, shows(&world->entries[number]));
    assert_true(!present || is_as_modelled(*found, &world->entries[number]));
    assert_ok(jc_view_near(view, &near, found, &count, &err));
    assert_listed(world, is_near, found, count);
    jc_name_spell(&subject.name, subject.star.id64, name);
    assert_ok(jc_view_named(view, name, &matches, &err));
    assert_listed(world, is_named, found, matches.count);
    jc_view_unpin(view);
}

static void test_a_store_agrees_with_an_array(void **state)
{
    static const struct {
        void (*take)(struct world *world);
        uint32_t until; /* Out of 1,000. */
    } ODDS[] = {{feed, 550},
                {query, 930},
                {correct_or_undo, 978},
                {revert_liar, 982},
                {feed_and_go_back, 986},
                {import_and_undo, 988},
                {compact, 992},
                {import, 995},
                {restart, 1000}};
    static struct world world = {.luck = SEED};

    print_message("seed %d\n", SEED);
    world.dir = *state;
    restart(&world);
    for (unsigned step = 0; step < STEPS; step++) {
        const uint32_t roll = below(&world, 1000);
        size_t choice = 0;

        while (roll >= ODDS[choice].until)
            choice++;
        ODDS[choice].take(&world);
    }
    restart(&world);
    jc_store_close(world.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(test_a_store_agrees_with_an_array)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
