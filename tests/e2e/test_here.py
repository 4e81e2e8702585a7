"""`route here`: the place, the ship and its supplies, by the pilot's journal."""
import json

import pytest

from game import LOADOUT, OUTPOST, SECRET, STREET, TODAY, Game, arrival, line, load_game, scanned
from harness import jetcone
from stars import system

YESTERDAY, TOMORROW = TODAY.replace("-02T", "-01T"), TODAY.replace("-02T", "-03T")
BOOSTER = {"Slot": "Slot02_Size5", "Item": "int_guardianfsdbooster_size5", "On": True}
# What the game's formula gives for that drive and mass.
DRIVE_LY = 1050 / 405 * (5 / 0.012) ** (1 / 2.45)


@pytest.fixture
def game(folder):
    return Game(folder / "Elite Dangerous")


@pytest.fixture
def replot(store, game):
    """Plots from here, with the pilot at an outpost that the store does not have."""
    store.add(STREET)
    game.log(load_game(), arrival(STREET[0], "Location"), LOADOUT,
             {"event": "Cargo", "Vessel": "Ship", "Count": 4}, arrival(OUTPOST, FuelLevel=20.5))

    def run(*flags, start="here", status=0):
        done = store.run("route", start, "Street 15", "--journal", game.path, "--json", *flags,
                         status=status)
        return done.err, json.loads(done.out)
    return run


def test_here_takes_position_ship_cargo_and_fuel_and_says_so(store, replot):
    before = store.json("status")
    told, route = replot()
    assert (route["hops"][0]["name"], route["hops"][0]["fuel"]) == ("Outpost", 20.5)
    assert (route["ship"]["dry_mass"], route["ship"]["max_range"]) == (400, 45)
    assert [words.split(None, 1) for words in told.splitlines()[1:]] == [
        ["from", "Outpost"], ["ship", "Asp Explorer, 45.00 ly at most"], ["cargo", "4 t"],
        ["fuel", "20.50 of 32 t, by the journal"], ["supercharged", "no"]]
    assert store.json("status") == before
    assert route["hops"][1]["fuel_used"] > replot("--cargo", 0)[1]["hops"][1]["fuel_used"]


def test_cargo_from_before_the_loadout_hides_no_mass(game, replot):
    used = 5 * (30 / (45 * 405 / (440 + 20))) ** 2.45  # With 40 t more than the journal tells of.
    game.log({"event": "Cargo", "Vessel": "Ship", "Count": 40},
             {"event": "Cargo", "Vessel": "Ship", "Count": 0}, LOADOUT,
             arrival(OUTPOST, JumpDist=30, FuelUsed=used, FuelLevel=20 - used))
    assert replot()[1]["ship"]["dry_mass"] == pytest.approx(440)


@pytest.mark.parametrize("record", [
    system("Misnamed", -30, 5, date="2025-01-01", id64=OUTPOST["id64"]),
    {**system("A stand-in", -25), "id64": None},
])
def test_the_journal_is_believed_about_here(store, replot, record):
    store.add([record])
    start = replot()[1]["hops"][0]
    assert (start["id64"], start["name"], start["x"]) == (OUTPOST["id64"], "Outpost", -25)


@pytest.mark.parametrize("events, fuel", [
    ([{"event": "FuelScoop", "Total": 25.0}], "25.00"),
    ([{"event": "ReservoirReplenished", "FuelMain": 19.87}], "19.87"),
    ([{"event": "RefuelPartial", "Amount": 3.2}], "23.70"),
    ([{"event": "RefuelAll", "Amount": 11.5}], "32.00"),
    ([{"event": "ShipyardSwap"}, LOADOUT], "32.00 of 32 t, assumed"),
    ([arrival(OUTPOST, FuelLevel=8.0, Taxi=True)], "20.50"),
    ([load_game(1.0, 1.0)], "20.50"),
])
def test_fuel_is_followed_through_the_journal(game, replot, events, fuel):
    game.log(*events)
    assert f" {fuel}" in replot()[0]


