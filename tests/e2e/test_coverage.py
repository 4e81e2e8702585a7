"""Gaps tell the truth: only what is known to cover a time clears it, and the record travels."""
import json
import signal
import time

import pytest

from dump_host import DAY_S, HOUR_S, next_second, stamp
from harness import Relay, Store, wait_for
from pipes import await_level, share, snapshot
from stars import jump, system

HOME = system("Home", 0, star="G")
NEVER = "1970-01-01T00:00:00Z"


def ago(seconds):
    return stamp(time.time() - seconds)


def gaps_of(store):
    return [(gap["from"], gap["to"]) for gap in store.json("status")["feed"]["gaps"]]


def complete_until(store):
    return store.json("status")["complete_until"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_restart_is_a_gap_until_something_is_known_to_cover_it(store, serve, relay, how):
    started = ago(0)
    server = serve(store, relay=relay)
    server.hear(relay, jump(HOME))
    next_second()  # Or the gap would join the one before the feed began.
    server.hear(relay, jump(HOME))
    assert gaps_of(store) == [] and complete_until(store) is None
    server.stop(how)

    server = serve(store, relay=relay)
    server.hear(relay, jump(HOME))
    [gap] = gaps_of(store)
    assert started <= gap[0] <= gap[1] <= ago(0)
    assert server.metrics()["jetcone_feed_gaps"] == 1
    server.stop()
    assert gaps_of(store) == [gap] and f"Gaps        {gap[0]} to" in store.run("status").out

    store.add([system("Old", 5, date=ago(DAY_S)), system("Stamped now", 6, date=ago(0))])
    # A crash may lose all of so brief a run, and then nothing parts this from the time before.
    widened = (NEVER, gap[1]) if how == signal.SIGKILL else gap
    assert gaps_of(store)[-1] in (gap, widened)
    now = next_second()
    assert store.add([HOME], "--covers", f"..{now}")["covers"] == {"from": NEVER, "to": now}
    assert gaps_of(store) == [] and complete_until(store) == now


def test_a_seed_of_unknown_time_leaves_all_before_the_feed_a_gap(store, serve, relay):
    assert store.add([system("Old", 5, date=ago(120 * DAY_S))])["covers"] is None
    serve(store, relay=relay).hear(relay, jump(HOME))
    [(start, end)] = gaps_of(store)
    assert start == NEVER and end >= ago(5) and complete_until(store) is None


def test_a_daily_dump_clears_only_its_own_day_of_a_long_gap(store, serve, relay):
    seeded, yesterday = ago(60 * DAY_S), ago(DAY_S)[:10]
    store.add([HOME], "--covers", f"..{seeded}")
    serve(store, relay=relay).hear(relay, jump(HOME))
    daily = [system("Months old", 5, date=ago(90 * DAY_S)), system("Fresh", 6, date=ago(0))]
    [gap] = gaps_of(store)
    store.add(daily)
    assert gaps_of(store) == [gap] and gap[0] == seeded == complete_until(store)

    archive = json.dumps(jump(system("Archived", 9))).encode()
    store.run("import", "-", "--covers", yesterday, input=archive)
    assert gaps_of(store) == [(seeded, f"{yesterday}T00:00:00Z"),
                              (f"{ago(0)[:10]}T00:00:00Z", gap[1])]
    assert complete_until(store) == seeded


def test_an_import_that_fails_covers_nothing(store):
    store.add([HOME], "--covers", f"..{ago(DAY_S)}")
    before = complete_until(store)
    orphan = {"systemId64": 12345, "type": "Star", "subType": "Neutron Star", "isMainStar": True}
    for text in (json.dumps([HOME])[:-1], json.dumps([orphan])):
        store.run("import", "-", "--covers", f"..{ago(0)}", input=text.encode(), status=1)
    assert complete_until(store) == before


@pytest.mark.parametrize("covers, words", [
    ("yesterday", "give a day"), ("2024-01-01..", "give a day"), ("..2999-01-01", "future"),
    ("2024-01-02..2024-01-01", "end after")])
def test_a_time_that_makes_no_sense_is_refused(store, covers, words):
    assert words in store.run("import", "-", "--covers", covers, input=b"", status=2).err


def test_a_lost_relay_is_a_gap_at_once_unless_another_is_heard(store, serve, relay):
    spare = Relay()
    server = serve(store, "--relay", spare.endpoint, relay=relay)
    wait_for(lambda: server.feed()["connected"] == 2)
    spare.close()
    wait_for(lambda: server.feed()["connected"] == 1)
    assert server.feed()["gaps"] == []

    relay.close()
    wait_for(lambda: server.feed()["gaps"], "the gap")
    again = Relay(relay.endpoint)
    again.await_subscriber()
    server.hear(again, jump(HOME))
    assert len(server.feed()["gaps"]) == 1
    store.add([HOME], "--covers", f"..{next_second()}")
    assert server.feed()["gaps"] == []
    again.close()


def test_silence_is_a_gap(store, serve, relay):
    server = serve(store, "--relay-silence", "100ms", relay=relay)
    wait_for(lambda: server.feed()["reconnects"] >= 3)
    assert len(server.feed()["gaps"]) == 1


def test_a_process_that_slept_has_a_gap_though_its_connection_held(store, serve, relay):
    server = serve(store, "--relay-silence", "1s", relay=relay)
    server.hear(relay, jump(HOME))
    server.process.send_signal(signal.SIGSTOP)
    relay.send(jump(HOME))
    time.sleep(1.2)
    server.process.send_signal(signal.SIGCONT)
    # The relay goes on, since its silence would be a gap too.
    wait_for(lambda: relay.send(jump(HOME)) or server.feed()["gaps"], "the gap")


def test_a_restored_backup_knows_what_it_lacks(store, serve, relay, folder):
    taken = ago(3 * DAY_S)
    store.add([HOME], "--covers", f"..{taken}")
    backup = snapshot(store, folder / "backup", "--copy")
    store.add([HOME], "--covers", f"..{ago(0)}")
    assert gaps_of(store) == [] and complete_until(backup) == taken

    store.run("restore", backup.path, "--force")
    assert [start for start, _ in gaps_of(store)] == [taken]
    serve(store, relay=relay).hear(relay, jump(HOME))
    assert [start for start, _ in gaps_of(store)] == [taken] == [complete_until(store)]


def test_a_manifest_whose_coverage_was_altered_is_damaged(store, folder):
    store.add([HOME], "--covers", f"..{ago(DAY_S)}")
    path = snapshot(store, folder / "backup").path / "manifest.json"
    manifest = json.loads(path.read_text())
    manifest["coverage"]["systems"][0][1] += 1
    path.unlink()
    path.write_text(json.dumps(manifest))
    assert "checksum" in Store(path.parent).run("status", status=1).err


def test_an_offered_generation_claims_nothing_that_is_still_pending(store, serve, relay, folder):
    server = serve(store, *share(), "--compact-every", "never", relay=relay)
    seeded = next_second()
    server.hear(relay, jump(HOME))
    store.add([HOME], "--covers", f"..{seeded}")
    next_second()
    server.hear(relay, jump(system("Pending", 9)))
    server.stop()
    server = serve(store, *share(), "--compact-every", "never")

    copy = Store(folder / "copy")
    assert copy.json("restore", server.url)["systems"] == 1
    assert complete_until(copy) == seeded < complete_until(store)
    server.post("/v1/compact")
    assert copy.json("restore", server.url)["systems"] == 2
    assert complete_until(copy) == complete_until(store)


def test_a_replica_has_its_primarys_record_and_keeps_it_when_promoted(store, serve, relay, folder):
    seeded, filled = ago(5 * HOUR_S), ago(HOUR_S)
    store.add([HOME], "--covers", f"..{seeded}")
    primary = serve(store, *share(), relay=relay)
    copy = Store(folder / "copy")
    replica = serve(copy, "--replica-of", primary.url)
    primary.hear(relay, jump(HOME))
    wait_for(lambda: complete_until(copy) == seeded, "the snapshot")
    store.add([system("Filled", 9)], "--covers", f"..{filled}")
    await_level(replica, primary)
    assert complete_until(copy) == filled and gaps_of(copy)[0][0] == filled

    primary.stop()
    replica.stop()
    serve(copy, relay=relay).hear(relay, jump(HOME))
    assert len(gaps_of(copy)) == 2 and complete_until(copy) == filled
