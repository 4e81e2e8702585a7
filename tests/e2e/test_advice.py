"""What helps a pilot in trouble: a refusal's advice, fuel nearby, and the cautious options."""
import json
import shlex

import pytest

from game import LOADOUT, Game, arrival, load_game
from lanes import IDS, SHIP, lane_y, lanes_server  # noqa: F401
from stars import system
from test_routes import ROUTE, across, words

NO_SCOOP = {**SHIP, "scoop_rate": 0}


def refused(server, request):
    error = server.post("/v1/route", request, status=422)["error"]
    assert error["code"] == "no_route"
    return error


def names(systems):
    return [star["name"] for star in systems]


def gap_of(error):
    return names(error["gap"][end] for end in ("from", "to", "before"))


@pytest.mark.parametrize("lane, fields, remedy", [
    ("Gap", {}, {"injections": "when-needed", "injection_stock": {"standard": 2}}),
    ("Line", {"cargo": 20}, {"cargo": 5}),
    ("Line", {"range": 38, "margin_ly": 0.1}, {"margin_ly": 0}),
    ("Dwarf", {"range": 27, "to": "Dwarf 1"}, {"white_dwarfs": True}),
    ("Binary", {"range": 30, "to": "Binary 3"}, {"secondary_boosts": True}),
    ("Lock", {"permits": ["Bleia"]}, {"permits": ["Bleia", "Lock 1"]}),
    ("Dry", {"max_companion_ls": 0}, {"max_companion_ls": 1000}),
    ("Dry", {"fuel": 1, "ship": NO_SCOOP, "to": "Dry 2"}, {"fuel": 25}),
    ("Line", {"avoid": ["Line 5"]}, {"avoid": []}),
    ("Dry", {"range": 40, "max_companion_ls": 0, "scoopable_only": True},
     {"scoopable_only": False}),
    ("Line", {"range": 38, "margin_ly": 0.1, "algorithm": "bfs"},
     {"margin_ly": 0, "algorithm": "auto"}),
])
def test_every_remedy_gives_a_route(server, lane, fields, remedy):
    request = across(lane, **fields)
    remedies = refused(server, request)["remedies"]
    assert remedy in remedies
    for each in remedies:
        assert server.post("/v1/route", request | each)["jumps"] > 0


def test_remedies_are_combined_where_none_works_alone(server):
    request = across("Lock", range=20)
    assert refused(server, request)["remedies"] == [
        {"permits": ["Lock 1"], "injections": "when-needed", "injection_stock": {"premium": 2}}]


def test_an_empty_tank_is_blamed_on_fuel_though_a_booster_needs_next_to_none(server):
    error = refused(server, across("Dry", to="Dry 1", fuel=0, max_companion_ls=0,
                                   ship=SHIP | {"booster_ly": 39, "max_range": 80}))
    assert error["reason"] == "fuel" and "min_range_ly" not in error


def test_nothing_is_offered_that_does_not_work(server):
    error = refused(server, across("Haul"))
    assert error["remedies"] == [] and not error["cut_short"]
    assert error["partial"]["jumps"] == 0 and error["gap"]["distance_ly"] == 490


def test_the_gap_and_the_way_to_it(server):
    error = refused(server, across("Line", via=["Line 2", "Line 9"], avoid=["Line 5"]))
    assert gap_of(error) == ["Line 4", "Line 5", "Line 9"]
    partial = error["partial"]
    ROUTE.validate(partial)
    assert names(partial["hops"]) == [f"Line {number}" for number in range(5)]
    assert partial["partial"] and partial["short_by_ly"] == 8 * 38
    assert "only part of the way" in partial["warnings"][0]


def test_advice_for_stops_in_the_best_order(server):
    request = {"from": "Line 0", "via": ["Line 9", "Line 4", "Line 2"], "order": "best",
               "ship": SHIP, "avoid": ["Line 5"]}
    error = refused(server, request)
    assert gap_of(error) == ["Line 4", "Line 5", "Line 9"]
    assert [hop["stop"] for hop in error["partial"]["hops"]] == [None, None, 2, None, 1]
    assert {"avoid": []} in error["remedies"]
    for remedy in error["remedies"]:
        assert server.post("/v1/route", request | remedy)["hops"][-1]["name"] == "Line 9"


def test_a_ship_with_no_scoop_turns_back_at_half_its_fuel(server):
    error = refused(server, across("Line", ship=NO_SCOOP))
    assert gap_of(error)[0] == "Line 6" and error["partial"]["hops"][-1]["name"] == "Line 3"


@pytest.mark.parametrize("via", [[], ["Trap"]])
def test_a_partial_route_takes_no_supercharge_into_a_dead_end(store, via):
    store.add([system("Home", 0, star="K"), system("Jet", 30, star="N"),
               system("Trap", 170, star="K"), system("Goal", 900, star="K")])
    request = {"from": "Home", "via": via, "to": "Goal", "ship": SHIP}
    error = store.json("route", *words(request), status=3)["error"]
    assert gap_of(error) == ["Trap", "Goal", "Goal"]
    assert names(error["partial"]["hops"]) == ["Home", "Jet"]


