"""What an operator relies on: metrics, stopping, systemd and a full disk."""
import contextlib
import ctypes
import fcntl
import os
import re
import resource
import select
import socket
import subprocess

from harness import PATIENCE_S, PROMTOOL, some, wait_for
from stars import envelope, jump, system
from test_schemas import Inspector

HOME = system("Home", 0, star="G")


def test_metrics_pass_promtool_and_agree_with_status(store, serve, relay):
    server = serve(store, relay=relay)
    server.hear(relay, jump(HOME), b"junk", envelope({}, 'evil"} 1\n'))
    server.get("/v1/systems/1", status=404)
    subprocess.run([PROMTOOL, "check", "metrics"], input=server.request("GET", "/metrics").body,
                   check=True)
    assert {
        "jetcone_systems": 1, "jetcone_pending_systems": 1, "jetcone_feed_received_total": 3,
        'jetcone_feed_rejected_total{reason="unknown_schema"}': 1, "jetcone_disk_full": 0,
        'jetcone_http_responses_total{code="404"}': 1, "jetcone_feed_connected_relays": 1,
    }.items() <= server.metrics().items()


def test_a_clean_stop_commits_what_was_received(store, serve, relay):
    server = serve(store, relay=relay)
    size = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, size[1]))
    for i in range(50):
        relay.send(jump(system(f"Queued {i}", i)))
    wait_for(lambda: server.get("/v1/status")["faults"], "the stall")
    wait_for(lambda: server.feed()["last_message_age_s"] > 0.2, "the last message")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, size)

    assert server.stop() == 0
    assert store.json("status")["systems"] == 50
    assert not server.socket.exists()
    for line in some(server.log.read_text().splitlines()):
        assert re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (info|warning|error) \S", line)


@contextlib.contextmanager
def stuck_writer(store):
    """Holds the log's one write transaction."""
    lmdb, env, txn = ctypes.CDLL("liblmdb.so.0"), ctypes.c_void_p(), ctypes.c_void_p()
    no_subdir = 0x4000
    assert not (lmdb.mdb_env_create(ctypes.byref(env))
                or lmdb.mdb_env_open(env, bytes(store.path / "changes.mdb"), no_subdir, 0)
                or lmdb.mdb_txn_begin(env, None, 0, ctypes.byref(txn)))
    try:
        yield
    finally:
        lmdb.mdb_txn_abort(txn)
        lmdb.mdb_env_close(env)


def test_systemd_hears_of_readiness_and_stopping_and_of_life_only_while_the_feed_turns(
        store, serve, relay, folder):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(folder / "notify"))
        manager.settimeout(PATIENCE_S)
        server = serve(store, relay=relay,
                       env={**os.environ, "NOTIFY_SOCKET": str(folder / "notify")})
        assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]

        with stuck_writer(store):
            relay.send(jump(HOME))
            wait_for(lambda: not (select.select([manager], [], [], 0.8)[0] and manager.recv(99)),
                     "the watchdog to go hungry")
            assert server.get("/v1/status")["systems"] == 0
        assert manager.recv(99) == b"WATCHDOG=1"
        server.stop()
        wait_for(lambda: manager.recv(99) == b"STOPPING=1")


def test_a_full_disk_is_told_and_outlived(store, serve, relay):
    store.add([HOME, system("Next", 20, star="K")])
    server = serve(store, "--compact-every", "50ms", relay=relay)
    server.hear(relay, jump(HOME))
    gaps = server.feed()["gaps"]
    with open(store.path / "index.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        server.hear(relay, jump(system("Pending", 40)))
        size = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, size[1]))
    relay.send(jump(system("Waiting", 60)))

    wait_for(lambda: len(server.get("/v1/status")["faults"]) == 2, "both parts to fail")
    assert {fault["code"] for fault in server.get("/v1/status")["faults"]} == {"disk_full"}
    assert server.metrics()["jetcone_disk_full"] == 1
    assert "Failing     feed: " in store.run("status").out
    assert Inspector(server)(507, "/v1/compact")["error"]["code"] == "disk_full"
    assert server.post("/v1/route", {"from": "Home", "to": "Pending", "range": 25})["jumps"] == 2

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, size)
    wait_for(lambda: server.get("/v1/status")["faults"] == [], "the recovery")
    assert server.post("/v1/route", {"from": "Home", "to": "Waiting", "range": 25})["jumps"] == 3
    assert (server.feed()["gaps"], server.metrics()["jetcone_disk_full"]) == (gaps, 0)
    store.run("verify")