def test_status_json_comes_first_while_the_pilot_is_in_the_ship(game, replot):
    game.status(17.25)
    told, route = replot()
    assert route["hops"][0]["fuel"] == 17.25 and "Status.json" in told and " 7 t" in told
    assert replot("--fuel", 30)[1]["hops"][0]["fuel"] == 30
    game.status(0.45, flags=1 << 26)
    assert replot()[1]["hops"][0]["fuel"] == 20.5
    (game.path / "Status.json").write_text("")
    assert replot()[1]["hops"][0]["fuel"] == 20.5


@pytest.mark.parametrize("value, boost", [(4.0, "neutron"), (1.5, "white_dwarf")])
def test_a_supercharge_counts_until_it_is_spent(game, replot, value, boost):
    game.log({"event": "JetConeBoost", "BoostValue": value})
    assert replot()[1]["hops"][0]["boost"] == boost
    game.log(arrival(OUTPOST))
    assert replot()[1]["hops"][0]["boost"] == "none"


def test_earlier_journals_are_read_until_they_tell_enough(game, replot):
    game.log(arrival(STREET[9]), name="Journal.221231235959.01.log")
    game.log(arrival(STREET[2], FuelLevel=31.0), name=TODAY.replace(".01.", ".02."))
    game.write('{"timestamp":"2024-05-03T10:00:00Z", "event":"FSDJ',
               "Journal.2024-05-03T100000.01.log")
    assert replot()[1]["hops"][0]["name"] == "Street 2"


def test_flags_outrank_the_journal(replot):
    told, route = replot("--range", 100)
    assert (route["jumps"], "fuel" in told) == (4, False)
    told, route = replot(start="Street 3")
    assert (route["hops"][0]["fuel"], route["ship"]["max_range"]) == (32, 45)


def test_a_server_is_lent_the_stars_of_the_journal(store, serve, game, replot):
    server = serve(store, "--listen", 0)
    game.log(scanned(OUTPOST, "N"))
    told, route = replot("--server", server.url)
    assert (route["hops"][0]["name"], route["hops"][0]["boost"]) == ("Outpost", "neutron")
    assert "2 systems, which the server does not keep" in told
    assert server.get(f"/v1/systems/{OUTPOST['id64']}", status=404)


@pytest.mark.parametrize("events, cause", [
    ([], "has no Journal.*.log"),
    ([load_game(), LOADOUT], "no position yet"),
    ([arrival(OUTPOST)], "no Loadout"),
    ([arrival(OUTPOST), {**LOADOUT, "Modules": []}], TODAY),
    ([arrival(OUTPOST), LOADOUT, arrival(OUTPOST, StarPos=[900, 0, 0])], "outside_boxel"),
    ([{"event": "Fileheader", "gameversion": "3.8"}, arrival(OUTPOST), LOADOUT], "live galaxy"),
])
def test_a_journal_that_tells_too_little_is_explained(store, game, events, cause):
    store.add(STREET)
    if events:
        game.log(*events)
    assert cause in store.run("route", "here", "Street 1", "--journal", game.path, status=1).err


def test_here_needs_the_journal(store):
    assert "--journal" in store.run("route", "here", "Sol", "--range", 50, status=2).err


def mention(record, event, **more):
    return {"event": event, "StarSystem": record["name"], "SystemAddress": record["id64"], **more}


def on_foot(record):
    return [load_game(1.0, 1.0), arrival(record, "Location", OnFoot=True)]


def aboard_carrier(record, event="Docked"):
    return mention(record, event, StationType="FleetCarrier", MarketID=37)


def jump_order(record, departs="2024-05-02T10:15:00Z"):
    return {"event": "CarrierJumpRequest", "CarrierID": 37, "SystemName": record["name"],
            "SystemAddress": record["id64"], "DepartureTime": departs}


TAXI_RIDE = [mention(OUTPOST, "Disembark"), mention(OUTPOST, "Embark", Taxi=True),
             arrival(STREET[4], Taxi=True, FuelLevel=3.0),
             mention(STREET[4], "Disembark", Taxi=True)]
