#include <stdio.h>

#include "base/random.h"
#include "pilot/roster.h"
#include "support/check.h"

enum { ROUNDS = 200, EVENTS = 60 };

/* With ' for ", and # for a small random number. */
static const char LOADOUT[] =
    "'Loadout','ShipID':1,'UnladenMass':40#,'MaxJumpRange':4#,'FuelCapacity':{'Main':32},"
    "'Modules':[{'Item':'int_hyperdrive_size5_class5'},{'Item':'int_guardianfsdbooster_size#'}]";
static const char *const SESSION[] = {
    "'Location','SystemAddress':#,'StarPos':[0,0,0]",
    LOADOUT,
    "'EngineerCraft','Slot':'S#','Modifiers':[{'Label':'Mass','Value':#,'OriginalValue':5}]",
    "'ModuleSwap','FromSlot':'S#','ToSlot':'S#'",
    "'FSDJump','SystemAddress':#,'StarPos':[0,0,0],'JumpDist':1#,'FuelUsed':0.#,'FuelLevel':#",
    "'FSDJump','SystemAddress':#,'Taxi':true",
    "'FSDJump','SystemAdd",
    "'Docked','SystemAddress':#,'StationType':'FleetCarrier','MarketID':#",
    "'CarrierJumpRequest','CarrierID':#,'SystemAddress':#",
    "'CarrierLocation','CarrierID':#,'SystemAddress':#",
    "'Cargo','Count':#",
    "'JetConeBoost','BoostValue':#",
    "'JoinACrew'",
    "'QuitACrew'",
};

static void note(struct jc_roster *roster, const char *shape, uint64_t *rng)
{
    struct jc_pilot_event event = {.file = "Journal"};
    struct jc_error err;
    char text[400];
    const int length = snprintf(text, sizeof text, "{'event':%s}", shape);

    for (char *at = text; *at != '\0'; at++) {
        if (*at == '#')
            *at = (char)('1' + (int)(5 * jc_random_unit(rng)));
        else if (*at == '\'')
            *at = '"';
    }
    assert_int_equal(jc_pilot_event_parse(text, (size_t)length, &event, &err), JC_OK);
    assert_int_equal(jc_roster_note(roster, &event, &err), JC_OK);
    json_decref(event.members);
}

static void play(struct jc_roster *roster, const char *name, uint64_t *rng)
{
    const size_t shapes = JC_COUNT(SESSION);
    char start[100];

    snprintf(start, sizeof start, "'LoadGame','Commander':'%s','Ship':'suit'", name);
    note(roster, start, rng);
    for (unsigned i = 0; i < EVENTS; i++)
        note(roster, SESSION[(size_t)((double)shapes * jc_random_unit(rng))], rng);
}

static void test_another_commanders_sessions_change_nothing(void **state)
{
    unsigned ships = 0;

    (void)state;
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        struct jc_roster alone = {0}, shared = {0};
        uint64_t rng = seed, same_rng = seed, other_rng = ~seed;
        struct jc_ship ship = {0}, same_ship = {0};
        struct jc_error err;

        for (unsigned session = 0; session < 2; session++) {
            play(&alone, "One", &rng);
            play(&shared, "One", &same_rng);
            play(&shared, "Two", &other_rng);
        }

        const struct jc_commander *one = jc_roster_find(&alone, NULL);
        const struct jc_commander *same = jc_roster_find(&shared, "one");

        assert_int_equal(jc_outfitting_ship(&one->outfitting, &ship, &err),
                         jc_outfitting_ship(&same->outfitting, &same_ship, &err));
        assert_memory_equal(&ship, &same_ship, sizeof ship);
        assert_memory_equal(&one->supplies.fuel, &same->supplies.fuel, sizeof(double));
        assert_true(json_equal(one->whereabouts.ship, same->whereabouts.ship));
        ships += ship.max_range > 0;
        jc_roster_release(&alone);
        jc_roster_release(&shared);
    }
    assert_true(ships > ROUNDS / 2);
}

static void test_the_commander_who_played_longest_ago_makes_room(void **state)
{
    struct jc_roster roster = {0};
    uint64_t rng = 1;
    char name[16];

    (void)state;
    for (unsigned i = 0; i <= JC_COMMANDERS_MAX; i++) {
        snprintf(name, sizeof name, "Pilot %u", i);
        play(&roster, name, &rng);
    }
    assert_null(jc_roster_find(&roster, "Pilot 0"));
    assert_non_null(jc_roster_find(&roster, "Pilot 1"));
    assert_string_equal(jc_roster_find(&roster, NULL)->name, name);
    jc_roster_release(&roster);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_another_commanders_sessions_change_nothing),
        cmocka_unit_test(test_the_commander_who_played_longest_ago_makes_room),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
