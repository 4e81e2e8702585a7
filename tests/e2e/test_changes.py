"""The change feed: pages, server-sent events and the command line."""
import json
import signal
import subprocess
import time

import pytest

from harness import JETCONE, jetcone, wait_for
from pipes import cursor_of, lines, share, shifted
from stars import jump, scan, system

FOLLOWERS_MAX = 150


@pytest.fixture
def start(store):
    """The cursor of a store that holds one system."""
    return store.add([system("Origin", 0)])["cursor"]


class Events:
    """A client of the event stream."""

    def __init__(self, server, query="", tcp=False, **headers):
        self.connection = server.connect(tcp)
        self.connection.request("GET", "/v1/changes" + query,
                                headers={"Accept": "text/event-stream", **headers})
        self.response = self.connection.getresponse()

    def block(self):
        """The fields up to the next blank line."""
        fields = {}
        while line := self.response.readline().decode().rstrip("\n"):
            name, _, value = line.partition(":")
            fields[name] = value.strip()
        return fields

    def next(self):
        while "data" not in (fields := self.block()):
            assert fields, "the stream ended"
        return {**fields, "data": json.loads(fields["data"])}

    def close(self):
        self.response.close()
        self.connection.close()


def names(changes):
    return [change["system"]["name"] for change in changes]


def test_pages_give_each_change_once_and_in_order(store, serve, relay, start):
    server = serve(store, relay=relay)
    server.hear(relay, *(jump(system(f"Star {i}", i + 1)) for i in range(25)))

    seen, page = [], {"cursor": start, "more": True}
    while page["more"]:
        page = server.get("/v1/changes", since=page["cursor"], limit=10)
        seen += page["changes"]
    assert names(seen) == [f"Star {i}" for i in range(25)]
    assert [change["cursor"] for change in seen] == [shifted(start, i + 1) for i in range(25)]
    assert server.get("/v1/changes", since=page["cursor"]) == {
        "changes": [], "cursor": cursor_of(store), "more": False}


def test_a_change_holds_the_system_as_it_was_then(store, serve, relay, start):
    server = serve(store, relay=relay)
    star = system("Learned", 5)
    server.hear(relay, jump(star), scan(star, "N"))
    server.post("/v1/compact")

    first, second = server.get("/v1/changes", since=start)["changes"]
    assert first["system"]["class"] is None
    assert second["system"] == server.get(f"/v1/systems/{star['id64']}")


def test_a_cursor_that_would_leave_a_gap_is_refused(store, serve, start):
    server = serve(store, "--keep-changes", "1s")
    store.add([system("Trimmed", 1)])
    wait_for(lambda: time.sleep(0.1) or server.post("/v1/compact")
             and server.get("/v1/status")["oldest_cursor"] != start)

    now = cursor_of(store)
    for cursor in (start, shifted(now, 1), "0badc0de-" + now.split("-")[1], "elsewhere-0"):
        error = server.get("/v1/changes", status=410, since=cursor)["error"]
        assert (error["code"], error["oldest_cursor"]) == ("cursor_expired", now)
        assert Events(server, "?since=" + cursor).response.status == 410
        assert store.run("changes", "--since", cursor, status=4).out == ""


@pytest.mark.parametrize("params, field", [
    ({}, "since"), ({"since": "12"}, "since"), ({"since": "now", "limit": 0}, "limit"),
    ({"since": "now", "limit": 10001}, "limit"), ({"since": "now", "wait": 26}, "wait"),
    ({"since": "now", "records": "yes"}, "records"), ({"sinse": "now"}, "sinse")])
def test_a_bad_parameter_is_named(store, serve, start, params, field):
    error = serve(store).get("/v1/changes", status=400, **params)["error"]
    assert error["message"].startswith(field + ":")


def test_a_page_can_wait_for_another_process_to_write(store, serve, start):
    connection = serve(store).connect()
    connection.request("GET", f"/v1/changes?since={start}&wait=25")
    store.add([system("Awaited", 1)])
    assert names(json.load(connection.getresponse())["changes"]) == ["Awaited"]


def test_events_replay_then_follow_then_resume(store, serve, relay, start):
    server = serve(store, relay=relay)
    server.hear(relay, jump(system("Before", 1)))
    events = Events(server, "?since=" + start)
    assert events.response.getheader("Content-Type") == "text/event-stream"
    before = events.next()
    server.hear(relay, jump(system("During", 2)))
    during = events.next()
    assert [before["data"], during["data"]] == server.get("/v1/changes", since=start)["changes"]

    resumed = Events(server, "?since=" + start, **{"Last-Event-ID": before["id"]})
    assert resumed.next() == during


