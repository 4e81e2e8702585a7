"""sync keeps a DuckDB table equal to a galaxy, whatever happens to either."""
import hashlib
import importlib
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pyarrow
import pytest

from harness import Store, some, wait_for
from package import by_id64, jetcone, python
from pipes import correct, cursor_of, exported, fill_with_oddities, lines, share, snapshot
from stars import jump, scan, sent_by, system

CROWD = [system(f"Crowd {i}", i % 60 * 7, 500, i // 60 * 7, "M") for i in range(3000)]
REGION = "0,1999.96875,0,1999.96875,0,1999.96875"


@pytest.fixture
def server(store, serve, relay):
    return fill_with_oddities(store, serve, relay, "--listen", 0)


@pytest.fixture
def file(folder):
    return folder / "stars.duckdb"


def sql(file, query):
    with duckdb.connect(str(file)) as database:
        rows = database.sql(query)
        return None if rows is None else pyarrow.table(rows)


def synced(galaxy, file, store, **options):
    """Syncs, holds the table to the store, and gives the changes applied and the rows fetched."""
    done = galaxy.sync(file, **options)
    assert by_id64(sql(file, "FROM systems")) == exported(store)
    assert done["cursor"] == cursor_of(store) == sql(file, "FROM jetcone_sync")[0][0].as_py()
    return done["changes"], done["fetched"]


@pytest.mark.parametrize("remote", [True, False])
def test_it_follows_additions_removals_and_reverts(server, store, relay, file, remote):
    galaxy = jetcone.connect(server.url) if remote else jetcone.open(store.path)
    assert synced(galaxy, file, store) == (0, len(exported(store)))
    assert synced(galaxy, file, store) == (0, 0)

    server.hear(relay, sent_by("Faulty/1", jump(system("Invented", 0, 80))),
                sent_by("Faulty/1", scan(system("Scanned", 110), "K")))
    store.run("forget", system("Locked", 80)["id64"])
    assert synced(galaxy, file, store) == (3, 0)
    assert synced(galaxy, file, store, verify=True) == (0, 0), "every digest agrees"

    store.run("revert", "--sender", "Faulty")
    server.hear(relay, jump(brief := system("Brief", 0, 90)))
    store.run("forget", brief["id64"])
    assert synced(galaxy, file, store) == (4, 0)


def test_a_new_history_fetches_little_more_than_what_differs(server, store, serve, folder, file):
    """A restore begins one, as an import of over a million changes does."""
    store.add(CROWD)
    synced(jetcone.connect(server.url), file, store)
    server.stop()
    store.run("restore", snapshot(store, folder / "taken").path, "--force")
    store.add([system("Crowd 7", 49, 500, 0, "N", date="2025-01-01 00:00:00+00"),
               system("New region", 9000)])
    for name in "Crowd 99", "Far corner":
        store.run("forget", store.json("system", name)["id64"])
    changes, fetched = synced(jetcone.connect(serve(store, "--listen", 0).url), file, store)
    assert changes == 0 and 2 <= fetched < 80


def test_a_cursor_that_is_too_old_is_made_up_for(store, serve, file):
    store.add(CROWD[:50])
    server = serve(store, "--listen", 0, "--keep-changes", "1s")
    galaxy = jetcone.connect(server.url)
    start = galaxy.sync(file)["cursor"]

    def expired():
        correct(store, {"id64": CROWD[0]["id64"], "name": cursor_of(store)})
        server.post("/v1/compact")
        return "error" in server.get("/v1/changes", status=None, since=start)
    wait_for(expired)
    assert synced(galaxy, file, store)[1] > 0


def test_one_snapshot_follows_another(store, folder, file):
    for number, stars in enumerate([CROWD[:-1], CROWD[-1:]]):
        store.add(stars)
        taken = snapshot(store, folder / str(number))
        _, fetched = synced(jetcone.open(taken.path), file, store)
    assert 0 < fetched < 40


def test_what_changes_during_a_load_is_not_lost(server, store, file, monkeypatch):
    """A system moves from a region that is yet to be read into one that has been."""
    mover = system("Mover", 5, 1, 1)
    store.add([mover])
    replace = importlib.import_module("jetcone._table").Table.replace

    def replace_then_move(table, box, *rest):
        fetched = replace(table, box, *rest)
        if box[::2] == (-2000, 0, 0):
            correct(store, {"id64": mover["id64"], "x": -5, "y": 1, "z": 1})
        return fetched
    store.add([system("West", -9, 1, 1)])
    monkeypatch.setattr("jetcone._table.Table.replace", replace_then_move)
    assert synced(jetcone.connect(server.url), file, store)[0] == 1


def test_a_load_that_is_killed_goes_on_where_it_was(server, store, file):
    store.add([*CROWD, system("Last", 9000, 9000, 60000)])
    assert python("-c", """import os, sys, jetcone, jetcone._table as table
replace = table.Table.replace
def dying(self, box, buckets, batches):
    def then_die():
        yield from batches
        if box[0] == 8000: os.kill(os.getpid(), 9)
    return replace(self, box, buckets, then_die())
table.Table.replace = dying
jetcone.connect(sys.argv[1]).sync(sys.argv[2])""", server.url, file).wait() == -signal.SIGKILL
    assert sql(file, "FROM jetcone_sync").to_pylist() == [{"cursor": None}]
    assert synced(jetcone.connect(server.url), file, store) == (0, 1)


def test_a_download_that_breaks_off_is_undone_and_tried_again(server, store, file, monkeypatch):
    galaxy, download = jetcone.connect(server.url), jetcone._server.Download
    batches, failures = download.batches, [jetcone.Unreachable("io_error", "broke off")]

    def breaking(*arguments):
        yield from batches(*arguments)
        if failures:
            raise failures.pop()
    monkeypatch.setattr(download, "batches", breaking)
    monkeypatch.setattr("jetcone._table.INSERT_ROWS", 1)
    assert synced(galaxy, file, store) == (0, len(exported(store))) and not failures


def test_it_waits_out_a_restart_but_not_for_ever(server, store, serve, file, caplog):
    galaxy = jetcone.connect(server.url)
    galaxy.sync(file)
    server.stop(signal.SIGKILL)
    with pytest.raises(jetcone.Unreachable):
        galaxy.sync(file, patience=0)
    caplog.clear()
    store.add([system("Meanwhile", 3, 3)])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(synced, galaxy, file, store)
        wait_for(lambda: caplog.records)
        serve(store, *share(server))
    assert waiting.result() == (1, 0)


def test_a_follower_takes_turns_with_readers(server, store, file):
    def is_level():
        try:
            return by_id64(sql(file, "FROM systems")) == exported(store)
        except duckdb.IOException:
            return False

    jetcone.connect(server.url).sync(file)
    with python("-c", "import sys, jetcone\n"
                "jetcone.connect(sys.argv[1]).sync(sys.argv[2], follow=True, every=0.2)",
                server.url, file) as follower:
        try:
            for name in "One", "Two":
                store.add([system(name, 4, 4)])
                wait_for(is_level)
        finally:
            follower.kill()


def test_an_edited_table_is_mended_and_a_foreign_one_left_alone(server, store, file):
    galaxy = jetcone.connect(server.url)
    sql(file, "CREATE TABLE Systems AS SELECT 1 AS mine")
    with pytest.raises(jetcone.Error, match="bad_input"):
        galaxy.sync(file)
    assert sql(file, "FROM systems").to_pylist() == [{"mine": 1}]
    for edit in ("DROP TABLE systems", "INSERT INTO systems FROM systems WHERE name = 'Sol'",
                 "UPDATE systems SET pinned = [] WHERE name = 'Renamed'", "DROP TABLE systems"):
        sql(file, edit)
        assert synced(galaxy, file, store, verify="DROP" not in edit)[1] > 0


def test_a_seeding_server_does_not_empty_the_table(server, store, serve, host, folder, file):
    jetcone.connect(server.url).sync(file)
    seeding = serve(Store(folder / "new"), "--listen", 0, "--dumps", host.url)
    with pytest.raises(jetcone.Error, match="seeding"):
        jetcone.connect(seeding.url).sync(file, patience=0)
    assert by_id64(sql(file, "FROM systems")) == exported(store)


def test_digests_and_buckets_are_as_documented(store, serve):
    store.add(CROWD)
    server, expected = serve(store), [0] * 7
    for line in some(store.run("export", "--format", "csv").out.splitlines()[1:]):
        digest = int(hashlib.md5(line.encode()).hexdigest()[:13], 16)
        expected[int(line.split(",")[0]) % 7] += digest
    assert server.get("/v1/export/digests", box=REGION, buckets=7)["digests"] == [
        digest % 2**52 for digest in expected]
    assert server.get("/v1/export/regions")["regions"] == [
        {"box": json.loads(f"[{REGION}]"), "systems": len(CROWD)}]
    sent = server.request("POST", "/v1/export", json.dumps({"buckets": 7, "only": [2, 5]}))
    assert lines(sent.body.decode()) == some(star for star in exported(store).values()
                                             if star["id64"] % 7 in (2, 5))
    for body in {"buckets": 7, "only": [7]}, {"buckets": 0, "only": []}, {"only": [0]}:
        server.post("/v1/export", body, status=400)
    for params in {}, {"box": "0,2001,0,1,0,1"}, {"box": REGION, "buckets": 100_001}:
        server.get("/v1/export/digests", status=400, **params)
