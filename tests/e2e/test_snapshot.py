"""Taking snapshots, reading them, and offering them over HTTP."""
import hashlib
import json
import os
import random
import shutil
import threading
import time

import pytest

from harness import Store, some
from pipes import apply, correct, cursor_of, exported, lines, manifest_of, snapshot
from stars import jump, scan, system

HOUR_S = 3600


@pytest.fixture
def stars(store):
    """The records that the store holds."""
    records = [system(f"Star {i}", i * 5, star="G") for i in range(300)]
    store.add(records)
    return records


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


def test_a_snapshot_holds_the_pending_changes_and_describes_itself(store, folder, stars):
    store.run("forget", stars[0]["id64"])
    before = store.json("status")
    taken = snapshot(store, folder / "deep" / "out")
    assert store.json("status") == before
    assert taken.run("export").out == store.run("export").out

    manifest = manifest_of(taken)
    assert (manifest["format"], manifest["cursor"]) == (2, before["cursor"])
    assert manifest["counts"]["systems"] == manifest["counts"]["scoopable_stars"] == 299
    files = contents(taken.path)
    del files["manifest.json"]
    assert {file["name"]: (file["size"], file["sha256"]) for file in manifest["files"]} == {
        name: (len(data), hashlib.sha256(data).hexdigest()) for name, data in files.items()}
    assert os.listdir(folder / "deep") == ["out"]


def test_unchanged_data_is_linked_unless_it_is_a_backup(store, folder, stars):
    inodes = {file.stat().st_ino for file in (store.path / "index").iterdir()}
    for name, flags, shared in (("linked", [], inodes), ("copied", ["--copy"], set())):
        reply = store.json("snapshot", folder / name, *flags)
        assert {file.stat().st_ino for file in (folder / name).iterdir()} & inodes == shared
        assert reply["linked_bytes"] == (reply["bytes"] if shared else 0)
    assert contents(folder / "linked") == contents(folder / "copied")


def test_every_read_command_takes_a_snapshot_and_writes_nothing(store, folder, stars):
    taken = snapshot(store, folder / "out")
    commands = [("system", "Star 7"), ("near", "0,0,0"), ("status",), ("correct", "--list"),
                ("verify",)]
    answers = [store.json(*command) for command in commands]
    hops = store.json("route", "Star 0", "Star 99", "--range", 22)["hops"]
    cursor, files, stamp = cursor_of(store), contents(taken.path), taken.path.stat().st_mtime_ns
    store.add([system("Later", -9)])
    shutil.rmtree(store.path)

    taken.path.chmod(0o555)
    assert [taken.json(*command) for command in commands] == answers
    assert taken.json("route", "Star 0", "Star 99", "--range", 22)["hops"] == hops
    assert taken.run("changes", "--since", cursor).out == ""
    assert contents(snapshot(taken, folder / "again").path) == files
    taken.path.chmod(0o755)

    for command in (("compact",), ("serve",), ("forget", 7), ("import", "-"),
                    ("restore", folder / "again")):
        assert "is a snapshot" in taken.run(*command, input=b"", status=1).err
    assert (contents(taken.path), taken.path.stat().st_mtime_ns) == (files, stamp)


def test_a_snapshot_replaces_nothing_else_and_clears_up_after_a_killed_one(store, folder, stars):
    out, partial = folder / "out", folder / ".out.partial"
    partial.mkdir()
    (partial / "manifest.json").write_text("left over")
    out.mkdir()
    files = contents(snapshot(store, out).path)
    assert not partial.exists()

    store.add([system("Later", -9)])
    for taken in (folder, out / "manifest.json", store.path):
        assert "exists" in store.run("snapshot", taken, status=1).err
    assert contents(out) == files


def test_the_current_folder_is_refused_before_anything_is_copied(store, folder, stars):
    (folder / "here").mkdir()
    assert "name a new folder" in store.run("snapshot", ".", cwd=folder / "here", status=1).err


def test_a_backup_of_a_damaged_store_fails_and_leaves_nothing(store, folder, stars):
    pack = max((store.path / "index").iterdir(), key=lambda file: file.stat().st_size)
    pack.chmod(0o644)
    pack.write_bytes(pack.read_bytes()[:-1] + b"!")
    assert pack.name in store.run("snapshot", folder / "out", "--copy", status=1).err
    assert os.listdir(folder) == ["data"]


def test_verify_finds_damage_in_any_file_or_field(store, folder, stars):
    taken = snapshot(store, folder / "out", "--copy")
    for file in taken.path.iterdir():
        sound = file.read_bytes()
        file.chmod(0o644)
        if file.name == "manifest.json":
            places = [i for i, byte in enumerate(sound) if chr(byte).isdigit()][::7]
        else:
            places = [0, len(sound) // 2, len(sound) - 1]
        for at in places:
            file.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1:])
            assert file.name in taken.run("verify", status=1).err
        file.write_bytes(sound)
    assert store.json("verify", taken.path) == taken.json("verify")
    assert taken.json("verify")["systems"] == 300


