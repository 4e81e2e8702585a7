"""The whole server under kills, stalls, floods and damage. tests/unit/faults goes call by call."""
import random
import resource
import signal
import socket
import time
from pathlib import Path

import pytest

from harness import PATIENCE_S, Store, wait_for
from stars import jump, system
from test_schemas import Inspector

SEED = 5


def test_kills_at_random_moments_lose_nothing_that_was_seen(store, serve, relay):
    luck = random.Random(SEED)
    for life in range(8):
        server = serve(store, "--compact-every", "1ms", relay=relay)
        seen = []
        for step in range(luck.randint(2, 12)):
            for i in range(20):
                relay.send(jump(system(f"Star {life} {step} {i}", life * 90, step * 9, i)))
            time.sleep(luck.random() * 0.01)
            seen = server.get("/v1/near", x=0, y=0, z=0, limit=10000)["systems"]
        server.stop(signal.SIGKILL)

        store.run("verify")
        kept = store.json("near", "0,0,0", "--limit", 10000)["systems"]
        assert {one["id64"] for one in seen} <= {one["id64"] for one in kept}, f"seed {SEED}"
    assert len(kept) > 100


def test_a_stall_with_a_full_receive_queue_loses_nothing(store, serve, relay):
    """With heartbeats on, libzmq 4.3.4 would abort here."""
    server = serve(store, relay=relay)
    server.process.send_signal(signal.SIGSTOP)
    for i in range(3000):
        relay.send(jump(system(f"Star {i}", i)))
    time.sleep(0.5)
    server.process.send_signal(signal.SIGCONT)
    wait_for(lambda: server.feed()["accepted"] == 3000, "the messages")
    assert (server.feed()["reconnects"], server.feed()["gaps"]) == (0, [])


def test_a_flood_during_a_stall_is_counted_as_dropped_and_is_a_gap(store, serve, relay):
    server = serve(store, relay=relay)
    size = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, size[1]))
    relay.send(jump(system("Kept", 1)))
    wait_for(lambda: server.get("/v1/status")["faults"], "the stall")
    for _ in range(20):
        relay.send(bytes(8_000_000))
    wait_for(lambda: server.feed()["dropped"] == 4, "the queue to overflow")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, size)
    wait_for(lambda: server.feed()["received"] == 21, "the queue to drain")
    server.hear(relay, jump(system("After", 2)))
    assert (server.feed()["accepted"], len(server.feed()["gaps"])) == (2, 1)


def test_the_connection_to_a_relay_is_probed_within_a_minute(store, serve, relay):
    server = serve(store, relay=relay)
    port = f":{int(relay.endpoint.rsplit(':', 1)[1]):04X}"

    def keepalive_ticks():
        rows = [line.split() for table in Path(f"/proc/{server.process.pid}/net").glob("tcp*")
                for line in table.read_text().splitlines()]
        return [int(row[5][3:], 16) for row in rows if row[2].endswith(port) and row[5][:2] == "02"]
    assert wait_for(keepalive_ticks, "a keepalive timer")[0] <= 60 * 100


def test_a_relay_that_never_comes_is_a_gap_and_does_not_delay_the_stop(store, serve, relay):
    relay.close()
    server = serve(store, "--relay", relay.endpoint)
    wait_for(lambda: server.feed()["gaps"], "the gap")
    assert server.stop() == 0


def test_a_relay_that_hangs_up_at_once_is_not_hammered(store, serve):
    with socket.create_server(("127.0.0.1", 0)) as rude:
        rude.settimeout(PATIENCE_S)
        serve(store, "--relay", "tcp://127.0.0.1:%d" % rude.getsockname()[1])
        knocks = [rude.accept()[0].close() or time.monotonic() for _ in range(3)]
    assert knocks[2] - knocks[0] > 1


def flip_a_page(store):
    pack = max((store.path / "index").glob("*.pack"), key=lambda path: path.stat().st_size)
    good = pack.read_bytes()
    pack.unlink()
    pack.write_bytes(good[:60] + bytes([good[60] ^ 1]) + good[61:])
    return pack.name


def flip_a_change(store):
    log = store.path / "changes.mdb"
    log.write_bytes(log.read_bytes().replace(b"Latest", b"Lutest"))
    return "changes.mdb"


def cut_the_log(store):
    log = store.path / "changes.mdb"
    log.write_bytes(log.read_bytes()[:8192])
    return "cut short"


def spoil_the_logs_first_pages(store):
    log = store.path / "changes.mdb"
    log.write_bytes(bytes(8192) + log.read_bytes()[8192:])
    return "changes.mdb"


@pytest.mark.parametrize("damage",
                         [flip_a_page, flip_a_change, cut_the_log, spoil_the_logs_first_pages])
def test_damage_is_named_and_a_backup_is_the_way_back(store, serve, relay, folder, damage):
    store.add([system(f"Star {i}", i * 5, star="G") for i in range(300)])
    server = serve(store, relay=relay)
    server.hear(relay, jump(system("Latest", 3)))
    store.run("snapshot", folder / "backup", "--copy")
    server.stop()

    assert damage(store) in store.run("verify", status=1).err
    if damage is cut_the_log:
        (store.path / "changes.mdb").unlink()
    store.run("restore", folder / "backup", "--force")
    store.run("verify")
    assert store.run("export").out == Store(folder / "backup").run("export").out
    assert serve(store).get("/v1/systems/Latest")["x"] == 3


def test_a_damaged_page_is_an_error_as_described(store, serve):
    store.add([system(f"Star {i}", i * 5, star="G") for i in range(300)])
    flip_a_page(store)
    ask = Inspector(serve(store))
    everything = {"x": 0, "y": 0, "z": 0, "limit": 300}
    assert ask(500, "/v1/near", everything)["error"]["code"] == "damaged"
    assert "damaged" in ask(500, "/api/systems/search", json_body={"size": 1})["error"]


def test_a_file_cut_short_under_a_server_ends_it_with_a_reason(store, serve):
    store.add([system("Home", 0)])
    server = serve(store)
    for pack in (store.path / "index").glob("*.pack"):
        pack.chmod(0o644)
        pack.write_bytes(b"")
    with pytest.raises(OSError):
        server.get("/v1/systems/Home")
    assert server.process.wait(PATIENCE_S) == 1
    assert "cut short" in server.log.read_text()