def test_events_with_no_cursor_start_now_and_say_where(store, serve, start):
    store.add([system("Past", 1)])
    events = Events(serve(store))
    assert events.block() == {"id": cursor_of(store)}
    store.add([system("Future", 2)])
    assert events.next()["data"]["system"]["name"] == "Future"


def test_followers_are_limited_and_give_their_places_back(store, serve, start):
    server = serve(store, "--listen", 0)
    followers = [Events(server, tcp=True) for _ in range(FOLLOWERS_MAX)]
    assert {follower.response.status for follower in followers} == {200}
    assert Events(server).response.status == 503
    assert server.get("/v1/changes", since=start, wait=25)["changes"] == []

    followers.pop().close()
    wait_for(lambda: Events(server).response.status == 200, "a free place")
    assert server.stop() == 0


@pytest.mark.parametrize("remote", [False, True])
def test_the_command_carries_on_from_its_cursor_file(store, serve, folder, start, remote):
    where = ["--server", serve(store, "--listen", 0).url] if remote else ["--data", store.path]
    file = folder / "cursor"
    store.add([system(f"Star {i}", i + 1) for i in range(1200)])

    assert len(lines(jetcone("changes", "--since", start, "--cursor-file", file, *where).out)) \
        == 1200
    assert file.read_text() == cursor_of(store) + "\n"
    store.add([system("Later", -5)])
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert names(lines(jetcone("changes", "--cursor-file", file, *where).out)) == ["Later"]
    assert jetcone("changes", "--cursor-file", file, *where).out == ""
    jetcone("changes", "--since", shifted(start, 9999), *where, status=4)


def test_a_failure_leaves_the_cursor_file_alone(store, folder, start):
    file = folder / "cursor"
    store.add([system("Unsent", 1)])
    assert "--since" in store.run("changes", "--cursor-file", file, status=2).err

    file.write_text(start)
    with open("/dev/full", "wb") as full:
        store.run("changes", "--cursor-file", file, stdout=full, status=1)
    store.run("changes", "--since", "0badc0de-1", "--cursor-file", file, status=4)
    assert file.read_text() == start

    file.write_text(start, encoding="utf-16")
    assert "UTF-8" in store.run("changes", "--cursor-file", file, status=1).err


@pytest.mark.parametrize("remote", [False, True])
def test_the_command_follows_until_stopped(store, serve, folder, start, remote):
    where = ["--server", serve(store, "--listen", 0).url] if remote else ["--data", store.path]
    file = folder / "cursor"
    with subprocess.Popen([JETCONE, "changes", "--since", start, "--follow", "--cursor-file", file,
                           *where], stdout=subprocess.PIPE) as follower:
        try:
            for i in range(2):
                store.add([system(f"Live {i}", i + 1)])
                assert names([json.loads(follower.stdout.readline())]) == [f"Live {i}"]
        finally:
            follower.send_signal(signal.SIGTERM)
    assert follower.returncode == 0
    assert file.read_text().strip() == cursor_of(store)


def test_a_follower_waits_out_restarts_and_misses_nothing(store, serve, folder, start):
    server, file = serve(store, "--listen", 0), folder / "cursor"
    with subprocess.Popen([JETCONE, "changes", "--since", "now", "--follow", "--cursor-file", file,
                           "--server", server.url], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as follower:
        try:
            wait_for(file.exists, "the first page")
            for i, how in enumerate([signal.SIGKILL, signal.SIGTERM]):
                server.stop(how)
                assert b"waiting for the server" in follower.stderr.readline()
                store.add([system(f"Meanwhile {i}", i + 1)])
                server = serve(store, *share(server))
                assert names([json.loads(follower.stdout.readline())]) == [f"Meanwhile {i}"]
                assert b"answers again" in follower.stderr.readline()
            server.stop()
            assert b"waiting for the server" in follower.stderr.readline()
        finally:
            follower.send_signal(signal.SIGTERM)
        assert follower.stdout.read() == b""
    assert follower.returncode == 0 and file.read_text().strip() == cursor_of(store)


def test_a_follower_does_not_wait_out_an_expired_cursor(store, serve, start):
    jetcone("changes", "--since", shifted(start, 9), "--follow", "--server",
            serve(store, "--listen", 0).url, status=4)
