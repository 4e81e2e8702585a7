"""Replicas: starting, following, surviving and starting over."""
import shutil
import signal
import time

import pytest

from harness import Store, wait_for
from pipes import await_level, correct, cursor_of, fill_with_oddities, share, snapshot
from stars import jump, system


@pytest.fixture
def copy(folder):
    return Store(folder / "copy")


@pytest.fixture
def primary(store, serve, relay):
    store.add([system(f"Star {i}", i * 5, star="G") for i in range(100)])
    return serve(store, *share(), relay=relay)


def assert_alike(replica, primary):
    await_level(replica, primary)
    for command in (("export",), ("correct", "--list")):
        assert replica.store.run(*command).out == primary.store.run(*command).out
    replica.store.run("verify")


def state_of(replica):
    return replica.get("/v1/status")["replica"]


def test_a_replica_copies_every_kind_of_record(store, serve, relay, copy):
    primary = fill_with_oddities(store, serve, relay, *share())
    replica = serve(copy, "--replica-of", primary.url)
    assert_alike(replica, primary)
    wait_for(lambda: replica.request("GET", "/readyz").status == 200, "readiness")
    assert b"\njetcone_replica_following 1\n" in replica.request("GET", "/metrics").body

    since = cursor_of(store)
    primary.hear(relay, jump(system("Real one", 90.125, 1, 1)))
    store.run("forget", system("Jumped", 120)["id64"])
    store.run("correct", "--undo", system("Gone", 50)["id64"])
    store.add([system("Imported", -3)])
    assert_alike(replica, primary)
    assert replica.get("/v1/changes", since=since) == primary.get("/v1/changes", since=since)
    replica.post("/v1/compact")
    assert_alike(replica, primary)
    assert replica.log.read_text().count("starting over") == 1


def test_a_replica_can_feed_another(primary, serve, relay, copy, folder):
    middle = serve(copy, "--replica-of", primary.url, *share())
    last = serve(Store(folder / "last"), "--replica-of", middle.url)
    primary.hear(relay, jump(system("Passed on", -5)))
    assert_alike(last, primary)


def test_a_replica_refuses_every_other_source(primary, serve, copy):
    replica = serve(copy, "--replica-of", primary.url)
    await_level(replica, primary)
    star = system("Star 1", 5)
    for _ in ("running", "stopped"):
        for done in (copy.run("import", "-", input=b"name,x,y,z\nOwn,1,2,3\n", status=1),
                     copy.run("forget", star["id64"], status=1),
                     correct(copy, {"id64": star["id64"], "class": "N"}, status=1)):
            assert "replica" in done.err
        replica.stop()
    for flags in (("--relay", "tcp://127.0.0.1:9"), ("--journal", copy.path)):
        copy.run("serve", "--replica-of", primary.url, *flags, status=2)
    assert cursor_of(copy) == cursor_of(primary.store)


def test_a_store_with_its_own_changes_does_not_become_a_replica(primary, copy):
    copy.add([system("Mine", 1)])
    assert "restore --force" in copy.run("serve", "--replica-of", primary.url, status=1).err
    copy.add([system("Still mine", 2)])


def test_either_side_may_be_killed(primary, store, serve, relay, copy):
    replica = serve(copy, "--replica-of", primary.url)
    await_level(replica, primary)
    replica.stop(signal.SIGKILL)
    store.add([system(f"Missed {i}", i, 9) for i in range(10500)])
    replica = serve(copy, "--replica-of", primary.url)
    assert_alike(replica, primary)

    primary.stop(signal.SIGKILL)
    wait_for(lambda: state_of(replica) == "cut_off")
    assert b"\njetcone_replica_following 0\n" in replica.request("GET", "/metrics").body
    replica.get("/readyz")
    assert replica.get("/v1/systems", name="Missed 7")["systems"]
    primary = serve(store, *share(primary), relay=relay)
    primary.hear(relay, jump(system("After", -5)))
    assert_alike(replica, primary)
    assert "starting over" not in replica.log.read_text()