CREW = [{"event": "JoinACrew"}, arrival(STREET[4], "Location"), {"event": "FuelScoop", "Total": 3},
        {"event": "Cargo", "Vessel": "Ship", "Count": 90}]


@pytest.mark.parametrize("events, start", [
    (TAXI_RIDE, "Outpost"),
    (TAXI_RIDE + on_foot(STREET[4]), "Outpost"),
    (TAXI_RIDE + [{**load_game(6.0, 8.0), "Ship": "adder_taxi", "ShipID": 9}], "Outpost"),
    (TAXI_RIDE + [mention(STREET[4], "Embark", Taxi=False)], "Street 4"),
    (CREW, "Outpost"),
    (CREW + [{"event": "QuitACrew"}, mention(STREET[1], "SupercruiseEntry")], "Street 1"),
    ([arrival(STREET[4], Multicrew=True, FuelLevel=3.0)], "Outpost"),
    ([{"event": "LoadGame", "Commander": SECRET}, arrival(STREET[4], "Location")], "Outpost"),
    ([{"event": "Music", "MusicTrack": "CQC"}, arrival(STREET[4], "Location")], "Outpost"),
    ([mention(OUTPOST, "Disembark"), {"event": "Died"}, {"event": "Resurrect", "Option": "recover"},
      arrival(OUTPOST, "Location", OnFoot=True)], "Outpost"),
    ([aboard_carrier(OUTPOST), mention(STREET[4], "CarrierLocation", CarrierID=37)], "Street 4"),
    ([aboard_carrier(OUTPOST), mention(STREET[4], "CarrierLocation", CarrierID=38)], "Outpost"),
    ([aboard_carrier(OUTPOST), arrival(STREET[4], "CarrierJump", OnFoot=True)], "Street 4"),
    ([aboard_carrier(OUTPOST), jump_order(STREET[4])], "Street 4"),
    ([aboard_carrier(OUTPOST), jump_order(STREET[4], "2999-01-01T00:00:00Z")], "Outpost"),
    ([aboard_carrier(OUTPOST), jump_order(STREET[4]),
      {"event": "CarrierJumpCancelled", "CarrierID": 37}], "Outpost"),
    ([aboard_carrier(OUTPOST), jump_order(STREET[4]), {"event": "Undocked"}], "Outpost"),
])
def test_here_is_where_the_pilots_own_ship_is(game, replot, events, start):
    game.log(*events)
    told, route = replot()
    assert route["hops"][0]["name"] == start
    assert " 20.50 of 32 t" in told and " 4 t\n" in told


def test_a_ship_is_sought_through_many_sessions_on_foot(game, replot):
    game.log(*TAXI_RIDE)
    for day in range(3, 28):
        game.log(*on_foot(STREET[4]), name=f"Journal.2024-05-{day:02}T100000.01.log")
    assert "Outpost, where your ship is" in replot()[0]


def test_each_commander_has_their_own_ship_and_place(game, replot):
    game.log({**load_game(9.0), "Commander": "Second"}, arrival(STREET[6], "Location"),
             {**LOADOUT, "Ship": "anaconda"}, name=TOMORROW)
    game.status(8.5)
    told, route = replot()
    assert told.startswith(f"From the journal of CMDR Second, up to {TOMORROW}:")
    assert (route["hops"][0]["name"], route["ship"]["name"]) == ("Street 6", "Anaconda")
    assert " 8.50 of" in told

    told, route = replot("--commander", "cmdr " + SECRET.upper())
    assert (route["hops"][0]["name"], route["hops"][0]["fuel"]) == ("Outpost", 20.5)
    refusal = replot("--commander", "Third", status=1)[1]["error"]
    assert f"only Second, {SECRET}" in refusal["message"]

    game.log(*on_foot(OUTPOST), name=TOMORROW.replace("T10", "T11"))
    assert replot()[1]["ship"]["name"] == "Asp Explorer"


