"""Format 1 is a promise: to files that were written then, and to readers of its description."""
import shutil
import subprocess
import sys

import pytest

from harness import ROOT, TWIN_GALAXY, Store
from pipes import apply, cursor_of, exported, fill_with_oddities, lines, manifest_of, snapshot
from stars import system

# Never write these again. A new format gets a folder of its own beside them.
FIXTURES = ROOT / "tests/fixtures/format-1"
SYSTEMS, CHANGES, CORRECTIONS = (lines((FIXTURES / f"{name}.jsonl").read_text())
                                 for name in ("systems", "changes", "corrections"))
for star in SYSTEMS + [change["system"] for change in CHANGES if "system" in change]:
    star.update(disputed=[], one_source=[])
GAP = {"from": "2026-12-26T04:34:34Z", "to": "2026-12-26T04:34:34Z"}
RENAMED = next(star["id64"] for star in SYSTEMS if star["name"] == "Renamed")


def copy_of(kind, folder):
    return Store(shutil.copytree(FIXTURES / kind, folder / kind))


@pytest.fixture(params=["store", "snapshot", "restored"])
def old(request, folder, store):
    if request.param != "restored":
        return copy_of(request.param, folder)
    store.run("restore", FIXTURES / "snapshot")
    return store


def test_it_opens_whole(old):
    assert old.json("verify")["systems"] == len(SYSTEMS)
    assert lines(old.run("export").out) == SYSTEMS
    assert lines(old.run("correct", "--list").out) == CORRECTIONS
    assert cursor_of(old) == CHANGES[-1]["cursor"]
    assert old.json("route", "Sol", "Latecomer", "--range", 70, "--permits", "all")["jumps"] == 2


def test_every_system_is_found_by_name_and_id64(folder, serve):
    server = serve(copy_of("store", folder))
    for star in SYSTEMS:
        assert server.get(f"/v1/systems/{star['id64']}") == star
        assert star in server.get("/v1/systems", name=star["name"])["systems"]


def test_the_store_keeps_its_log_and_notes_and_can_be_written(folder):
    old = copy_of("store", folder)
    status = old.json("status")
    assert status["pending"] == 3 and status["complete_until"] is None
    assert status["feed"]["gaps"][0]["from"].startswith("1970") and GAP in status["feed"]["gaps"]
    for got, then in zip(lines(old.run("changes", "--since", "oldest").out), CHANGES, strict=True):
        assert got.pop("time").startswith("2026-12-26")
        assert got == then | {"sequence": int(then["cursor"][9:]), "source": {"kind": "unknown"},
                              "id64": then.get("removed") or then["system"]["id64"]}
    assert old.json("history", RENAMED)["changes"][-1]["system"]["name"] == "Renamed"

    old.run("correct", "--undo", RENAMED)
    assert old.json("system", RENAMED)["name"] == "Pinned"
    old.add([system("Today", -7)])
    old.run("compact")
    old.run("verify")
    assert old.json("status")["feed"]["gaps"][:2] == status["feed"]["gaps"][:2]
    later = lines(old.run("changes", "--since", status["cursor"]).out)
    assert apply({star["id64"]: star for star in SYSTEMS}, later) == exported(old)


def test_changes_of_format_1_can_be_reverted(folder):
    old = copy_of("store", folder)
    assert old.json("revert", "--since", "oldest")["changes"] == len(CHANGES)
    old.run("system", "Latecomer", status=5)
    old.run("compact")
    old.run("verify")


def read_in_python(taken, **options):
    return subprocess.run([sys.executable, ROOT / "examples/read_snapshot.py", taken.path],
                          capture_output=True, text=True, **options)


def assert_read_alike(taken):
    """Only the program knows the built-in locks, which hold these systems."""
    read, expected = lines(read_in_python(taken, check=True).stdout), lines(taken.run("export").out)
    for star in expected:
        if star["name"] in ("Col 285 Sector AB-C d14-7", "In a locked region"):
            star["permit"] = False
    assert read == expected and len(read) == manifest_of(taken)["counts"]["systems"]


def test_the_python_reader_agrees_with_export(store, folder):
    assert_read_alike(Store(FIXTURES / "snapshot"))
    dump = subprocess.run([TWIN_GALAXY, "--thin", "0.2", "--box", "-1500,-900,-99,99,9000,9900"],
                          stdout=subprocess.PIPE, check=True).stdout
    assert store.json("import", "-", input=dump)["added"] > 1000
    assert_read_alike(snapshot(store, folder / "twin"))


def test_the_python_reader_knows_doubts(store, serve, relay, folder):
    fill_with_oddities(store, serve, relay)
    assert_read_alike(snapshot(store, folder / "odd"))


def test_the_python_reader_refuses_damage(folder):
    taken = copy_of("snapshot", folder)
    root = taken.path / manifest_of(taken)["root"]
    root.chmod(0o644)
    root.write_bytes(root.read_bytes()[:-1] + b"\xff")
    done = read_in_python(taken)
    assert done.returncode == 1 and "damaged" in done.stderr and done.stdout == ""