def test_a_replica_that_fell_too_far_behind_starts_over(store, serve, copy):
    store.add([system("First", 1)])
    primary = serve(store, *share(), "--keep-changes", "1s")
    replica = serve(copy, "--replica-of", primary.url)
    await_level(replica, primary)
    assert replica.stop() == 0

    now = store.add([system("Missed", 2)])["cursor"]
    wait_for(lambda: time.sleep(0.1) or primary.post("/v1/compact")
             and primary.get("/v1/status")["oldest_cursor"] == now)
    replica = serve(copy, "--replica-of", primary.url)
    assert_alike(replica, primary)
    assert "starting over" in replica.log.read_text()


@pytest.mark.parametrize("how", ["rebuilt", "restored"])
def test_a_replica_follows_its_primary_into_another_past(primary, store, serve, folder, copy, how):
    old = snapshot(store, folder / "old")
    replica = serve(copy, "--replica-of", primary.url)
    store.add([system("Undone", -5)])
    await_level(replica, primary)

    assert primary.stop() == 0
    if how == "rebuilt":
        shutil.rmtree(store.path)
        store.add([system(f"Another galaxy {i}", i) for i in range(90)])
    else:
        store.run("restore", old.path, "--force")
    primary = serve(store, *share(primary))
    assert_alike(replica, primary)
    store.add([system("Instead", -5)])
    assert_alike(replica, primary)


@pytest.mark.parametrize("how", ["empty", "small", "seeding"])
def test_a_primary_that_lost_its_stars_does_not_take_its_replica_along(primary, store, serve, host,
                                                                       copy, how):
    replica = serve(copy, "--replica-of", primary.url)
    await_level(replica, primary)
    primary.stop()
    shutil.rmtree(store.path)
    if how == "small":
        store.add([system(f"Few {i}", i) for i in range(50)])
    primary = serve(store, *share(primary), *(("--dumps", host.url) if how == "seeding" else ()))

    words = "is seeding" if how == "seeding" else "offers only"
    for restarted in (False, True):
        if restarted:
            replica.stop()
            replica = serve(copy, "--replica-of", primary.url)
        wait_for(lambda: words in str(replica.get("/v1/status")["faults"]), "the fault")
        assert state_of(replica) == "cut_off" and replica.get("/v1/status")["systems"] == 100
        replica.get("/readyz")
        replica.get("/v1/systems/Star%207")

    if how == "seeding":
        host.publish("systems", [system(f"Seeded {i}", i) for i in range(100)])
        primary.process.send_signal(signal.SIGHUP)
        wait_for(lambda: primary.get("/v1/status")["seeding"] is None, "the seed")
    else:
        replica.stop()
        copy.run("restore", primary.url)
        replica = serve(copy, "--replica-of", primary.url)
    assert_alike(replica, primary)
    wait_for(lambda: replica.get("/v1/status")["faults"] == [], "the fault to go")


def test_a_replica_with_no_snapshot_yet_is_busy_and_says_why(store, serve, copy):
    store.add([system("Private", 1)])
    replica = serve(copy, "--replica-of", serve(store, "--listen", 0).url)
    wait_for(lambda: "--share-snapshots" in replica.log.read_text(), "the reason")
    for path in ("/readyz", "/v1/systems/Private"):
        assert replica.get(path, status=503)["error"]["code"] == "busy"
    assert state_of(replica) == "catching_up"


def test_a_restored_store_follows_with_no_download(primary, store, serve, folder, copy):
    copy.run("restore", snapshot(store, folder / "seed").path)
    store.add([system("Since", -5)])
    replica = serve(copy, "--replica-of", primary.url)
    assert_alike(replica, primary)
    assert "starting over" not in replica.log.read_text()


def test_a_promoted_replica_begins_its_own_history(primary, store, serve, copy):
    replica = serve(copy, "--replica-of", primary.url)
    store.add([system("Pending there", -5)])
    await_level(replica, primary)
    assert replica.stop() == 0

    serve(copy)
    assert cursor_of(copy) == cursor_of(store)
    assert copy.add([system("Own", -9)])["systems"] == 102
    copy.run("changes", "--since", cursor_of(store), status=4)
    copy.run("verify")
