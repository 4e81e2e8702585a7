"""Every limit refuses quickly, slow clients starve nobody, TCP only reads, and names stay text."""
import contextlib
import json
import re
import socket
import stat

import pytest

from harness import jetcone
from stars import envelope, jump, place, system

CONNECTIONS_MAX = 400
ROUTE = {"from": "Home", "to": "Away", "range": 25}


@pytest.fixture
def server(store, serve, relay):
    store.add([system("Home", 0, star="G"), system("Away", 20, star="K")])
    return serve(store, "--listen", 0, "--share-snapshots", relay=relay)


def raw(server, text, tcp=False):
    connection = server.connect(tcp)
    connection.connect()
    connection.sock.sendall(text)
    return connection.sock


def test_requests_over_a_limit_are_refused(server):
    for field, item, most in (("via", "Home", 200), ("avoid", "Away", 1024),
                              ("permits", "Away", 1024),
                              ("gates", {"from": "Home", "to": "Away"}, 1024)):
        error = server.post("/v1/route", {**ROUTE, field: [item] * (most + 1)}, status=400)["error"]
        assert f"{field}: give at most {most}" in error["message"]
    for path, params in (("/v1/near", {"system": "Home", "radius": 10001}),
                         ("/v1/near", {"system": "Home", "limit": 10001}),
                         ("/v1/systems", {"prefix": "H", "limit": 1001}),
                         ("/v1/changes", {"since": "oldest", "limit": 10001})):
        assert list(params)[1] in server.get(path, status=400, **params)["error"]["message"]

    assert server.request("POST", "/v1/route", json.dumps(ROUTE).ljust(1 << 20)).status == 200
    assert server.request("POST", "/v1/route", b" " * ((1 << 20) + 1)).status == 413
    assert server.request("POST", "/v1/route", iter([b" " * (1 << 19)] * 3)).status == 413
    assert b"depth" in server.request("POST", "/v1/route", b"[" * 100000).body
    assert server.request("GET", "/healthz", headers={"X": "x" * 140000}).status == 431
    with raw(server, b"POST /v1/route HTTP/1.1\r\nContent-Length: 999999999999\r\n\r\n") as client:
        assert b" 413 " in client.recv(99)


def test_messages_over_a_limit_are_counted_and_the_largest_under_it_is_read(server, relay):
    hop = {**place(system("Hop", 50)), "StarClass": "K"}
    padded = jump(system("Padded", 40))
    padded["message"]["padding"] = " " * (4_000_000)
    server.hear(relay, bytes((2 << 20) + 1), padded,
                envelope({"event": "NavRoute", "Route": [hop] * 10001}, "navroute/1"))
    assert (server.feed()["rejected"], server.feed()["accepted"]) == ({"too_large": 2}, 1)


def is_cut_off(client):
    client.setblocking(False)
    try:
        return client.recv(1) == b""
    except OSError as error:
        return not isinstance(error, BlockingIOError)


@pytest.mark.parametrize("tcp", [False, True])
def test_slow_clients_make_way_for_a_prompt_one(server, tcp):
    beginnings = (b"", b"GET /v1/sta", b"POST /v1/route HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
    with contextlib.ExitStack() as stack:
        follower = stack.enter_context(
            raw(server, b"GET /v1/changes HTTP/1.1\r\nAccept: text/event-stream\r\n\r\n", tcp))
        assert b" 200 " in follower.recv(9999)
        slow = [stack.enter_context(raw(server, beginnings[i % 3], tcp))
                for i in range(CONNECTIONS_MAX + 50)]
        assert server.post("/v1/route", ROUTE, tcp=tcp)["jumps"] == 1
        assert is_cut_off(slow[0]) and not is_cut_off(slow[-1])
        assert not is_cut_off(follower)
        assert server.stop() == 0


def test_a_client_that_only_stops_sending_gets_its_route(server):
    body = json.dumps(ROUTE).encode()
    with raw(server, b"POST /v1/route HTTP/1.0\r\nContent-Length: %d\r\n\r\n" % len(body) + body) \
            as client:
        client.shutdown(socket.SHUT_WR)
        assert b'"jumps":1' in client.makefile("rb").read()


def test_nothing_over_tcp_changes_the_store(server, store, relay):
    server.hear(relay, jump(system("Pending", 40)))
    before = store.json("status"), store.files(), store.run("export").out
    assert server.post("/v1/compact", status=403, tcp=True)["error"]["code"] == "read_only"
    for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
        for path in ("/v1/compact", "/v1/systems/Home", "/v1/systems", "/v1/changes", "/v1/route",
                     "/v1/snapshot/manifest.json", "/v1/snapshot/x", "/api/route", "/"):
            server.request(method, path, json.dumps(ROUTE), {"X-Forwarded-For": "unix"}, tcp=True)

    after = store.json("status")
    assert all(after[key] == before[0][key] for key in ("cursor", "generation", "pending"))
    assert (store.files(), store.run("export").out) == before[1:]


def test_tcp_reads_no_file_outside_a_manifest(server, store):
    server.get("/v1/snapshot/manifest.json", tcp=True)
    for folder in ("/v1/snapshot/", "/web/", "/"):
        for name in ("changes.mdb", "../changes.mdb", "..%2fchanges.mdb", "%2e%2e/serve.lock",
                     f"{store.path}/changes.mdb"):
            assert server.request("GET", folder + name, tcp=True).status == 404


def test_a_name_from_the_feed_stays_text(server, store, relay):
    name = 'Evil\x1b[2J\x9b\r\n2030-01-01T00:00:00Z error "} 1<b>%s%n'
    evil = system(name, 10)
    server.hear(relay, jump(evil))
    assert server.get(f"/v1/systems/{evil['id64']}")["name"] == name
    assert store.json("system", evil["id64"])["name"] == name

    shown = [store.run("system", evil["id64"]).out, store.run("near", "Home").out,
             store.run("route", "Home", "Away", "--range", 12).out,
             store.run("system", "Evil", status=5).err]
    store.run("forget", evil["id64"])
    shown.append(store.run("correct", "--undo", evil["id64"]).out)
    for text in shown:
        assert "Evil" in text and not re.search("[\x1b\x9b\r]|\n2030", text)
    assert "Evil" not in server.request("GET", "/metrics").body.decode() + server.log.read_text()


def test_the_socket_is_private_and_belongs_to_one_server(server, store, folder):
    assert stat.S_IMODE(server.socket.stat().st_mode) == 0o660
    assert "already running" in store.run("serve", status=1).err
    other = ("serve", "--data", folder / "other", "--socket")
    assert "in use" in jetcone(*other, server.socket, status=1).err
    assert "1 to 107 bytes" in jetcone(*other, folder / ("x" * 108), status=2).err
    server.get("/healthz")
