"""Restoring from a folder, a static host and a server."""
import http.server
import json
import threading

import pytest

from harness import Store
from pipes import cursor_of, exported, lines, manifest_of, snapshot
from stars import system


@pytest.fixture
def taken(store, folder):
    store.add([system(f"Star {i}", i * 5, star="G") for i in range(2000)])
    return snapshot(store, folder / "snapshot", "--copy")


@pytest.fixture
def copy(folder):
    return Store(folder / "copy")


class Files(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if self.path.startswith("/moved/"):
            return self.answer(302, b"", Location=self.path.replace("/moved/", "/snapshot/"))
        file = host.folder / self.path.lstrip("/")
        if not file.is_file():
            return self.answer(404, b"<h1>No</h1>")

        body, asked = file.read_bytes(), self.headers.get("Range")
        start = int(asked[len("bytes="):-1]) if asked and host.knows_ranges else 0
        headers = {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"} if start else {}
        self.answer(206 if start else 200, body[start:], file.suffix != ".json", **headers)

    def answer(self, status, body, counts=False, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if counts:
            body = body[:self.server.budget]
            self.server.budget -= len(body)
            self.server.sent += len(body)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(name="host")
def static_host(folder):
    """A static host of the test's folder, whose connections break once its budget is sent."""
    host = http.server.HTTPServer(("127.0.0.1", 0), Files)
    host.folder, host.knows_ranges, host.budget, host.sent = folder, True, 10**9, 0
    host.url = f"http://127.0.0.1:{host.server_port}"
    threading.Thread(target=host.serve_forever, args=(0.01,)).start()
    yield host
    host.shutdown()
    host.server_close()


def largest(path):
    file = max(path.iterdir(), key=lambda file: file.stat().st_size)
    file.chmod(0o644)
    return file


def test_a_restored_store_equals_the_snapshot_and_shares_no_file(store, taken, copy):
    copy.run("restore", taken.path)
    assert copy.json("status") == taken.json("status")
    assert copy.files() == store.files()
    assert all(file.stat().st_nlink == 1 for file in taken.path.iterdir())
    copy.run("verify")


def test_the_manifest_stands_for_its_folder(taken, copy):
    for source in taken.path / "manifest.json", "manifest.json":
        assert copy.json("restore", source, cwd=taken.path)["cursor"] == cursor_of(taken)


def test_every_form_of_url_is_taken(store, serve, folder, taken, host):
    server = serve(store, "--listen", 0, "--share-snapshots")
    for i, url in enumerate([
            server.url, server.url + "/", server.url + "/v1/snapshot",
            server.url + "/v1/snapshot/manifest.json", host.url + "/snapshot/",
            host.url + "/snapshot/manifest.json", host.url + "/moved"]):
        copy = Store(folder / f"copy{i}")
        assert copy.json("restore", url)["cursor"] == cursor_of(store)
        assert copy.files() == store.files()

    host.folder = taken.path
    assert Store(folder / "top").json("restore", host.url)["systems"] == 2000


def test_a_source_with_no_snapshot_is_explained_and_makes_no_folder(store, serve, taken, host,
                                                                    copy):
    private = serve(store, "--listen", 0).url
    for source, cause in ((private, "--share-snapshots"), (store.path, "not a snapshot"),
                          (private + "/v1/snapshot", "--share-snapshots"),
                          (host.url + "/elsewhere", "404")):
        assert cause in copy.run("restore", source, status=1).err
    copy.run("restore", f"file://{taken.path}", status=2)
    assert not copy.path.exists()


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_broken_download_resumes(store, taken, host, copy, knows_ranges):
    total = manifest_of(taken)["bytes"]
    host.knows_ranges, host.budget = knows_ranges, total // 2
    copy.run("restore", host.url + "/snapshot", status=1)
    assert "no store" in copy.run("status", status=1).err

    host.budget = 10**9
    assert copy.json("restore", host.url + "/snapshot")["fetched_bytes"] == total - total // 2
    assert not knows_ranges or host.sent == total
    assert copy.files() == store.files()
    assert not (copy.path / "incoming").exists()


def test_a_spoiled_partial_file_is_fetched_again(store, taken, host, copy):
    (copy.path / "incoming").mkdir(parents=True)
    (copy.path / "incoming" / largest(taken.path).name).write_bytes(b"rubbish")
    copy.run("restore", host.url + "/snapshot")
    assert copy.files() == store.files()


def test_only_missing_and_damaged_files_are_fetched(store, folder, taken, host, copy):
    copy.run("restore", taken.path)
    assert copy.json("restore", host.url + "/snapshot")["fetched_files"] == host.sent == 0

    pack = largest(copy.path / "index")
    pack.write_bytes(pack.read_bytes()[:-1] + b"!")
    assert copy.json("restore", host.url + "/snapshot")["fetched_files"] == 1
    assert host.sent == pack.stat().st_size

    store.add([system("Later", -9)])
    later, host.sent = snapshot(store, folder / "later"), 0
    lacked = sum(len(data) for name, data in store.files().items() if name not in copy.files())
    copy.run("restore", host.url + "/later")
    assert host.sent == lacked < manifest_of(later)["bytes"]
    assert copy.files() == store.files()


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.parametrize("damage", [lambda data: b"!" + data[1:], lambda data: data[:-1],
                                    lambda data: data + b"!"])
def test_a_damaged_snapshot_leaves_the_store_as_it_was(taken, host, copy, damage, remote):
    copy.add([system("Mine", 1)])
    before = copy.json("status"), copy.files()
    pack = largest(taken.path)
    pack.write_bytes(damage(pack.read_bytes()))

    source = host.url + "/snapshot" if remote else taken.path
    assert pack.name in copy.run("restore", source, "--force", status=1).err
    assert (copy.json("status"), copy.files()) == before


def test_no_path_in_a_manifest_is_trusted(folder, taken, copy):
    file = largest(taken.path).with_name("manifest.json")
    file.chmod(0o644)
    sound = manifest_of(taken)
    name = sound["files"][1]["name"]
    for path in ("../escaped", str(folder / "escaped"), f"../{name}", f"{name}/..", "changes.mdb"):
        sound["files"][1]["name"] = path
        file.write_text(json.dumps(sound))
        assert "not named by its sha256" in copy.run("restore", taken.path, status=1).err
    assert sorted(path.name for path in folder.iterdir()) == ["data", "snapshot"]


def test_a_newer_format_is_refused(taken, host, copy):
    file = taken.path / "manifest.json"
    file.chmod(0o644)
    file.write_text('{"format": 3, "all else": "may change"}')
    for done in (copy.run("restore", taken.path, status=1), taken.run("status", status=1),
                 copy.run("restore", host.url + "/snapshot", status=1)):
        assert "newer format 3" in done.err and "upgrade" in done.err


def test_local_changes_are_discarded_only_by_force(store, taken):
    store.run("restore", taken.path)
    store.add([system("Mine", -9)])
    assert "--force" in store.run("restore", taken.path, status=1).err
    store.run("system", "Mine")
    store.run("restore", taken.path, "--force")
    assert exported(store) == exported(taken)


def test_a_damaged_log_is_replaced_by_force(store, taken):
    (store.path / "changes.mdb").write_bytes(b"rubbish!" * 4096)
    assert "--force" in store.run("restore", taken.path, status=1).err
    store.run("restore", taken.path, "--force")
    assert store.json("verify")["systems"] == 2000


def test_a_running_server_is_not_restored_under(store, serve, taken):
    serve(store)
    assert "running" in store.run("restore", taken.path, "--force", status=1).err


def test_no_cursor_means_two_things_after_a_restore(store, taken):
    base = cursor_of(store)
    lost = store.add([system("Lost", -9)])["cursor"]
    store.run("restore", taken.path, "--force")
    assert store.run("changes", "--since", base).out == ""
    store.run("changes", "--since", lost, status=4)

    now = store.add([system("Instead", -9), system("And more", -19)])["cursor"]
    assert now.split("-")[0] != base.split("-")[0]
    for cursor in (base, lost):
        store.run("changes", "--since", cursor, status=4)
    assert len(lines(store.run("changes", "--since", "oldest").out)) == 2