@pytest.mark.parametrize("name", [
    YESTERDAY.replace(".log", " (1).log"), YESTERDAY.replace(".log", " - Copy 2.log"),
    TODAY.replace(".log", " (1).log"), "Journal.240501100000.01(3).log", "Journal.99 backup.log"])
def test_a_copy_of_a_journal_is_not_the_latest(game, replot, name):
    game.log(load_game(), arrival(STREET[6], "Location"), LOADOUT, name=name)
    assert replot()[1]["hops"][0]["name"] == "Outpost"


def craft(slot, **modifiers):
    return {"event": "EngineerCraft", "Slot": slot, "Modifiers": [
        {"Label": label, "OriginalValue": before, "Value": after}
        for label, (before, after) in modifiers.items()]}


@pytest.mark.parametrize("events, mass, range_ly", [
    ([craft("Radar", Mass=(20, 55))], 435, 45 * 405 / 440),
    ([craft("Radar", Mass=(20, 55)), craft("Radar", Mass=(20, 10))], 390, 45 * 405 / 395),
    ([craft("Radar", Mass=(20, 55)), craft("Radar", Range=(1, 2))], 400, 45),
    ([craft("Slot03", Mass=(20, 55)), {"event": "ModuleSwap", "FromSlot": "Slot03", "ToSlot": "B"},
      craft("B", Mass=(20, 65))], 445, 45 * 405 / 450),
    ([{**craft("Radar", Mass=(20, 55)), "event": "EngineerLegacyConvert", "IsPreview": True}],
     400, 45),
    ([craft("FrameShiftDrive", Mass=(20, 26), FSDOptimalMass=(1050, 1575),
            MaxFuelPerJump=(5, 5.5))],
     406, 45 * 1.5 * 405 / 411.5 * 1.1 ** (1 / 2.45)),
])
def test_engineering_counts_though_no_loadout_follows(game, replot, events, mass, range_ly):
    game.log(*events)
    for ship in replot()[1]["ship"], json.loads(jetcone("ship", game.path / TODAY, "--json").out):
        assert (ship["dry_mass"], ship["max_range"]) == pytest.approx((mass, range_ly))


def boosted(is_on, stated_ly):
    return {**LOADOUT, "MaxJumpRange": stated_ly,
            "Modules": [*LOADOUT["Modules"], {**BOOSTER, "On": is_on}]}


def flown(booster_ly, hidden_mass=0):
    """A jump of 20 ly with 4 t of cargo and 20 t of fuel."""
    used = 5 * (20 / (DRIVE_LY * 405 / (424 + hidden_mass) + booster_ly)) ** 2.45
    return arrival(OUTPOST, JumpDist=20.0, FuelUsed=used, FuelLevel=20 - used)


@pytest.mark.parametrize("events, booster_ly, hidden_mass", [
    ([boosted(True, DRIVE_LY + 10.5)], 10.5, 0),
    ([boosted(True, DRIVE_LY)], 10.5, 0),
    ([boosted(False, DRIVE_LY)], 0, 0),
    ([boosted(False, DRIVE_LY + 10.5)], 0, 0),
    ([boosted(False, DRIVE_LY), {"event": "ModuleInfo"}, flown(10.5)], 10.5, 0),
    ([boosted(False, DRIVE_LY), {"event": "ModuleInfo"}, flown(0)], 0, 0),
    ([boosted(True, DRIVE_LY), flown(0), flown(0)], 0, 0),
    ([boosted(True, DRIVE_LY), flown(10.5, 30)], 10.5, 30),
    ([boosted(True, DRIVE_LY), flown(10.5, -30)], 10.5, 0),
])
def test_the_drive_and_the_last_jump_show_the_real_ship(game, replot, events, booster_ly,
                                                        hidden_mass):
    game.log(*events)
    ship = replot()[1]["ship"]
    assert (ship["booster_ly"], ship["dry_mass"], ship["max_range"]) == pytest.approx(
        (booster_ly, 400 + hidden_mass, DRIVE_LY * 405 / (405 + hidden_mass) + booster_ly))


