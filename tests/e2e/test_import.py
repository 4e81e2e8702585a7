"""An import beside a running server, on a terminal, and when it is stopped."""
import contextlib
import json
import os
import pty
import resource
import signal
import subprocess
import time

import pytest

from harness import JETCONE, TWIN_GALAXY, wait_for
from stars import jump, scan, system

HOME = system("Home", 3000, 3000, star="K")


@pytest.fixture(scope="module")
def dump():
    """Some 6 MB, so a pipe cannot take it in before the reader is under way."""
    return subprocess.check_output([TWIN_GALAXY, "--box", "-120,120,-120,120,-120,120"])


def start_import(store, **options):
    return subprocess.Popen([JETCONE, "import", "-", "--data", store.path], stdin=subprocess.PIPE,
                            stdout=subprocess.DEVNULL, **options)


def listing(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*"))


def test_an_import_merges_with_what_the_feed_reports_meanwhile(store, serve, relay):
    store.add([HOME])
    server = serve(store, "--compact-every", "20ms", relay=relay)
    shared = system("Shared", 3020, 3000, star="M", companions=[("K", 900)])
    server.hear(relay, scan(shared, "N"))
    for number in range(300):
        relay.send(jump(system(f"Heard {number}", number)))
    counts = store.add([HOME, shared] + [system(f"Read {n}", n, 50) for n in range(300)])

    assert (counts["added"], counts["changed"], counts["unchanged"]) == (300, 1, 1)
    merged = server.get(f"/v1/systems/{shared['id64']}")
    assert (merged["class"], merged["companion_ls"]) == ("N", 900)
    wait_for(lambda: server.get("/v1/status")["systems"] == 602, "both sources' systems")
    store.run("verify")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("exists", [False, True])
def test_an_interrupted_import_changes_nothing_and_leaves_nothing(store, folder, dump, exists, how):
    if exists:
        store.add([HOME])
    before = listing(folder)
    with start_import(store) as process:
        process.stdin.write(dump[:-100])
        process.stdin.flush()
        process.send_signal(how)
        assert process.wait(timeout=60) == -how
    assert listing(folder) == before
    assert not exists or store.json("status")["systems"] == 1


@pytest.mark.parametrize("room", [2**16, 2**18])
def test_a_full_disk_fails_the_import_and_leaves_nothing(store, folder, dump, room):
    store.add([HOME])
    before = listing(folder), store.json("status")
    done = store.run("import", "-", "--json", input=dump, status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert '"disk_full"' in done.out
    assert (listing(folder), store.json("status")) == before


def test_only_a_terminal_is_shown_progress(store, dump):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    shown = b""
    with start_import(store, stderr=theirs) as process:
        for start in range(0, len(dump), 2**20):
            process.stdin.write(dump[start:start + 2**20])
            time.sleep(0 if b"MB/s" in shown else 0.1)
            with contextlib.suppress(BlockingIOError):
                shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0 and b"MB/s" in shown
    assert "\r" not in store.run("import", "-", input=dump).err


def test_one_of_anything_is_in_the_singular(store, folder):
    record = json.dumps(system("Lone", 0, star="N")).encode()
    said = "".join(done.out for done in (
        store.run("import", "-", input=record), store.run("status"), store.run("verify"),
        store.run("snapshot", folder / "taken"), store.run("restore", folder / "taken")))
    assert all(words in said for words in ("1 record", "holds 1 system.", "1 neutron star,"))
    assert said.count(" 1 system") == 4 and "1 systems" not in said and "1 records" not in said
