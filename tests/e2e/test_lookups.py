"""Look-ups and status, from the command line and over HTTP."""
import re

import pytest

from harness import jetcone
from lanes import IDS, lane_y, lanes_server  # noqa: F401
from stars import system


def names(reply):
    return [found["name"] for found in reply["systems"]]


def test_a_system_has_every_field(server):
    assert server.get(f"/v1/systems/{IDS['Binary 0']}") == {
        "id64": IDS["Binary 0"], "name": "Binary 0", "x": 0, "y": lane_y("Binary"), "z": 0,
        "class": "K", "scoopable": True, "companion_ls": None, "neutron_ls": 800, "dwarf_ls": None,
        "permit": False, "updated": "2024-01-01", "unconfirmed": [], "pinned": [],
        "disputed": [], "one_source": []}


def test_a_command_prints_what_the_api_does(server):
    assert server.store.json("system", "jet 1") == server.get(f"/v1/systems/{IDS['Jet 1']}")
    assert server.store.json("near", "Jet 1", "--limit", 3) == server.get(
        "/v1/near", system="Jet 1", limit=3)
    assert server.store.json("status") == server.get("/v1/status")


def test_names_ignore_case_and_the_exact_case_comes_first(store, serve):
    store.add([system("I Carinae", 0), system("i Carinae", 50), system("Iota", 100)])
    server = serve(store)
    assert names(server.get("/v1/systems", name="i Carinae")) == ["i Carinae", "I Carinae"]
    assert names(server.get("/v1/systems", name="I Carinae")) == ["I Carinae", "i Carinae"]
    assert names(server.get("/v1/systems", prefix="io")) == ["Iota"]
    assert names(server.get("/v1/systems", name="Io")) == []
    assert store.json("system", "i Carinae")["x"] == 50


@pytest.mark.parametrize("pasted", [
    "Pilot's Rest-2 ", "\tPilot's  Rest-2\r\n", '"Pilot\'s Rest-2"', "'Pilot's Rest-2'",
    "\u201cPilot\u2019s\u00a0Rest\u20112\u201d\u200b"])
def test_a_pasted_name_is_found(store, serve, pasted):
    name = "Pilot's Rest-2"
    store.add([system(name, 0), system("Goal", 20)])
    server = serve(store)
    assert store.json("system", pasted)["name"] == name
    assert names(server.get("/v1/systems", name=pasted)) == [name]
    assert names(server.get("/v1/systems", prefix=pasted)) == [name]
    assert store.json("route", pasted, "Goal", "--range", 50)["jumps"] == 1
    assert server.post("/v1/route", {"from": "Goal", "to": pasted, "range": 50})["jumps"] == 1


def test_a_name_is_first_taken_as_it_stands(store):
    plain = system("Rest", 0)
    store.add([plain, system('"Rest"', 20)])
    found = [store.json("system", text)["x"] for text in ('"Rest"', "Rest ", f"{plain['id64']} ")]
    assert found == [20, 0, 0]


@pytest.mark.parametrize("params, expected", [
    ({"limit": 3}, ["Jet 1", "Jet 2", "Jet 0"]),
    ({"radius": 20}, ["Jet 1", "Jet 2"]),
    ({"radius": 40, "scoopable": "true"}, ["Jet 2", "Jet 0"]),
    ({"class": "N,DA"}, ["Jet 1", "Dwarf 0"]),
])
def test_near_lists_the_nearest_first(server, params, expected):
    reply = server.get("/v1/near", x=40, y=lane_y("Jet"), z=0, **params)
    assert (names(reply), reply["systems"][1]["distance_ly"] >= 20) == (expected, True)


def test_near_takes_a_position_that_begins_with_a_minus(server):
    assert names(server.store.json("near", "-5,-3000,0", "--radius", 40))[1] == "Far Serial*"


@pytest.mark.parametrize("path, status, code, words", [
    ("/v1/systems/42", 404, "unknown_system", "42"),
    ("/v1/systems", 400, "bad_request", "name or prefix"),
    ("/v1/systems?prefix=a&limit=1001", 400, "bad_request", "limit"),
    ("/v1/systems?name=%ff", 400, "bad_request", "UTF-8"),
    ("/v1/near?x=1&y=2", 400, "bad_request", "x, y and z"),
    ("/v1/near?x=1&y=2&z=nan", 400, "bad_request", "z"),
    ("/v1/near?system=Jet+1&raduis=5", 400, "bad_request", "radius"),
    ("/v1/near?system=Jet+1&class=Q", 400, "bad_request", "Q"),
    ("/v1/near?system=Twin", 409, "ambiguous_system", "Twin"),
    ("/v1/nothing", 404, "not_found", "/v1/nothing"),
    ("/v1/route", 405, "bad_request", "POST"),
])
def test_a_bad_look_up_names_the_cause(server, path, status, code, words):
    error = server.get(path, status)["error"]
    assert error["code"] == code and words in error["message"]


@pytest.mark.parametrize("args, status, words", [
    (["system", "Binray 0"], 5, "Binary 0"),
    (["system", "Twin"], 5, "500"),
    (["near", "Jet 1", "--limt", 3], 2, "--limit"),
    (["sytem", "Jet 1"], 2, "system"),
    (["route", "Gap 0", "Gap 2", "--range", 20], 3, "55"),
])
def test_a_failed_command_has_its_status_and_a_hint(server, args, status, words):
    done = server.store.run(*args, status=status)
    assert done.out == "" and words in done.err


@pytest.mark.parametrize("args", [["status"], ["system", "Sol"], ["near", "0,0,0"], ["export"],
                                  ["route", "A", "B", "--range", 9], ["verify"], ["compact"]])
def test_only_importing_and_serving_create_a_store(store, args):
    assert str(store.path) in store.run(*args, status=1).err
    assert not store.path.exists()


def test_an_empty_server_is_alive_and_is_ready_after_an_import(store, serve):
    server = serve(store)
    assert "no feed" in server.log.read_text()
    assert server.request("GET", "/readyz").status == 503
    store.add([system("First", 0)])
    assert server.request("GET", "/readyz").status == 200


def test_every_command_has_help():
    commands = re.findall(r"^  ([a-z]+) ", jetcone("--help").out, re.MULTILINE)
    assert len(commands) == 20
    for command in commands:
        assert f"jetcone {command}" in jetcone(command, "--help").out