def test_the_command_prints_remedies_as_flags_that_work(server):
    command = words(across("Lock", range=20, to="Lock 2"))
    done = server.store.run("route", *command, status=3)
    assert done.out == "" and "no way was found beyond Lock 0" in done.err
    flags = shlex.split(done.err.split("gives a route:\n")[1])
    assert server.store.json("route", *command, *flags)["jumps"] == 2


def test_advice_can_be_declined(server):
    assert refused(server, across("Gap", advice=False)).keys() == {
        "code", "message", "reason", "min_range_ly"}


def test_scoopable_only_keeps_to_fuel_and_boosts(store):
    store.add([system("Start", 0, star="T"), system("Brown", 35, star="T"),
               system("Pair", 20, 0, 25, "T", [("K", 900)]), system("Warm", 50, 0, 25, "K"),
               system("Jet", 70, star="N"), system("End", 200, star="T")])
    route = ["route", "Start", "End", "--ship", json.dumps(SHIP)]
    assert names(store.json(*route)["hops"]) == ["Start", "Brown", "Jet", "End"]
    route.append("--scoopable-only")
    assert names(store.json(*route)["hops"]) == ["Start", "Pair", "Warm", "Jet", "End"]
    error = store.json(*route, "--max-companion-ls", 0, status=3)["error"]
    assert error["reason"] == "scoopable_only"


def test_a_repair_is_due_after_every_22_supercharges(store):
    store.add([system(f"Jet {number}", 100 * number, star="N") for number in range(50)])
    route = store.json("route", "Jet 0", "Jet 49", "--range", 30)
    assert names(hop for hop in route["hops"] if hop["repair"]) == ["Jet 22", "Jet 44"]
    assert "about 2 repairs, the first near Jet 22" in route["warnings"][0]
    assert store.json("route", "Jet 0", "Jet 22", "--range", 30)["warnings"] == []
    assert store.run("route", "Jet 0", "Jet 23", "--range", 30).out.count("repair the drive") == 1


# With 1 t the ship makes 22.4 ly in one jump, and some 31 ly in two.
DESERT = [system("Lost", 0, star="T"), system("Close", 0, 10, star="M"),
          system("Pair", 0, -5, star="T", companions=[("K", 40000)]),
          system("Step", 15, star="T"), system("Beyond", 30, star="K"),
          system("Too Far", -30, star="K"), {**system("Locked", 0, 0, 3, "G"), "needsPermit": True}]


def test_fuel_within_reach_of_the_tank(store, serve):
    store.add(DESERT)
    server = serve(store, "--listen", 0)
    question = {"system": "Lost", "ship": SHIP, "fuel": 1}
    reply = server.post("/v1/fuel", question)
    assert [(star["name"], star["jumps"]) for star in reply["systems"]] == [
        ("Pair", 1), ("Close", 1), ("Beyond", 2)]
    assert names(reply["systems"][2]["hops"]) == ["Lost", "Step", "Beyond"]
    assert reply["systems"][1]["fuel"] == pytest.approx(1 - 5 * (10 / 50) ** 2)

    command = ["near", "Lost", "--ship", json.dumps(SHIP), "--fuel", 1]
    assert store.json(*command) == store.json(*command, "--server", server.url) == reply
    assert server.get("/v1/near", x=0, y=0, z=0, ship=json.dumps(SHIP), fuel=1) == reply
    assert "by way of Step" in store.run(*command).out

    def listed(**fields):
        return names(server.post("/v1/fuel", question | fields)["systems"])

    assert listed(max_companion_ls=1500, limit=1) == ["Close"]
    assert listed(permits=["all"], limit=1) == ["Locked"]
    assert listed(system="Close", fuel=0) == ["Close"] and listed(fuel=0) == []
    assert "Too Far" in listed(supercharged=True)


@pytest.mark.parametrize("fields, status, message", [
    ({"ship": NO_SCOOP}, 400, "no fuel scoop"),
    ({"ship": None}, 400, "ship"),
    ({"fuel": 26}, 400, "the tank holds 25 t"),
    ({"radius": 9}, 400, "radius"),
    ({"limit": 101}, 400, "limit"),
    ({"system": "Lnie 0"}, 404, "system: no system"),
    ({"system": {"x": 19, "y": lane_y("Line"), "z": 0}}, 404, "give it in stars"),
])
def test_a_question_for_fuel_that_cannot_be_answered(server, fields, status, message):
    question = {"system": IDS["Line 0"], "ship": SHIP, **fields}
    assert message in server.post("/v1/fuel", question, status=status)["error"]["message"]


def test_near_here_takes_the_ship_and_its_fuel_from_the_journal(store, serve, folder):
    store.add(DESERT[1:])
    game = Game(folder / "journal")
    game.log(load_game(), LOADOUT, arrival(DESERT[0], FuelLevel=0.05))
    here = ["near", "here", "--journal", game.path]
    assert names(store.json(*here)["systems"]) == ["Pair"]
    assert names(store.json(*here, "--server", serve(store, "--listen", 0).url)["systems"]) == [
        "Pair"]
    assert "Too Far" in names(store.json(*here, "--fuel", 20)["systems"])
    assert names(store.json(*here, "--class", "M")["systems"]) == ["Close"]
    assert "--journal DIR" in store.run("near", "here", status=2).err
