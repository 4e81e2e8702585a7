"""What the server has for its web page."""
import json

import pytest

from game import LOADOUT, OUTPOST, SECRET, STREET, Game, arrival, line, load_game
from harness import ROOT, some
from stars import system
from test_schemas import Inspector


@pytest.fixture
def game(folder):
    return Game(folder / "journals")


def test_every_file_is_built_in_under_a_strict_policy(store, serve):
    server = serve(store)
    for path in some((ROOT / "src" / "http" / "web").iterdir()):
        response = server.request("GET", "/web/" + path.name)
        assert response.body == path.read_bytes()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    server.get("/web/missing.js", status=404)


def test_here_is_what_the_command_takes_from_the_journal(store, serve, game):
    store.add(STREET)
    ask = Inspector(serve(store, "--journal", game.path))
    assert set(ask(200, "/v1/here").values()) == {None}

    game.log(load_game(fuel=20), LOADOUT, arrival(OUTPOST, "Location"),
             {"event": "JetConeBoost", "BoostValue": 4.0})
    assert ask(200, "/v1/here")["ship"]["fuel"] == 20
    game.status(fuel=12.5)
    here = ask(200, "/v1/here")
    route = store.json("route", "here", "Street 9", "--journal", game.path)
    assert here["system"] == {key: route["hops"][0][key] for key in ("id64", "name", *"xyz")}
    assert here["ship"] == {"figures": route["ship"], "fuel": 12.5, "cargo": 7,
                            "supercharged": "neutron", "jumping": False}
    assert SECRET not in json.dumps(here)

    game.log({"event": "CarrierLocation", "CarrierID": 37, "StarSystem": "Street 2",
              "SystemAddress": STREET[2]["id64"]},
             {"event": "CarrierStats", "CarrierID": 37, "FuelLevel": 600,
              "SpaceUsage": {"TotalCapacity": 25000, "FreeSpace": 20000}})
    assert ask(200, "/v1/here")["carrier"] == {
        "system": {"id64": STREET[2]["id64"], "name": "Street 2"},
        "figures": {"capacity_used": 5000, "fuel_loaded": 600}}


def test_here_keeps_up_however_the_journal_grows(store, serve, game):
    game.log(load_game(), LOADOUT, arrival(STREET[0]))
    server = serve(store, "--journal", game.path)

    def state():
        here = server.get("/v1/here")
        return here["system"]["name"], here["ship"]["fuel"]

    game.status(fuel=12.5)
    assert state() == ("Street 0", 12.5)
    (game.path / "Status.json").unlink()
    jump = line(arrival(STREET[1], FuelLevel=30.0))
    game.write(jump[:60])
    assert state() == ("Street 0", 32)
    game.write(jump[60:])
    assert state() == ("Street 1", 30)

    later = "Journal.2024-05-03T100000.01.log"
    game.log(load_game(fuel=29), LOADOUT, arrival(STREET[2], "Location"), name=later)
    assert state() == ("Street 2", 29)
    (game.path / later).write_text("")
    assert state() == ("Street 1", 30)


@pytest.mark.parametrize("flags", [(), ("--share-journal",)])
def test_here_is_for_the_pilot_alone(store, serve, game, flags):
    game.log(load_game(), LOADOUT, arrival(OUTPOST))
    server = serve(store, "--listen", 0, "--journal", game.path, *flags)
    own = server.request("GET", "/v1/here", tcp=True)
    assert b"Outpost" in own.body and own.headers["Cache-Control"] == "no-store"

    refusals = {server.request("GET", "/v1/here", headers=headers, tcp=True).body
                for headers in ({"Host": "router.example"}, {"X-Forwarded-For": "127.0.0.1"},
                                {"Origin": "https://site.example"})}
    server.stop()
    assert refusals == {serve(store).request("GET", "/v1/here").body}
    assert json.loads(refusals.pop())["error"]["code"] == "not_found"


def test_ships_and_stops_are_read_as_the_commands_read_them(store, serve):
    server = serve(store)

    def read(kind, body, status=200):
        return server.ask("POST", f"/v1/read/{kind}", body, status, False)

    ship = json.dumps(LOADOUT).encode()
    assert read("ship", ship) == {"ship": store.json("ship", "-", input=ship)}
    table = 'Sights\r\nName;System\r\nRing;"Sol"\r\nMoon;Sol\r\nPort;Z\u00e9ta'.encode("utf-8-sig")
    assert read("stops", table) == {"stops": ["Sol", "Z\u00e9ta"]}
    for kind, body, cause in [("ship", b"", "empty"), ("ship", b"{", "neither"),
                              ("stops", b"", "names no system"), ("stops", b"\xe9", "UTF-8"),
                              ("stops", "Sol".encode("utf-16"), "UTF-16")]:
        assert cause in read(kind, body, 400)["error"]["message"]
    read("stars", b"Sol", 404)


def test_each_hop_says_what_to_do_as_the_table_does(store):
    store.add([system("Start", 0, star="N", companions=[("K", 1247)]), system("Goal", 250)])
    trip = "route", "Start", "Goal", "--ship", "mandalay", "--fuel", 1
    steps = ["scoop at the companion, 1,247 ls away", "supercharge"]
    assert [hop["instructions"] for hop in store.json(*trip)["hops"]] == [steps, []]
    assert "; ".join(steps) in store.run(*trip).out
