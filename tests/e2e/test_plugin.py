"""The EDMC plugin, flown against a real server."""
import json
import socket

import pytest

from cockpit import SHIP, Cockpit
from game import LOADOUT, TODAY, arrival, line, load_game, plotted, scanned
from harness import Server, Store, some, wait_for
from jetcone_edmc.display import describe
from jetcone_edmc.server import Server as Client
from stars import system

CHARGING = 1 << 19


def lane(name, y, classes, step=38):
    return [system(f"{name} {number}", step * number, y, 0, star)
            for number, star in enumerate(classes)]


# Scooping at Slow's companion saves a jump, and takes longer than one.
STARS = [
    *lane("Road", 0, "K" * 12), system("Road Side", 50, 0, 25, "K"),
    *lane("Dry", 1000, "KTTTKTTTK"),
    *lane("Jet", 2000, "KNKKKKK", 30),
    *lane("Late", 5000, "KTTTT", 30),
    *lane("Gap", 3000, "KK", 42),
    system("Slow 0", 0, 4000, 0, "T"), system("Slow 1", 38, 4000, 0, "T", [("K", 1400)]),
    system("Slow 2", 76, 4000, 0, "K"), system("Slow A", 25, 4000, 25, "K"),
    system("Slow B", 55, 4000, 25, "K"),
]
UNKNOWN = [system("Found", -30), system("Found Before", -60), system("Bridge", 21, 3000)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    store = Store(folder / "data")
    store.add(STARS)
    server = Server(store, folder / "server.log", "--listen", 0)
    server.wait_until_up()
    yield server
    assert server.stop() == 0


@pytest.fixture
def cockpit(folder, server):
    return Cockpit(folder, server.url, STARS + UNKNOWN)


def status(cockpit, fuel, flags2=0, cargo=0, time="2024-05-02T10:00:00Z", flags=1 << 24):
    (cockpit.game.path / "Status.json").write_text(line(
        {"event": "Status", "timestamp": time, "Flags": flags, "Flags2": flags2, "Cargo": cargo,
         "Fuel": {"FuelMain": fuel}}))
    return cockpit.settle()


def test_each_arrival_says_where_next_and_what_to_do(cockpit):
    cockpit.board("Dry 0")
    shown = cockpit.go("dry 8")
    assert (shown.next_system, shown.action, shown.alert) == ("Dry 1", "Jump.", "")
    assert shown.progress == "To dry 8: 8 jumps and 8 min left. Next refuel in 4 jumps."
    for number, fuel in enumerate((20.6, 16.6, 12.9, 9.5), 1):
        shown = cockpit.jump(f"Dry {number}", fuel)
        assert (shown.next_system, shown.alert, shown.notes) == (f"Dry {number + 1}", "", [])
    assert shown.action == "Scoop (you need 12.5 t), then jump."
    assert shown.progress.endswith("4 jumps and 4 min left. This is the last refuel.")
    assert cockpit.log({"event": "FuelScoop", "Total": 15.0}).action == "Scoop, then jump."
    assert cockpit.log({"event": "FuelScoop", "Total": 25.000004}).action == "Jump."
    for number, fuel in enumerate((20.6, 16.6, 12.9, 9.5), 5):
        shown = cockpit.jump(f"Dry {number}", fuel)
    assert (shown.next_system, shown.action) == ("", "You have arrived.")
    assert len(cockpit.wire.bodies("route")) == 2
    assert cockpit.jump("Dry 7", 6.0).action == "" and not list(cockpit.folder.glob("route-*"))


def test_a_supercharge_is_asked_for_until_it_is_made(cockpit):
    cockpit.board("Jet 0")
    cockpit.go("Jet 6")
    assert cockpit.jump("Jet 1", 22.0).action == "Supercharge, then jump."
    assert cockpit.log({"event": "JetConeBoost", "BoostValue": 4}).action == "Jump."


def test_a_charge_that_is_lost_is_missed(cockpit):
    cockpit.board("Road 0")
    cockpit.log({"event": "JetConeBoost", "BoostValue": 4})
    assert cockpit.go("Road 4").next_system == "Road 4"
    shown = cockpit.log({"event": "Docked"})
    assert (shown.next_system, shown.notes[0]) == (
        "Road 1", "The ship would not make the jump to Road 4. This is a new route.")


def test_the_fastest_route_is_offered_beside_the_fewest_jumps(cockpit):
    cockpit.board("Slow 0", fuel=5.0)
    shown = cockpit.go("Slow 2")
    assert (shown.next_system, *shown.offers.values()) == (
        "Slow 1", "● Fewest jumps: 2 jumps, 6 min", "○ Fastest: 3 jumps, 4 min")
    assert cockpit.do("choose", "time").next_system == "Slow A"
    assert len(cockpit.wire.bodies("route")) == 2
    assert not cockpit.jump("Slow A", 2.6).offers
    cockpit.do("choose", "jumps")
    assert cockpit.wire.bodies("route")[-1]["from"] == cockpit.records["Slow A"]["id64"]


def test_a_wrong_turn_is_plotted_from_and_passed_stops_stay_passed(cockpit):
    cockpit.board("Road 0")
    assert cockpit.go("Road 1", "Road 4", "Road 0").progress.endswith(
        "Stop 1 of 3, Road 1, in 1 jump.")
    assert cockpit.jump("Road 1", 21.0).notes == ["This is one of your stops."]
    shown = cockpit.jump("Road Side", 19.0)
    assert shown.notes[0] == "You left the route. This is a new route."
    assert (shown.next_system, cockpit.ahead[:4]) == (
        "Road 2", ["Road Side", "Road 2", "Road 3", "Road 4"])
    assert shown.progress.endswith("Stop 2 of 3, Road 4, in 3 jumps.")
    request = cockpit.wire.bodies("route")[-1]
    assert (request["via"], request["to"], request["fuel"]) == (["Road 4"], "Road 0", 19)

    assert cockpit.do("skip_stop").progress.endswith("Stop 3 of 3, Road 0, in 2 jumps.")


def test_a_way_back_over_the_same_systems_is_not_taken_for_a_shortcut(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 2", "Road 0")
    assert [cockpit.jump(f"Road {number}", 25.0).next_system for number in (1, 0, 1, 2, 1, 0)] == [
        "Road 2", "Road 1", "Road 2", "Road 1", "Road 0", ""]
    assert len(cockpit.wire.bodies("route")) == 2


def test_the_best_order_is_found_once(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 5", "Road 1", "Road 3", any_order=True)
    assert cockpit.ahead == [f"Road {number}" for number in range(6)]
    cockpit.jump("Road 3", 25.0)
    cockpit.jump("Road Side", 25.0)
    request = cockpit.wire.bodies("route")[-1]
    assert (request["via"], request["to"], "order" in request) == (["Road 1"], "Road 5", False)


def test_too_little_fuel_is_told_before_the_jump(cockpit):
    cockpit.board("Dry 0")
    cockpit.go("Dry 8")
    shown = status(cockpit, 9.0)
    assert shown.notes[0] == "The fuel would not last to Dry 3. This is a new route."
    assert (shown.action, shown.alert) == ("Scoop (you need 12.5 t), then jump.", "")

    shown = status(cockpit, 9.0, CHARGING)
    assert shown.alert.startswith("Cancel the jump and scoop") and shown.is_urgent
    assert not status(cockpit, 25.0, CHARGING).alert


def test_the_burn_in_hyperspace_and_a_stale_gauge_are_no_alarm(cockpit):
    cockpit.board("Dry 1", fuel=10.0)
    cockpit.go("Dry 4")
    cockpit.log({"event": "StartJump", "JumpType": "Hyperspace"})
    assert not status(cockpit, 6.9).alert
    cockpit.log(arrival(cockpit.records["Dry 2"], FuelLevel=6.9, timestamp="2024-05-02T10:01:00Z"))
    assert not status(cockpit, 0.5).alert
    assert not status(cockpit, 0.5, time="2024-05-02T10:02:00Z", flags=1 << 26).alert  # An SRV's.
    assert len(cockpit.wire.bodies("route")) == 2


def test_with_no_safe_route_there_is_no_next_system_but_the_way_to_fuel(cockpit):
    cockpit.board("Late 0")
    cockpit.go("Late 4")
    cockpit.log({"event": "Cargo", "Vessel": "Ship", "Count": 64})
    shown = cockpit.jump("Late 1", 5.0)
    assert shown.next_system == "" and shown.is_urgent
    assert shown.alert.startswith("Do not jump. The ship would not make the jump to Late 2.")
    assert "There is a route with at most " in shown.alert

    shown = cockpit.log({"event": "Cargo", "Vessel": "Ship", "Count": 0})
    assert (shown.next_system, shown.alert) == ("Late 2", "")
    assert cockpit.go("Gap 1").alert.endswith("The way to the nearest fuel: Late 0.")


def test_a_carrier_moves_the_ship_and_neither_a_taxi_nor_an_arena_match_does(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 9")
    assert cockpit.log(arrival(STARS[3], "CarrierJump", OnFoot=True)).next_system == "Road 4"
    assert cockpit.log(arrival(STARS[9], Taxi=True)).next_system == "Road 4"
    assert cockpit.log({"event": "LoadGame", "FID": "F1234567"},
                       arrival(STARS[9], "Location")).next_system == "Road 4"


@pytest.mark.parametrize("change", [
    {"event": "Cargo", "Vessel": "Ship", "Count": 12},
    {"event": "EngineerCraft", "Slot": "Armour", "Module": "asp_armour_grade1",
     "Modifiers": [{"Label": "Mass", "Value": 12.0, "OriginalValue": 0.0}]},
    {**SHIP, "MaxJumpRange": 44.0},
])
def test_a_ship_that_loses_range_gets_a_new_route(cockpit, change):
    cockpit.board("Slow 0")
    assert cockpit.go("Slow 2").next_system == "Slow 1"
    assert cockpit.log(change).notes[0].startswith("The ship would not make the jump to Slow 1.")
    assert cockpit.ahead == ["Slow 0", "Slow A", "Slow B", "Slow 2"]


def test_a_ship_that_gains_range_gets_one_too(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 2")
    assert cockpit.log({**SHIP, "MaxJumpRange": 96.0}).next_system == "Road 2"


def test_a_ship_that_cannot_be_worked_out_is_said_so_until_it_can(cockpit):
    cockpit.board("Road 0")
    cockpit.log({"event": "ModuleBuy"})
    assert "since the ModuleBuy changed its mass; exit to the main menu" in cockpit.go(
        "Road 3").alert
    shown = cockpit.log(SHIP)
    assert (shown.alert, shown.next_system) == ("", "Road 1")


def test_a_star_that_has_no_fuel_after_all_is_planned_round(cockpit):
    cockpit.board("Road 0", fuel=8.0)
    cockpit.go("Road 6")
    refuel = next(hop for hop in cockpit.navigator.journey.ahead if hop.refuels)
    shown = cockpit.log({"event": "FSDTarget", "SystemAddress": refuel.id64, "StarClass": "T"})
    assert shown.notes[0].startswith(f"The route counts on the star at {refuel.name}, but it is")
    assert refuel.name not in some(hop.name for hop in cockpit.navigator.journey.ahead
                                   if hop.refuels)


def test_a_mistyped_destination_costs_no_route(cockpit, server):
    cockpit.board("Road 0")
    cockpit.go("Road 3")
    shown = cockpit.go("Raod 11")
    assert "Did you mean Road 11" in shown.alert and shown.next_system == "Road 1"
    assert Client(server.url.removeprefix("http://") + "/", cockpit.wire).complete("road 1") == [
        "Road 1", "Road 10", "Road 11"]


def test_found_stars_go_along_unless_that_is_turned_off(cockpit):
    before, found = cockpit.records["Found Before"], cockpit.records["Found"]
    cockpit.board("Found Before")
    (cockpit.game.path / "NavRoute.json").write_text(plotted(cockpit.records["Bridge"]))
    cockpit.log(scanned(before, "N"), scanned(before, "K", 800.2), scanned(before, "AeBe", 10),
                arrival(found, FuelLevel=22.0))
    assert cockpit.go("Found Before", "Road 1").next_system == "Found Before"
    assert {star["name"]: {key: star[key] for key in star.keys() - {"id64", "name", *"xyz"}}
            for star in cockpit.wire.bodies("route")[0]["stars"]} == {
        "Found": {}, "Found Before": {"class": "N", "companion_ls": 801},
        "Bridge": {"class": "M", "unconfirmed": ["class"]}}

    cockpit.do("clear")
    cockpit.configure(send_stars=False)
    cockpit.wire.sent.clear()
    assert cockpit.go("Road 1").next_system == "Road 0"
    sent = json.dumps(cockpit.wire.sent)
    assert not any(str(word) in sent for word in ("Before", before["id64"], "Bridge"))


def test_a_star_that_the_server_cannot_take_costs_no_route(cockpit):
    cockpit.board("Found")
    cockpit.log(scanned(cockpit.records["Found"], "Novel"), arrival(STARS[0], FuelLevel=22.0))
    assert cockpit.go("Road 1").next_system == "Road 1"


def test_nothing_that_names_the_commander_is_sent(cockpit):
    cockpit.board("Road 0")
    secrets = {"Name": "Jameson", "Captain": "Jameson", "StationName": "Jameson's carrier",
               "MarketID": 3700000777, "Engineer": "Jameson", "Credits": 3700000777}
    cockpit.log(*({"event": name, **secrets} for name in (
        "Docked", "JoinACrew", "QuitACrew", "Synthesis", "ReceiveText", "CarrierStats")))
    assert cockpit.go("Road 3").next_system == "Road 1"
    sent = json.dumps(cockpit.wire.sent) + some(cockpit.folder.glob("route-*"))[0].read_text()
    assert not any(word in sent for word in ("Jameson", "JAM-01", "1234567", "3700000777", "2024-"))


def test_the_route_outlasts_a_restart_and_what_was_flown_meanwhile_counts(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 2", "Road 0")
    cockpit.navigator.close()
    cockpit.game.log(*(arrival(STARS[number], FuelLevel=20.0) for number in (1, 2)))
    cockpit.game.log(arrival(STARS[1], FuelLevel=16.0), name=TODAY.replace("-02T", "-03T"))
    cockpit.wire.is_cut = True
    shown = cockpit.start()
    assert shown.next_system == "Road 0" and "Stop 2 of 2, Road 0, in 1 jump." in shown.progress


@pytest.mark.parametrize("damage", ["", "[]", '{"offers": 1}', '{"offers": {"jumps": {}}}'])
def test_a_damaged_route_file_is_no_route(cockpit, damage):
    cockpit.board("Road 0")
    cockpit.go("Road 2")
    some(cockpit.folder.glob("route-*"))[0].write_text(damage)
    assert cockpit.start().next_system == ""
    assert cockpit.go("Road 2").next_system == "Road 1"


def test_each_commander_has_a_route_of_their_own(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 3")
    assert cockpit.log({**load_game(), "FID": "F2"}, arrival(STARS[3], "Location"),
                       LOADOUT).progress == ""
    assert cockpit.board("Road 0").next_system == "Road 1"


def test_without_the_server_it_goes_on_warns_and_then_catches_up(cockpit):
    cockpit.board("Dry 0")
    cockpit.go("Dry 8")
    cockpit.wire.is_cut = True
    shown = cockpit.jump("Dry 1", 20.6)
    assert shown.next_system == "Dry 2" and "No answer from http://127.0.0.1" in shown.notes[0]
    shown = status(cockpit, 8.0)
    assert (shown.next_system, shown.alert) == (
        "", "Do not jump. With the fuel aboard, some jump ahead is out of reach.")
    status(cockpit, 20.0)
    aside = system("Aside", 76, 1000, 10)
    shown = cockpit.log(arrival(aside, FuelLevel=20.0))
    assert "Its nearest system is Dry 2, 10.0 ly away" in shown.alert

    cockpit.wire.is_cut = False
    wait_for(lambda: cockpit.settle().next_system)
    assert cockpit.ahead[0] == "Aside"


def test_a_server_that_hangs_holds_up_neither_an_arrival_nor_closing(cockpit):
    cockpit.board("Road 0")
    cockpit.go("Road 3")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        navigator = cockpit.navigator
        navigator.configure(type(navigator.settings)(f"127.0.0.1:{silent.getsockname()[1]}"),
                            cockpit.game.path)
        navigator.poll()
        with silent.accept()[0]:
            cockpit.game.log(arrival(STARS[1], FuelLevel=21.0))
            navigator.look()
            wait_for(lambda: navigator.poll() or describe(navigator).next_system == "Road 2")
            navigator.close()
            assert navigator.is_busy and not navigator.server_fault


def test_nothing_is_sent_without_a_destination_or_from_another_galaxy(cockpit):
    cockpit.board("Road 0")
    cockpit.jump("Road 1", 20.0)
    cockpit.log({"event": "Fileheader", "gameversion": "3.8.0.1300"}, load_game(),
                arrival(STARS[0], "Location"), SHIP)
    assert cockpit.go("Road 3").notes == ["Routes are only for the live galaxy."]
    assert not cockpit.wire.sent


def test_an_address_that_is_not_jetcones_is_said_so(cockpit, server):
    cockpit.board("Road 0")
    cockpit.configure(server=server.url + "/elsewhere")
    assert "does not answer as jetcone" in cockpit.go("Road 3").notes[0]
    assert cockpit.configure().next_system == "Road 1"
