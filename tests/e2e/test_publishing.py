"""Taking a snapshot again and again into one folder, while others read it."""
import fcntl
import os

import pytest

from harness import Store
from pipes import cursor_of, exported, manifest_of, snapshot
from stars import system
from test_restore import Files, static_host  # noqa: F401


@pytest.fixture
def publish(store, folder):
    """Changes the store, and takes its snapshot. Returns the names of that one's files."""
    store.add([system(f"Star {i}", i * 5, star="G") for i in range(2000)])

    def again(*flags, changes=True):
        if changes:
            store.add([system(f"Later {cursor_of(store)}", 9)])
        taken = snapshot(store, folder / "out", *flags)
        return {file["name"] for file in manifest_of(taken)["files"]}
    return again


@pytest.mark.parametrize("flags", [(), ("--copy",)])
def test_the_files_of_the_last_snapshot_stay_and_older_ones_go(store, folder, publish, flags):
    out = Store(folder / "out")

    def others(*snapshots):
        """What the folder holds besides all of those."""
        files = set(os.listdir(out.path))
        assert set().union(*snapshots) <= files and out.json("verify")["cursor"] == cursor_of(store)
        return files.difference(*snapshots)

    first = publish(*flags)
    (out.path / "index.html").write_text("the host's own")
    (out.path / ".partial").mkdir()
    (out.path / ".partial" / "manifest.json").write_text("left by one that was killed")
    second = publish(*flags)
    assert others(first, second) == {"index.html", "manifest.json", "manifest.1.json"}
    assert publish(*flags, changes=False) == second and others(first, second)

    third = publish(*flags)
    assert others(second, third) == {"index.html", "manifest.json", "manifest.1.json"}
    assert first - second - third
    fourth = publish(*flags, "--keep", 2)
    assert len(others(second, third, fourth)) == 4
    assert others(publish(*flags, "--keep", 0)) == {"index.html", "manifest.json"}
    assert exported(out) == exported(store)


def test_a_copy_leaves_sound_files_alone_and_replaces_shared_or_damaged_ones(folder, publish):
    def facts(names):
        return {name: (folder / "out" / name).stat() for name in names}

    names = publish(changes=False)
    assert {file.st_nlink for file in facts(names).values()} == {2}
    before = facts(publish("--copy", changes=False))
    assert {file.st_nlink for file in before.values()} == {1}

    damaged = folder / "out" / min(names)
    damaged.chmod(0o644)
    damaged.write_bytes(damaged.read_bytes()[:-1] + b"!")
    after = facts(publish("--copy", changes=False))
    assert {name for name in names if after[name].st_ino != before[name].st_ino} == {damaged.name}
    Store(folder / "out").run("verify")


def test_a_much_smaller_galaxy_or_a_second_writer_is_refused(folder, publish):
    publish()
    out, small = Store(folder / "out"), Store(folder / "small")
    small.add([system("Alone", 0)])
    before = sorted(os.listdir(out.path)), manifest_of(out)
    assert "give --force" in small.run("snapshot", out.path, status=1).err

    lock = os.open(out.path, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    assert "another snapshot" in small.run("snapshot", out.path, "--force", status=6).err
    os.close(lock)
    assert (sorted(os.listdir(out.path)), manifest_of(out)) == before
    assert len(exported(snapshot(small, out.path, "--force"))) == 1


@pytest.mark.parametrize("publications", [1, 3])
def test_a_download_survives_publications(store, folder, publish, host, publications):
    publish()
    cursors = [cursor_of(store)]

    class Overtaken(Files):
        def do_GET(self):
            while not self.path.endswith(".json") and len(cursors) <= publications:
                publish()
                cursors.append(cursor_of(store))
            super().do_GET()

    host.RequestHandlerClass = Overtaken
    copy = Store(folder / "copy")
    restored = copy.json("restore", host.url + "/out")
    assert restored["cursor"] == cursors[0 if publications == 1 else -1]
    copy.run("verify")
