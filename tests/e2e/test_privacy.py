"""A pilot's stars: in a journal that a server follows, and in a request."""
import json
import socket

import pytest

from harness import Store, wait_for
from nginx import fronting
from pipes import await_level, cursor_of, exported, share, snapshot
from stars import jump, scan, system
from test_journal import STREET, Game, arrival, await_class, scanned
from test_schemas import Inspector

FIND = system("My find", 20)
PATH = f"/v1/systems/{FIND['id64']}"
TRIP = {"from": "Street 0", "to": "Street 5", "range": 25}
STAR = {"id64": FIND["id64"], "name": FIND["name"], **FIND["coords"]}


@pytest.fixture(name="follow")
def follow_journal(store, serve, relay, folder):
    def start(*flags):
        game = Game(folder / "journals")
        store.add([STREET[0], STREET[5]])
        server = serve(store, "--journal", game.path, *share(), *flags, relay=relay)
        game.log(arrival(FIND), scanned(FIND, "N"))
        await_class(server, FIND, "N")
        return server
    return start


def test_a_journal_serves_its_pilot_and_leaves_no_trace_for_others(store, follow, serve, folder):
    server = follow()
    replica = serve(Store(folder / "replica"), "--replica-of", server.url)
    for tcp in (False, True):
        route = server.post("/v1/route", TRIP, tcp=tcp)
        assert (route["jumps"], route["warnings"]) == (2, [])
        assert server.get("/v1/systems", tcp=tcp, prefix="My")["systems"][0]["class"] == "N"
    job = server.get("/api/route", status=202, **TRIP)["job"]
    assert server.get(f"/api/results/{job}")["status"] == "ok"

    server.post("/v1/compact")
    await_level(replica, server)
    assert server.get("/v1/changes", since="oldest")["changes"] == []
    assert server.get("/v1/status")["systems"] == server.metrics()["jetcone_systems"] == 2
    for copy in (store, replica.store, snapshot(store, folder / "taken")):
        assert len(exported(copy)) == 2
    for path in (server.log, *store.path.rglob("*")):
        assert not path.is_file() or b"My find" not in path.read_bytes()


def test_whoever_may_be_someone_else_gets_the_shared_stars_alone(follow, folder):
    server = follow()

    def ask(path, headers, body=None):
        return server.request("POST" if body else "GET", path, body and json.dumps(body), headers,
                              tcp=True)

    for headers in ({"Host": "localhost"}, {"Host": "[::1]:80"}, {"Origin": server.url}):
        assert ask(PATH, headers).status == 200
    for headers in ({"Host": "router.example"}, {"Host": "127.0.0.1.example"}, {"Via": "1.1 x"},
                    {"Host": "localhost.example"}, {"X-Forwarded-For": "127.0.0.1"},
                    {"Forwarded": "for=x"}, {"X-Real-IP": "x"}, {"Origin": "https://site.example"}):
        assert ask(PATH, headers).status == 404, headers
        assert ask("/v1/route", headers, TRIP).status == 422
        for path in ("/v1/systems?prefix=My", "/v1/near?system=Street+0", "/api/systems?q=My",
                     "/v1/systems/My%20fond"):
            assert b"My find" not in ask(path, headers).body
        assert b"no route" in ask("/api/route?from=Street+0&to=Street+5&range=25", headers).body
    assert ask("/v1/density", {"Via": "x"}).body != ask("/v1/density", {}).body
    assert server.request("GET", PATH, headers={"X-Forwarded-For": "x"}).status == 404

    def status_at(address, version):
        with socket.create_connection(address) as client:
            client.sendall(f"GET {PATH} HTTP/{version}\r\nHost: localhost\r\n\r\n".encode())
            return client.recv(12)[-3:]

    assert status_at(server.url.removeprefix("http://").split(":"), "1.0") == b"404"
    with fronting(folder, "nginx.conf", server) as address:
        assert status_at(address, "1.1") == b"404"


def test_the_pilot_keeps_what_the_feed_later_says_less_of(follow, relay):
    server = follow()
    server.hear(relay, jump(FIND), scan(FIND, "K", 30))
    assert (server.get(PATH)["class"], server.get(PATH)["companion_ls"]) == ("N", 30)
    assert json.loads(server.request("GET", PATH, headers={"Via": "x"}).body)["class"] is None
    assert len(server.get("/v1/near", system="Street 0")["systems"]) == 3


def test_a_shared_journal_goes_into_the_store(store, follow):
    server = follow("--share-journal")
    changes = wait_for(lambda: server.get("/v1/changes", since="oldest")["changes"])
    assert changes[0]["source"] == {"kind": "journal"} and len(exported(store)) == 3


def test_a_request_brings_stars_for_that_route_alone(store, serve):
    store.add([STREET[0], STREET[5]])
    server, cursor = serve(store), cursor_of(store)
    request = {**TRIP, "stars": [{**STAR, "class": "N"}]}
    route = Inspector(server)(200, "/v1/route", json_body=request)
    assert [hop["name"] for hop in route["hops"]] == ["Street 0", "My find", "Street 5"]
    assert server.post("/v1/route", {**TRIP, "stars": route["hops"]})["hops"] == route["hops"]
    assert server.post("/v1/route", {**TRIP, "to": "My find", "stars": [STAR]})["jumps"] == 1
    assert store.json("route", "Street 0", "My find", "--range", 25, "--stars",
                      json.dumps([STAR]))["jumps"] == 1
    server.post("/v1/route", TRIP, status=422)
    server.get(PATH, status=404)
    assert cursor_of(store) == cursor


@pytest.mark.parametrize("stars, cause", [
    (STAR, "a list"), ([STAR] * 1001, "at most 1000"), ([STAR, {"name": "x"}], "stars[1]: give"),
    ([{**STAR, "x": 900}], "cube"), ([{**STAR, "class": "Blue"}], "class"),
    ([{**STAR, "name": ""}], "name"), ([{**STAR, "id64": -1}], "id64")])
def test_stars_that_cannot_be_are_refused(store, serve, stars, cause):
    store.add(STREET)
    refusal = serve(store).post("/v1/route", {**TRIP, "stars": stars}, status=400)
    assert cause in refusal["error"]["message"]
