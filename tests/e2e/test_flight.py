"""POST /v1/flight, and what the plugin picks from a journal to send there."""
import json
import random

import pytest

from cockpit import SHIP
from game import Game, arrival, line, load_game
from harness import some
from jetcone_edmc.events import RECENT_MAX
from jetcone_edmc.journal import Journal
from lanes import LANES, SYSTEMS, lanes_server  # noqa: F401

PLACES = {record["name"]: record for record in SYSTEMS}
BOOSTER = {"Slot": "Slot02_Size5", "Item": "int_guardianfsdbooster_size5", "On": True}


def aboard(name, fuel, *events, ship=SHIP):
    return [load_game(fuel, 25.0), arrival(PLACES[name], "Location"), ship, *events]


def fly(server, events, hops=(), status=200):
    return server.post("/v1/flight", {"events": events, "hops": list(hops)}, status)


def test_a_route_that_is_fresh_always_holds(server):
    dice, flown = random.Random(17), 0
    for _ in range(120):
        lane = dice.choice(("Line", "Dry", "Jet", "Light", "Binary"))
        last = len(LANES[lane]) - 1
        ship = {**SHIP, "Modules": SHIP["Modules"][:dice.choice((1, 2, 2))]
                + [BOOSTER] * dice.randrange(2)}
        events = aboard(f"{lane} {dice.randrange(last)}", dice.choice((1, 5, 25)) * dice.random(),
                        {"event": "Cargo", "Count": dice.randrange(8)}, ship=ship)
        request = fly(server, events)["request"]
        route = server.post("/v1/route", {**request, "to": f"{lane} {last}", "advice": False}, None)
        if "hops" in route:
            reply = fly(server, events, route["hops"])
            assert reply["trouble"] is None, request
            assert all(limit["least_fuel"] <= hop["fuel"] <= limit["max_fuel"]
                       for hop, limit in zip(route["hops"], some(reply["limits"])))
            assert route["hops"][-1]["elapsed_s"] == route["seconds"]
            flown += 1
    assert flown > 50


def test_the_limits_are_where_the_games_law_puts_them(server):
    hops = [{"boost": "none", "distance_ly": ly, "fuel": 25} for ly in (0, 42, 30)]
    limits = fly(server, aboard("Line 0", 10), hops)["limits"][0]
    assert limits["max_fuel"] == pytest.approx(4800 / 42.15 - 95)

    fuel = limits["least_fuel"]
    fuel -= 5 * (42 / (4800 / (95 + fuel))) ** 2.45 + 1.2 * 53 / 3600
    fuel -= 5 * (30 / (4800 / (95 + fuel))) ** 2.45
    assert fuel == pytest.approx(0.03 * 25 / 2, abs=1e-5)
    assert [fly(server, aboard("Line 0", limits[key] + off), hops)["trouble"]
            for key in ("least_fuel", "max_fuel") for off in (-0.01, 0.01)] == [
        {"hop": 2, "reason": "fuel"}, None, None, {"hop": 1, "reason": "range"}]


@pytest.mark.parametrize("question, message", [
    ({}, "events"),
    ({"events": []}, "does not say where the ship is"),
    ({"events": aboard("Line 0", 9, "FSDJump")}, "does not say where the ship is"),
    ({"events": aboard("Line 0", 9)[:2]}, "no Loadout yet"),
    ({"events": aboard("Line 0", 9, "Loadout")}, "since the Loadout is damaged"),
    ({"events": [7]}, "events[0]: give an event"),
    ({"events": ["Died"] * 2001}, "at most 2000"),
    ({"events": [{**SHIP, "Modules": [{}] * 257}]}, "at most 256"),
    ({"events": [], "hops": [{"boost": "gate", "distance_ly": 1}]}, "hops[0]: give a hop"),
])
def test_a_question_that_cannot_be_answered_says_why(server, question, message):
    assert message in server.post("/v1/flight", question, 400)["error"]["message"]


def some_event(dice):
    place = PLACES[f"Line {dice.randrange(12)}"]
    fuel = round(dice.uniform(15, 25), 2)
    return dice.choice([
        [arrival(place, FuelLevel=fuel, JumpDist=20, FuelUsed=dice.choice((0.9, 0.9, 1.3)))],
        [arrival(place, FuelLevel=2, Taxi=True)],
        [{"event": "JoinACrew"}, arrival(place, "Location"), {"event": "QuitACrew"}],
        [{"event": "FuelScoop", "Total": fuel}],
        [{"event": "RefuelAll"}],
        [{"event": "JetConeBoost", "BoostValue": 4}],
        [{"event": "Synthesis", "Name": dice.choice(("FSD Basic", "Repair Basic"))}],
        [{"event": "Docked", "SystemAddress": place["id64"], "StarSystem": place["name"]}],
        [{"event": "Cargo", "Vessel": dice.choice(("Ship", "SRV")), "Count": dice.randrange(9)}],
        [{"event": "BuyDrones", "Count": 1}],
        [{"event": "RefuelPartial", "Amount": 0.5}],
        [{"event": "Resurrect", "Option": dice.choice(("rebuy", "recover"))}],
        [{"event": "EngineerCraft", "Slot": dice.choice(("Armour", "Radar")), "Modifiers": [
            {"Label": "Mass", "Value": dice.randrange(9), "OriginalValue": 4}]}],
        [{"event": "ModuleBuy"}, SHIP],
        [{"event": "Shutdown"}, load_game(fuel, 25.0) | {"ShipID": 3}, SHIP],
    ])


@pytest.mark.parametrize("seed", range(8))
def test_what_the_plugin_sends_tells_as_much_as_the_whole_journal(server, folder, seed):
    dice, game, events = random.Random(seed), Game(folder / "journals"), aboard("Line 0", 20)
    journal = Journal(game.path)
    game.log(*events)
    for _ in range(60):
        events += (more := some_event(dice))
        game.log(*more)
        assert fly(server, journal.read().events) == fly(server, events)


def test_a_late_start_finds_what_route_here_does_in_a_long_and_damaged_journal(server, folder):
    game = Game(folder / "journals")
    game.write("\ufeff" + "".join(map(line, aboard("Line 0", 20))), "Journal.240401100000.01.log")
    for day in range(10, 22):
        game.log(load_game(20, 0), name=f"Journal.2024-04-{day}T100000.01.log")  # On foot.
    game.log({"event": "EngineerCraft", "Slot": "Radar", "Modifiers": [
                 {"Label": "Mass", "Value": 1, "OriginalValue": 4}]},
             {"event": "Cargo", "Vessel": "Ship", "Count": 3},
             *[arrival(PLACES["Line 1"], FuelLevel=19)] * 3 * RECENT_MAX)
    game.write('{"event":"FuelScoop", "Tot\r\n\0\0{"event":"JetConeBoost", "BoostValue":4, '
               '"Odd":-nan(ind)}\r\n{"event":"FuelScoop"')

    events = Journal(game.path).read().events
    request = fly(server, events)["request"]
    assert len(events) < 1.1 * RECENT_MAX
    assert (request["fuel"], request["cargo"], request["supercharged"]) == (19, 3, "neutron")
    assert server.post("/v1/route", {**request, "to": "Line 12"})["hops"] == server.store.json(
        "route", "here", "Line 12", "--journal", game.path, "--times",
        json.dumps({"jump": 53}))["hops"]
