"""Following the pilot's own journal."""
import gzip

import pytest

from game import (LOADOUT, OUTPOST, SECRET, STREET, TODAY, Game, arrival, line, load_game, plotted,
                  scanned)
from harness import wait_for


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
