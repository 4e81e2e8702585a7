"""An operator's word outranks the feed and imports, and can be taken back."""
import json

import pytest

from stars import address, jump, scan, system

HOME = system("Home", 10, star="G", companions=[("K", 300)])
OTHER = system("Other", 20, star="M")
ID = HOME["id64"]
EVERYTHING = {"id64": ID, "name": "Mended", "x": 11.5, "y": 1, "z": 2, "class": "N",
              "companion_ls": None, "neutron_ls": 40, "dwarf_ls": 50, "permit": True}


def correct(store, *lines, **options):
    return store.run("correct", "-", input="\n".join(map(json.dumps, lines)).encode(), **options)


def listed(store):
    return [json.loads(line) for line in store.run("correct", "--list").out.splitlines()]


@pytest.fixture
def store(store):
    store.add([HOME, OTHER])
    return store


def test_pins_outlast_the_feed_imports_and_compaction(store, serve, relay):
    server = serve(store, relay=relay)
    correct(store, EVERYTHING)
    pinned = server.get(f"/v1/systems/{ID}")
    assert EVERYTHING.items() <= pinned.items()
    assert pinned["pinned"] == ["position", "class", "name", "companion_ls", "neutron_ls",
                                "dwarf_ls", "permit"]

    server.hear(relay, jump(HOME), scan(HOME, "K"), scan(HOME, "M", 5), scan(HOME, "N", 5))
    store.run("compact")
    later = system("Renamed", 12, star="T", date="2025-01-01 00:00:00+00", id64=ID)
    assert store.add([later])["unchanged"] == 1
    assert store.json("system", "mended") == pinned
    assert listed(store) == [EVERYTHING]


def test_facts_that_are_not_pinned_still_follow_the_feed(store, serve, relay):
    correct(store, {"id64": str(ID), "class": None})
    serve(store, relay=relay).hear(relay, scan(HOME, "K"), scan(HOME, "M", 5))
    found = store.json("system", ID)
    assert (found["class"], found["companion_ls"], found["pinned"]) == (None, 5, ["class"])


def test_undo_brings_back_what_the_first_pin_covered(store):
    before = store.json("system", ID)
    correct(store, {"id64": ID, "class": "K"})
    correct(store, EVERYTHING)
    store.run("compact")
    store.run("forget", ID)
    assert store.json("correct", "--undo", ID) == before == store.json("system", "Home")
    assert listed(store) == []
    assert "neither" in store.run("correct", "--undo", ID, status=1).err
    store.run("verify")


def test_a_forgotten_system_stays_away_until_that_is_undone(store, serve, relay):
    server = serve(store, relay=relay)
    store.run("forget", ID)
    for _ in range(2):
        server.hear(relay, jump(HOME))
        store.add([HOME])
        server.get(f"/v1/systems/{ID}", status=404)
        assert server.get("/v1/near", x=10, y=0, z=0)["systems"][0]["name"] == "Other"
        assert server.get("/v1/status")["systems"] == 1
        assert listed(store) == [{"id64": ID, "removed": True}]
        store.run("compact")
    store.run("correct", "--undo", ID)
    assert server.get("/v1/systems", name="Home")["systems"][0]["class"] == "G"


def test_the_list_can_be_applied_again_and_changes_nothing(store):
    correct(store, EVERYTHING, {"id64": OTHER["id64"], "removed": True})
    cursor = store.json("status")["cursor"]
    saved = "\ufeff" + store.run("correct", "--list").out.replace("\n", "\r\n\r\n")
    assert store.json("correct", "-", input=saved.encode()) == {"changed": 0, "unchanged": 2}
    assert store.json("status")["cursor"] == cursor


def test_a_system_that_the_operator_added_is_unconfirmed_after_an_undo(store):
    added = {"id64": address((500, 0, 0), 1), "name": "Added", "x": 500, "y": 0, "z": 0,
             "class": "N", "dwarf_ls": 9}
    correct(store, added)
    assert store.json("system", "Added")["unconfirmed"] == []
    undone = store.json("correct", "--undo", added["id64"])
    assert (undone["unconfirmed"], undone["dwarf_ls"]) == (["position", "class", "name"], None)


def test_a_pin_opens_a_built_in_lock(store):
    store.add([system("Sol", 0, id64=10477373803)])
    assert store.json("system", "Sol")["permit"]
    correct(store, {"id64": 10477373803, "permit": False})
    assert not store.json("system", "Sol")["permit"]


@pytest.mark.parametrize("line, status, words", [
    ({"id64": ID}, 1, "line 2: give a field"),
    ({"class": "N"}, 1, "line 2: id64"),
    ({"id64": ID, "clas": "N"}, 1, "try class"),
    ({"id64": ID, "class": "Q"}, 1, "journal code"),
    ({"id64": ID, "name": ""}, 1, "1 to 255"),
    ({"id64": ID, "x": 1}, 1, "together"),
    ({"id64": ID, "x": 900, "y": 0, "z": 0}, 1, "cube of 80 ly"),
    ([], 1, "one JSON object a line"),
    ({"id64": 12345, "class": "N"}, 5, "no system has the id64 12345"),
])
def test_one_bad_line_stops_them_all(store, line, status, words):
    assert words in correct(store, {"id64": ID, "class": "N"}, line, status=status).err
    assert listed(store) == []


def test_a_file_and_its_lines_have_limits(store):
    line = {"id64": ID, "class": "N"}
    assert "at most 100000" in correct(store, *[line] * 100001, status=1).err
    assert "65536 bytes" in correct(store, {**line, "name": "x" * 65536}, status=1).err