def test_snapshots_under_ingest_and_compaction_are_each_at_one_cursor(store, serve, relay, folder,
                                                                      stars):
    start, systems = cursor_of(store), exported(store)
    server = serve(store, "--compact-every", "5ms", relay=relay)
    done = threading.Event()

    def publish():
        for i in range(10**6):
            relay.send(jump(system(f"New {i}", i % 1000, 20, i // 1000)))
            if done.wait(0.001):
                return

    publisher = threading.Thread(target=publish)
    publisher.start()
    try:
        taken = [time.sleep(0.03) or snapshot(store, folder / f"s{i}") for i in range(8)]
    finally:
        done.set()
        publisher.join()
    assert server.stop() == 0

    changes = lines(store.run("changes", "--since", start).out)
    cursors = [start] + [change["cursor"] for change in changes]
    assert cursor_of(taken[0]) != cursor_of(taken[-1])
    for one in taken:
        one.run("verify")
        assert exported(one) == apply(dict(systems), changes[:cursors.index(cursor_of(one))])


def test_a_snapshot_and_the_later_changes_make_any_later_snapshot(store, serve, relay, folder,
                                                                  stars):
    dice = random.Random(20)
    servers = [serve(store, relay=relay)]
    forgotten = []

    def restart():
        servers[-1].process.kill()
        servers[-1].process.wait()
        servers.append(serve(store, relay=relay))

    def forget():
        forgotten.append(stars.pop(dice.randrange(len(stars))))
        store.run("forget", forgotten[-1]["id64"])

    def displace_a_stand_in():
        x = dice.randrange(10**4)
        store.run("import", "-", input=f"name,x,y,z,class\nPlace {x},{x},50,0,K\n".encode())
        servers[-1].hear(relay, jump(system(f"Place {x}", x, 50)))

    steps = [
        forget, restart, displace_a_stand_in,
        lambda: store.run("compact"),
        lambda: servers[-1].hear(relay, *(scan(star, "N") for star in dice.sample(stars, 9))),
        lambda: store.add([system(f"Imported {dice.random()}", dice.randrange(999), 9)]),
        lambda: correct(store, {"id64": dice.choice(stars)["id64"], "class": "DA", "name": "Ours"}),
        lambda: forgotten and store.run("correct", "--undo", forgotten.pop()["id64"])] * 2
    dice.shuffle(steps)
    states = []
    for i, step in enumerate([lambda: None] + steps):
        step()
        taken = snapshot(store, folder / f"s{i}")
        states.append((manifest_of(taken)["cursor"], exported(taken)))

    for i, (since, systems) in enumerate(states):
        changes = servers[-1].get("/v1/changes", since=since)["changes"]
        cursors = [since] + [change["cursor"] for change in changes]
        assert i > 0 or sum("removed" in change for change in changes) == 4
        for cursor, later in states[i:]:
            assert apply(dict(systems), changes[:cursors.index(cursor)]) == later


def test_tcp_offers_snapshots_only_when_told_to(store, serve, stars):
    server = serve(store, "--listen", 0)
    root = server.get("/v1/snapshot/manifest.json")["root"]
    for name in ("manifest.json", root):
        error = server.get("/v1/snapshot/" + name, status=404, tcp=True)["error"]
        assert "--share-snapshots" in error["message"]


def test_only_files_of_the_index_are_offered(store, serve, stars):
    server = serve(store)
    root = server.get("/v1/snapshot/manifest.json")["root"]
    for name in ("../changes.mdb", "..%2fchanges.mdb", "offered", "", f"../index/{root}",
                 "0" * 64 + ".pack"):
        server.get("/v1/snapshot/" + name, status=404)


@pytest.mark.parametrize("which", ["manifest", "root"])
def test_ranges_and_etags(store, serve, stars, which):
    server = serve(store)
    path = "/v1/snapshot/" + server.get("/v1/snapshot/manifest.json").get(which, "manifest.json")
    whole = server.request("GET", path)
    body, etag, size = whole.body, whole.getheader("ETag"), len(whole.body)

    for headers, status, expected, span in [
            ({"Range": "bytes=3-9"}, 206, body[3:10], f"bytes 3-9/{size}"),
            ({"Range": "bytes=5-", "If-Range": etag}, 206, body[5:], f"bytes 5-{size - 1}/{size}"),
            ({"Range": "bytes=-4"}, 206, body[-4:], f"bytes {size - 4}-{size - 1}/{size}"),
            ({"Range": "bytes=0-999999"}, 206, body, f"bytes 0-{size - 1}/{size}"),
            ({"Range": f"bytes={size}-"}, 416, b"", f"bytes */{size}"),
            ({"Range": "bytes=0-1,4-5"}, 200, body, None),
            ({"Range": "bytes=5-", "If-Range": '"other"'}, 200, body, None),
            ({"If-None-Match": etag}, 304, b"", None)]:
        response = server.request("GET", path, headers=headers)
        assert (response.status, response.body, response.getheader("Content-Range")) == (
            status, expected, span), headers
    assert server.request("HEAD", path).getheader("Content-Length") == str(size)


def test_offered_files_stay_for_an_hour_after_their_last_use(store, serve, stars):
    server = serve(store)
    manifest = server.get("/v1/snapshot/manifest.json")
    path = "/v1/snapshot/" + manifest["root"]
    offer = store.path / "offers" / manifest["root"]

    def age(by_s):
        os.utime(offer, (offer.stat().st_mtime - by_s,) * 2)
        store.run("compact")

    store.add([system("Later", -9)])
    assert server.stop() == 0
    server = serve(store)
    assert manifest["root"] not in store.files()
    for _ in range(2):
        age(HOUR_S - 100)
        for file in some(manifest["files"]):
            body = server.request("GET", "/v1/snapshot/" + file["name"]).body
            assert hashlib.sha256(body).hexdigest() == file["sha256"]
    age(HOUR_S + 100)
    assert server.request("GET", path).status == 404
    assert not offer.exists()


def test_an_empty_store_has_a_snapshot_too(store, serve, folder):
    server = serve(store)
    taken = snapshot(store, folder / "out")
    assert json.loads((taken.path / "manifest.json").read_text()) == server.get(
        "/v1/snapshot/manifest.json")
    copy = Store(folder / "copy")
    assert copy.json("restore", taken.path)["systems"] == 0
    assert cursor_of(copy) == cursor_of(store)
