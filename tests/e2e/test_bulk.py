"""Much in one call: exports from a server, many look-ups, and compression."""
import gzip
import http.client
import socket
import subprocess

import pytest

from harness import JETCONE, TWIN_GALAXY, jetcone, wait_for
from lanes import IDS, ODD_NAME, lanes_server  # noqa: F401
from pipes import cursor_of
from stars import system

EXPORTS_MAX, MANY_MAX = 4, 10000
GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture
def crowded(store, serve):
    """A server whose export is more than a socket's buffers hold."""
    dump = subprocess.run([TWIN_GALAXY, "--thin", "0.2", "--box", "-700,700,-100,100,-700,700"],
                          stdout=subprocess.PIPE, check=True).stdout
    assert store.json("import", "-", input=dump)["added"] > 100000
    return serve(store, "--listen", 0)


def begin_export(server, **headers):
    connection = server.connect()
    connection.request("GET", "/v1/export", headers=headers)
    return connection.getresponse()


def test_an_export_is_of_one_cursor_and_few_run_at_once(crowded, store, folder):
    whole, cursor = store.run("export").stdout, cursor_of(store)
    done = jetcone("export", "--server", crowded.url, "--cursor-file", folder / "cursor")
    assert done.stdout == whole and (folder / "cursor").read_text() == cursor + "\n"

    downloads = [begin_export(crowded) for _ in range(EXPORTS_MAX)]
    assert "exports are running" in jetcone("export", "--server", crowded.url, status=6).err
    store.add([system("Later", 699, 99, 699)])
    store.run("compact")
    assert downloads[0].getheader("Jetcone-Cursor") == cursor and downloads[0].read() == whole
    for download in downloads:
        download.close()
    wait_for(lambda: crowded.request("HEAD", "/v1/export").status == 200, "a free place")


def test_an_export_that_breaks_off_cannot_pass_for_whole(crowded):
    with socket.create_connection(crowded.url.removeprefix("http://").split(":")) as old:
        old.sendall(b"GET /v1/export HTTP/1.0\r\n\r\n")
        assert old.recv(12).endswith(b"400")

    download = begin_export(crowded, Connection="close")
    assert crowded.stop() == 0
    with pytest.raises(http.client.IncompleteRead):
        download.read()


def test_the_command_records_no_cursor_for_such_an_export(folder):
    with socket.create_server(("127.0.0.1", 0)) as host, subprocess.Popen(
            [JETCONE, "export", "--server", "http://%s:%d" % host.getsockname(), "--cursor-file",
             folder / "cursor"], stdout=subprocess.PIPE) as command:
        with host.accept()[0] as connection:
            assert b"Accept-Encoding: gzip" in connection.recv(9999)
            connection.sendall(b"HTTP/1.1 200 OK\r\nJetcone-Cursor: 7f3a9c21-1\r\n"
                               b"Transfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n")
        assert command.stdout.read() == b"{}\n"
    assert command.returncode == 1 and not (folder / "cursor").exists()


def test_many_systems_come_in_the_order_asked(server):
    asked = ["jet 1", "Nor", IDS["Far Serial*"], "Twin", str(IDS["Line 0"]), ODD_NAME, 7, "Jet 1"]
    reply = server.post("/v1/systems", {"systems": asked}, tcp=True)
    assert [found and found["name"] for found in reply["systems"]] == [
        "Jet 1", None, "Far Serial*", None, "Line 0", ODD_NAME, None, "Jet 1"]
    assert reply["systems"][0] == server.get("/v1/systems/Jet%201")
    assert reply["unresolved"] == [{"index": 1, "code": "unknown_system"},
                                   {"index": 3, "code": "ambiguous_system"},
                                   {"index": 6, "code": "unknown_system"}]
    assert reply["cursor"] == cursor_of(server.store)
    for count in 0, MANY_MAX:
        assert len(server.post("/v1/systems", {"systems": ["Jet 1"] * count})["systems"]) == count


@pytest.mark.parametrize("body, cause", [
    ({}, "systems"), ([], "object"), ({"systems": "Sol"}, "a list"),
    ({"systems": [], "names": []}, "names"), ({"systems": [1] * (MANY_MAX + 1)}, "at most 10000"),
    *(({"systems": ["Jet 1", bad]}, "systems[1]") for bad in ("", -1, 1.5, None, {"x": 0}))])
def test_a_bad_list_is_refused(server, body, cause):
    assert cause in server.post("/v1/systems", body, status=400)["error"]["message"]


@pytest.mark.parametrize("path", ["/v1/near?system=Line+0&limit=99", "/v1/export"])
def test_a_large_reply_is_compressed_for_a_client_that_asks(server, path):
    plain = server.request("GET", path)
    for codings, is_packed in (("gzip", True), ("br, GZIP;q=0.5", True), ("gzip;q=0, br", False),
                               ("deflate", False), ("gzip, br;q=0", True)):
        reply = server.request("GET", path, headers={"Accept-Encoding": codings})
        assert reply.getheader("Vary") == "Accept-Encoding"
        assert reply.getheader("Content-Encoding") == ("gzip" if is_packed else None)
        assert (gzip.decompress(reply.body) if is_packed else reply.body) == plain.body
        assert not is_packed or len(reply.body) < len(plain.body) / 3


def test_small_replies_and_snapshots_are_not(server):
    files = server.get("/v1/snapshot/manifest.json")["files"]
    for path in "/healthz", *(f"/v1/snapshot/{file['name']}" for file in files):
        assert server.request("GET", path, headers=GZIP).getheader("Content-Encoding") is None