@pytest.mark.parametrize("events", [
    [{"event": "ModuleBuy"}], [{"event": "ModuleStore"}], [{"event": "ShipyardSwap"}],
    [{"event": "EngineerCraft"}], [{**load_game(), "ShipID": 8}],
    [{"event": "Shutdown"}, arrival(OUTPOST)],
    [boosted(False, DRIVE_LY), {"event": "ModuleInfo"}], [boosted(True, DRIVE_LY), flown(0)],
])
def test_a_ship_that_cannot_be_worked_out_is_refused_until_a_fresh_loadout(game, replot, events):
    game.log(*events)
    assert "writes a fresh Loadout" in replot(status=1)[1]["error"]["message"]
    game.log(LOADOUT)
    assert replot()[1]["ship"]["max_range"] == 45


def test_a_damaged_arrival_is_not_passed_over(game, replot):
    game.write(line(arrival(STREET[3]))[:70] + "\n")
    assert "damaged" in replot(status=1)[1]["error"]["message"]


def raw(**counts):
    return [{"Name": name, "Count": count} for name, count in counts.items()]


def test_injections_made_and_to_be_made(game, replot):
    game.log({"event": "Materials", "Raw": raw(carbon=9, germanium=20, vanadium=20, niobium=4,
                                               cadmium=7, arsenic=5, yttrium=5, polonium=1)},
             {"event": "MaterialCollected", "Name": "Polonium", "Count": 3},
             {"event": "MaterialTrade", "Paid": {"Material": "yttrium", "Quantity": 3},
              "Received": {"Material": "carbon", "Quantity": 2}},
             {"event": "Synthesis", "Name": "FSD Standard", "Materials": raw(carbon=1, niobium=1)},
             mention(OUTPOST, "Docked"))
    told, route = replot("--injections", "when-needed")
    assert "7 basic, 1 standard and 2 premium" in told and "x1.5, by an injection" in told
    assert [hop["boost"] for hop in route["hops"][:2]] == ["standard", "none"]
    assert "premium" not in replot()[0]


def test_a_carrier_starts_where_it_is_with_what_it_holds(game, replot):
    assert "places no carrier" in replot("--carrier")[0]
    game.log(mention(STREET[2], "CarrierLocation", CarrierID=37),
             mention(STREET[9], "CarrierLocation", CarrierID=5, CarrierType="SquadronCarrier"),
             {"event": "CarrierStats", "CarrierID": 37, "FuelLevel": 600,
              "SpaceUsage": {"TotalCapacity": 25000, "FreeSpace": 5000}})
    told, route = replot("--carrier")
    assert route["hops"][0]["name"] == "Street 2" and "20000 t of load, and 600 t" in told
    assert route["hops"][1]["fuel_used"] == round(5 + 260 * 45600 / 200000)
    assert "19000 t of load" in replot("--carrier", "tritium_stored=1000")[0]
    assert replot("--carrier", "mass=15000")[1]["hops"][0]["name"] == "Street 9"

    game.log(jump_order(STREET[3]))
    told, route = replot("--carrier")
    assert route["hops"][0]["name"] == "Street 3" and "at least 481 t" in told


def test_a_pilot_with_enough_jumps_gets_their_own_times(game, replot):
    def fly(count, hour):
        for at_s in range(0, 70 * count, 70):
            game.log({**arrival(OUTPOST, FuelLevel=32.0),
                      "timestamp": f"2024-05-02T{hour}:{at_s // 60:02}:{at_s % 60:02}Z"})

    fly(20, 11)
    told, route = replot()
    assert "times" not in told
    fly(20, 13)
    told, own = replot("--times", "refuel=1")
    assert "jump 70 s, boosted 82 s, refuel 1 s, by 38 jumps" in told
    assert own["seconds"] == pytest.approx(route["seconds"] + (70 - 53) * route["jumps"])
