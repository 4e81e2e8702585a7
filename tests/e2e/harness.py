"""Drives the real binary: commands, servers, and a relay on loopback."""
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
import urllib.parse
import zlib
from pathlib import Path

import zmq

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JETCONE_BUILD", ROOT / "build"))
JETCONE = BUILD / "jetcone"
TWIN_GALAXY = BUILD / "bench" / "twin-galaxy"
PROMTOOL = shutil.which("promtool") or ROOT / "build" / "tools" / "promtool"
NGINX = shutil.which("nginx") or ROOT / "build" / "tools" / "nginx"
PATIENCE_S = 60


def wait_for(condition, what="the condition", every_s=0.005):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(every_s)
    return result


def some(items):
    """As a list, which must not be empty: a check of each of none would pass."""
    items = list(items)
    assert items, "there is nothing to check"
    return items


def jetcone(*args, status=0, **options):
    """Runs a command and checks its exit status, unless that is None."""
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run([JETCONE, *map(str, args)], stderr=subprocess.PIPE, timeout=300,
                          **options)
    done.out = (done.stdout or b"").decode()
    done.err = done.stderr.decode()
    assert status in (None, done.returncode), (done.returncode, done.err)
    return done


class Store:
    """A data folder, which need not exist yet."""

    def __init__(self, path):
        self.path = path

    def run(self, command, *args, **options):
        return jetcone(command, *args, "--data", self.path, **options)

    def json(self, command, *args, **options):
        return json.loads(self.run(command, *args, "--json", **options).out)

    def add(self, systems, *flags):
        """Imports the records that stars.system() makes."""
        lines = ",\n".join(map(json.dumps, systems))
        return self.json("import", "-", *flags, input=f"[\n{lines}\n]\n".encode())

    def files(self):
        """The contents of the index, by name."""
        return {path.name: path.read_bytes() for path in (self.path / "index").iterdir()}


class UnixConnection(http.client.HTTPConnection):
    def __init__(self, path):
        super().__init__("localhost", timeout=PATIENCE_S)
        self.path = path

    def connect(self):
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(self.timeout)
        try:
            self.sock.connect(str(self.path))
        except OSError:
            self.close()
            raise


class Server:
    """A running `jetcone serve`. Give it "--listen", 0 for TCP on a free port."""

    def __init__(self, store, log, *flags, **options):
        flags = list(map(str, flags))
        self.store = store
        self.log = log
        self.socket = Path(flags[flags.index("--socket") + 1] if "--socket" in flags
                           else store.path / "jetcone.sock")
        with open(log, "wb") as output:
            self.process = subprocess.Popen([JETCONE, "serve", "--data", store.path, *flags],
                                            stderr=output, **options)

    def wait_until_up(self):
        def is_up():
            assert self.process.poll() is None, self.log.read_text()
            try:
                return self.request("GET", "/healthz").status == 200
            except OSError:
                return False
        wait_for(is_up, "the server")

    @property
    def url(self):
        return re.search(r"listening on (http://\S+)", self.log.read_text())[1]

    def connect(self, tcp=False):
        if tcp:
            return http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE_S)
        return UnixConnection(self.socket)

    def request(self, method, path, body=None, headers=None, tcp=False):
        """Returns the response, with its bytes as `body`."""
        connection = self.connect(tcp)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def ask(self, method, path, body, status, tcp):
        response = self.request(method, path, body, tcp=tcp)
        assert status in (None, response.status), (response.status, response.body)
        return json.loads(response.body)

    def get(self, path, status=200, tcp=False, **params):
        query = "?" + urllib.parse.urlencode(params) if params else ""
        return self.ask("GET", path + query, None, status, tcp)

    def post(self, path, body=None, status=200, tcp=False):
        return self.ask("POST", path, None if body is None else json.dumps(body), status, tcp)

    def feed(self):
        return self.get("/v1/status")["feed"]

    def metrics(self):
        lines = self.request("GET", "/metrics").body.decode().splitlines()
        return {name: float(value) for name, value in
                (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}

    def hear(self, relay, *messages):
        """Publishes, and waits until the server has dealt with every message."""
        expected = self.feed()["received"] + len(messages)
        for message in messages:
            relay.send(message)
        wait_for(lambda: self.feed()["received"] >= expected, "the messages")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)


class Relay:
    """An EDDN relay of our own, on loopback."""

    # If a failed test's open relay were collected as garbage, its context would wait for ever.
    made = []

    def __init__(self, endpoint="tcp://127.0.0.1:*"):
        self.made.append(self)
        self.context = zmq.Context()
        self.socket = self.context.socket(zmq.XPUB)
        self.socket.setsockopt(zmq.XPUB_VERBOSE, 1)
        self.socket.setsockopt(zmq.SNDHWM, 0)
        self.socket.setsockopt(zmq.RCVTIMEO, PATIENCE_S * 1000)
        self.socket.setsockopt(zmq.IPV6, "[" in endpoint)
        self.socket.bind(endpoint)
        self.endpoint = self.socket.last_endpoint.decode()

    def await_subscriber(self):
        while self.socket.recv() != b"\x01":
            pass

    def send(self, message):
        """Bytes go out as they are, and anything else as zlib-wrapped JSON."""
        if not isinstance(message, bytes):
            message = zlib.compress(json.dumps(message).encode())
        self.socket.send(message)

    def close(self):
        self.context.destroy(linger=0)
