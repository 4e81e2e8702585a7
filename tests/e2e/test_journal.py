"""The pilot's own journal: following it, and plotting from it."""
import gzip
import json

import pytest

from harness import wait_for
from stars import place, system

TODAY = "Journal.2024-05-02T100000.01.log"
STREET = [system(f"Street {number}", number * 20, star="K") for number in range(16)]
OUTPOST = system("Outpost", -25)
SECRET = "Jameson"
LOADOUT = {
    "event": "Loadout", "Ship": "asp", "ShipName": SECRET, "UnladenMass": 400.0,
    "MaxJumpRange": 45.0, "FuelCapacity": {"Main": 32.0, "Reserve": 0.63},
    "Modules": [{"Slot": "FrameShiftDrive", "Item": "int_hyperdrive_size5_class5", "On": True},
                {"Slot": "Slot01_Size6", "Item": "int_fuelscoop_size6_class5", "On": True}],
}


def line(event):
    return json.dumps({"timestamp": "2024-05-02T10:00:00Z", **event}) + "\r\n"


def load_game(fuel=32.0, tank=32.0):
    return {"event": "LoadGame", "Commander": SECRET, "FuelLevel": fuel, "FuelCapacity": tank}


def arrival(record, event="FSDJump", **more):
    return {"event": event, **place(record), **more}


def scanned(record, star, ls=0.0):
    return {"event": "Scan", "SystemAddress": record["id64"], "StarSystem": record["name"],
            "BodyName": record["name"], "StarType": star, "DistanceFromArrivalLS": ls}


def plotted(*records):
    return "\ufeff" + line({"event": "NavRoute",
                            "Route": [{**place(record), "StarClass": "M"} for record in records]})


class Game:
    """Writes a journal folder."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def write(self, text, name=TODAY):
        with open(self.path / name, "a", newline="") as file:
            file.write(text)

    def log(self, *events, name=TODAY):
        self.write("".join(map(line, events)), name)

    def status(self, fuel, flags=1 << 24):
        (self.path / "Status.json").write_text(line(
            {"event": "Status", "Flags": flags, "Fuel": {"FuelMain": fuel}, "Cargo": 7.0}))


@pytest.fixture
def game(folder):
    return Game(folder / "Elite Dangerous")


def look_up(server, record):
    return server.get(f"/v1/systems/{record['id64']}", status=None)


def await_class(server, record, star):
    return wait_for(lambda: look_up(server, record).get("class", "") == star, record["name"])


@pytest.mark.parametrize("flags", [[], ["--share-journal"]])
def test_a_star_just_scanned_is_routable_and_its_pilot_unnamed(store, serve, game, flags):
    store.add([STREET[0], STREET[5]])
    server = serve(store, "--journal", game.path, *flags)
    request = {"from": "Street 0", "to": "Street 5", "range": 25}
    server.post("/v1/route", request, status=422)

    game.log(load_game(), LOADOUT, arrival(STREET[1]), scanned(STREET[1], "N"))
    await_class(server, STREET[1], "N")
    assert server.post("/v1/route", request)["jumps"] == 2
    server.post("/v1/compact")
    for path in store.path.rglob("*"):
        assert not path.is_file() or SECRET.encode() not in path.read_bytes()
    assert SECRET not in server.log.read_text()


def test_half_a_line_and_a_class_told_before_the_jump_both_wait(store, serve, game):
    text = line(arrival(OUTPOST))
    game.write("\ufeff")
    game.log({"event": "StartJump", "SystemAddress": OUTPOST["id64"], "StarClass": "DA"},
             arrival(STREET[0]))
    game.write("\0\0\0" + text[:60])
    server = serve(store, "--journal", game.path)
    await_class(server, STREET[0], None)

    game.write(text[60:])
    await_class(server, OUTPOST, "DA")
    assert "skipped" not in server.log.read_text()


def test_old_journals_are_read_and_new_ones_followed(store, serve, game):
    for day in range(1, 7):
        game.log(arrival(STREET[day]), name=f"Journal.22010{day}120000.01.log")
    (game.path / "Journal.211231120000.01.log.gz").write_bytes(
        gzip.compress(line(arrival(STREET[7])).encode()))
    game.log(arrival(STREET[8]), name="JournalBeta.2024-01-01T100000.01.log")
    game.log({"event": "Fileheader", "gameversion": "3.8.0.1"}, arrival(STREET[9]),
             name="Journal.2024-01-01T100000.01.log")
    game.log({"event": "Location", "StarSystem": "Before ids", "StarPos": [1, 2, 3]},
             name="Journal.170101120000.01.log")
    server = serve(store, "--journal", game.path)
    await_class(server, STREET[7], None)

    game.write("not an event\n")
    game.log(arrival(STREET[0]))
    await_class(server, STREET[0], None)
    game.log(scanned(STREET[0], "G"))
    await_class(server, STREET[0], "G")
    assert len(server.get("/v1/near", system="Street 0", radius=500)["systems"]) == 8
    assert f"{TODAY}: skipped an event: bad_json" in server.log.read_text()


def test_each_plotted_route_is_taken(store, serve, game):
    route = game.path / "NavRoute.json"
    route.write_text(plotted(*STREET[:3])[:-40])
    server = serve(store, "--journal", game.path)
    for record in STREET[3:5]:
        route.write_text(plotted(STREET[0], record))
        await_class(server, record, "M")
    assert len(server.get("/v1/near", system="Street 0", radius=500)["systems"]) == 3


def test_a_folder_that_goes_away_is_waited_for(store, serve, game, folder):
    assert "nowhere" in store.run("serve", "--journal", folder / "nowhere", status=1).err
    server = serve(store, "--journal", game.path)
    game.path.rename(folder / "unmounted")
    wait_for(lambda: "will be tried again" in server.log.read_text())
    (folder / "unmounted").rename(game.path)
    game.log(arrival(OUTPOST))
    await_class(server, OUTPOST, None)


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
    assert look_up(server, OUTPOST)["error"]["code"] == "unknown_system"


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
