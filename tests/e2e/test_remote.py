"""--server URL: the same answers as from the store, and clear words when there are none."""
import http.server
import os
import re
import socket
import threading

import pytest

from harness import jetcone
from lanes import IDS, ODD_NAME, lanes_server  # noqa: F401

COMMANDS = [("system", "Line 0"), ("near", "Line 0"), ("status",), ("changes", "--since", "now"),
            ("route", "Line 0", "Line 1", "--range", 40), ("export",)]


def timeless(done):
    return re.sub(r'"plan_ms":[\d.]+|[\d.]+ ms', "", done.out), done.err


@pytest.mark.parametrize("status, command", [
    *((0, command) for command in COMMANDS),
    (0, ("system", IDS["Far Serial*"])), (0, ("system", ODD_NAME)), (0, ("near", ODD_NAME)),
    (0, ("near", "-5,2000.5,0", "--class", "K,N", "--scoopable", "--radius", 90, "--limit", 2)),
    (0, ("route", "0,4000,0", IDS["Jet 6"], "--ship", "asp", "--via", "Jet 1")),
    *((5, ("system", name)) for name in ("Twin", "Lime 0", "a/b?c=%41#", "..", 12345)),
    (2, ("system", "")), (2, ("near", "Line 0", "--radius", -1)), (5, ("near", "Twin")),
    (3, ("route", "Gap 0", "Gap 2", "--range", 40)), (5, ("route", "Twin", "Gap 2", "--range", 9)),
    (0, ("export", "--format", "csv", "--spreadsheet", "--class", "K,N")),
    (0, ("export", "--format", "spansh", "--box", "-1,99,0,5000,0,0")),
    (0, ("export", "--class", "O")), (2, ("export", "--format", "xml")),
    (4, ("changes", "--since", "00000000-1")), (2, ("changes", "--since", "soon")),
])
def test_a_server_answers_as_its_store_does(server, folder, status, command):
    for flags in (), ("--json",):
        remote = jetcone(*command, *flags, "--server", server.url, status=status,
                         env={**os.environ, "JETCONE_DATA": folder / "unused"})
        assert timeless(remote) == timeless(server.store.run(*command, *flags, status=status))
    assert not (folder / "unused").exists()


def test_the_url_may_lack_its_scheme_or_end_in_a_slash(server):
    for url in server.url + "/", server.url.removeprefix("http://"):
        assert "Line 0" in jetcone("system", IDS["Line 0"], "--server", url).out


@pytest.mark.parametrize("command", COMMANDS)
def test_an_absent_server_is_named_without_its_password(command):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = "%s:%d" % silent.getsockname()
        done = jetcone(*command, "--server", f"http://me:secret@{address}", status=1)
    assert address in done.err and "secret" not in done.err and done.out == ""


@pytest.fixture
def stranger():
    """A web server that is not jetcone. A path begins with its status and its body."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            _, status, kind, *_ = self.path.split("/")
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(int(status))
            self.end_headers()
            self.wfile.write({"page": b"<h1>Welcome</h1>", "json": b'{"hello": 1}'}[kind])

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,)).start()
        yield "http://%s:%d" % host.server_address
        host.shutdown()


@pytest.mark.parametrize("path, status", [("200/page", 1), ("200/json", 1), ("404/page", 1),
                                          ("502/page", 1), ("429/page", 6)])
def test_another_kind_of_server_is_not_believed(stranger, path, status):
    for command in COMMANDS:
        done = jetcone(*command, "--server", f"{stranger}/{path}", status=status)
        assert "as jetcone does" in done.err and done.out == ""
