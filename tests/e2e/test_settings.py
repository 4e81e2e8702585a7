"""The config file, reloading it, nightly backups, and a limit on address space."""
import os
import resource
import signal
import time

import pytest

from harness import Relay, Store, jetcone, wait_for
from pipes import exported, snapshot
from stars import jump, system

HOME = system("Home", 0, star="G")


def test_a_config_file_gives_flags_and_the_command_line_wins(store, serve, relay, folder):
    config = folder / "jetcone.conf"
    config.write_text(f'\ufeff# {"long " * 99}\r\n[serve]\r\nrelay = "{relay.endpoint}"  # ours\r\n'
                      f"  Compact_Every=20ms\r\ndata = {folder}/unused\r\nlisten = nonsense\r\n"
                      "share-snapshots = True")
    server = serve(store, "--config", config, "--listen", 0)
    relay.await_subscriber()
    server.hear(relay, jump(HOME))
    wait_for(lambda: server.get("/v1/status", tcp=True)["generation"] == 1)
    server.get("/v1/snapshot/manifest.json", tcp=True)
    assert not (folder / "unused").exists()


@pytest.mark.parametrize("text, words", [
    (b"\nrealy = x", 'line 2: there is no key "realy"; try relay'),
    (b"config = other", "line 1: there is no key"),
    (b"socket =", "give socket a value"),
    (b"threads 4", "line 1: write key = value"),
    (b"socket = " + b"x" * 300, "line 1: keep it under"),
    ("threads = 4".encode("utf-16"), "UTF-8"),
    ("threads = 4\n".encode("utf-16-le"), "UTF-8"),
    (b"# Settings\rthreads = 4\r", "line 1: end lines with LF or CRLF"),
    (b"share-snapshots = maybe", "is true or false"),
    (b"relay = tcp://127.0.0.1:1\n" * 17, "at most 16"),
    (b"compact-every = soon", "compact-every: give a duration"),
])
def test_a_bad_config_is_refused(folder, text, words):
    (folder / "conf").write_bytes(text)
    assert words in jetcone("serve", "--config", folder / "conf", "--data", folder / "data",
                            status=2).err
    assert not (folder / "data").exists()


def test_the_configs_store_is_every_commands(store, folder):
    config = folder / "jetcone.conf"
    config.write_text(f"relay = tcp://127.0.0.1:9\ndata = {store.path}\n")
    env = {key: value for key, value in os.environ.items() if key != "JETCONE_DATA"}
    usual = {**env, "JETCONE_CONFIG": str(config)}
    jetcone("import", "-", input=b"name,x,y,z\nHome,1,2,3\n", env=usual)
    store.run("system", "Home")
    jetcone("system", "Home", "--config", config, env={**env, "JETCONE_DATA": str(folder)})
    assert "no store" in jetcone("status", env={**usual, "JETCONE_DATA": str(folder)}, status=1).err
    assert "no store" in jetcone("status", "--data", folder, env=usual, status=1).err


def test_a_server_takes_only_the_store_from_a_config_that_it_was_not_given(store, serve, folder):
    (folder / "conf").write_text("relay = tcp://127.0.0.1:9\n")
    server = serve(store, env={**os.environ, "JETCONE_CONFIG": str(folder / "conf")})
    assert server.feed()["relays"] == 0


def reload(server, config, text, outcome="reloaded the settings"):
    before = server.log.read_text().count(outcome)
    config.write_text(text)
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: server.log.read_text().count(outcome) > before, outcome)


def test_sighup_takes_up_what_it_can_and_survives_a_bad_config(store, serve, relay, host, folder):
    config, other = folder / "conf", Relay()
    config.write_text(f"relay = {relay.endpoint}\ncompact-every = never\nlisten = 0\n")
    server = serve(store, "--config", config)
    relay.await_subscriber()
    server.hear(relay, jump(HOME))
    reload(server, config, config.read_text())
    assert server.feed()["received"] == 1 and server.feed()["gaps"] == []
    server.get("/v1/snapshot/manifest.json", tcp=True, status=404)

    host.publish("systems", [system("Seeded", 900)])
    reload(server, config, f"relay = {other.endpoint}\ncompact-every = 20ms\nlisten = 1\n"
                           f"share-snapshots = true\ndumps = {host.url}\n")
    other.await_subscriber()
    wait_for(lambda: server.get("/v1/status")["seeding"] is None, "the seed")
    server.hear(other, jump(system("Next", 9)))
    wait_for(lambda: server.get("/v1/status")["pending"] == 0, "a compaction")
    assert server.get("/v1/snapshot/manifest.json", tcp=True)["counts"]["systems"] == 3
    assert "listen needs a restart" in server.log.read_text()

    good = config.read_text()
    for bad in ("realy = x", "relay = nonsense", "replica-of = http://127.0.0.1:9"):
        reload(server, config, bad, "going on with the old settings")
        assert "config" in [fault["part"] for fault in server.get("/v1/status")["faults"]]
        server.hear(other, jump(HOME))
    reload(server, config, good)
    assert "config" not in [fault["part"] for fault in server.get("/v1/status")["faults"]]
    other.close()


def test_a_backup_is_taken_each_day_and_old_ones_go_unless_they_hold_more(store, serve, folder):
    backups, large = folder / "backups", Store(folder / "large")
    store.add([HOME])
    large.add([system(f"Star {i}", i) for i in range(9)])
    snapshot(large, backups / "nightly-2020-01-01")
    for name in ("nightly-2020-01-02", "nightly-2020-01-03", "mine"):
        snapshot(store, backups / name)
    (backups / ".nightly-2020-01-04.partial").mkdir()

    server = serve(store, "--backup", backups, "--backup-keep", 2)
    wait_for(lambda: server.get("/v1/status")["last_backup"], "the backup")
    today = Store(backups / time.strftime("nightly-%F"))
    assert sorted(path.name for path in backups.iterdir()) == [
        "mine", "nightly-2020-01-01", "nightly-2020-01-03", today.path.name]
    today.run("verify")
    assert exported(today) == exported(store)
    assert all(path.stat().st_nlink == 1 for path in today.path.iterdir())
    assert server.metrics()["jetcone_backup_timestamp_seconds"] > time.time() - 60


def test_a_backup_that_fails_is_a_fault(store, serve, folder):
    store.add([HOME])
    (folder / "file").touch()
    server = serve(store, "--backup", folder / "file/backups")
    [fault] = wait_for(lambda: server.get("/v1/status")["faults"], "the fault")
    assert fault["part"] == "backup" and "file/backups" in fault["message"]


def test_it_all_runs_in_8_gb_of_address_space(store, serve, relay):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    store.add([HOME])
    store.run("import", "-", input=b"name,x,y,z\nNext,20,0,0\n", preexec_fn=limit)
    server = serve(store, "--listen", 0, relay=relay, preexec_fn=limit)
    crowd = [server.connect(tcp) for tcp in (False, True) for _ in range(390)]
    for connection in crowd:
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200
    server.hear(relay, jump(system("Last", 40)))
    assert server.post("/v1/route", {"from": "Home", "to": "Last", "range": 25})["jumps"] == 2
    server.post("/v1/compact")
    store.run("verify", preexec_fn=limit)
    with open(f"/proc/{server.process.pid}/statm") as sizes:
        assert int(sizes.read().split()[0]) * resource.getpagesize() < 3 << 30
