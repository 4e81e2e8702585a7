"""A host of dumps on loopback, laid out like Spansh's, that can be made to misbehave."""
import email.utils
import gzip
import http.server
import json
import threading
import time
from dataclasses import dataclass

HOUR_S, DAY_S = 3600, 86400
NAMES = ("systems", "systems_6months", "systems_1month", "systems_2weeks", "systems_1week",
         "systems_1day", "galaxy", "galaxy_1month", "galaxy_7days", "galaxy_1day")


def stamp(at_s):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at_s))


def next_second():
    """A time that is after all that has happened, though stamps have whole seconds."""
    time.sleep(1 - time.time() % 1)
    return stamp(time.time())


def packed(systems):
    return gzip.compress(("[\n" + ",\n".join(map(json.dumps, systems)) + "\n]\n").encode(), 1)


@dataclass
class File:
    body: bytes
    made_s: int
    status: int = 200
    cut_at: int = None  # The connection closes at this offset,
    hold_at: int = None  # or waits there until this is None again.
    knows_ranges: bool = True
    retry_after_s: int = None


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def head(self, status, file=None, size=0, **more):
        self.send_response(status)
        if file and file.made_s:
            self.send_header("Last-Modified", email.utils.formatdate(file.made_s, usegmt=True))
        for name, value in {"Content_Length": size, **more}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def do_GET(self):
        name = self.path.removeprefix("/dumps/").removesuffix(".json.gz")
        file = self.server.files.get(name)
        self.server.requests.append((self.command, name, self.headers))
        if not file or file.status != 200:
            return self.head(file.status if file else 404, Retry_After=file and file.retry_after_s)
        made = email.utils.formatdate(file.made_s, usegmt=True)
        if self.headers["If-Modified-Since"] == made:
            return self.head(304, file, None)

        start, size = 0, len(file.body)
        if file.knows_ranges and self.headers["Range"] and self.headers["If-Range"] == made:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            self.head(206, file, size - start, Content_Range=f"bytes {start}-{size - 1}/{size}")
        else:
            self.head(200, file, size)
        if self.command == "GET":
            self.send(name, file, start)

    do_HEAD = do_GET

    def send(self, name, file, start):
        def write(end):
            self.server.sent[name] = self.server.sent.get(name, 0) + len(file.body[start:end])
            self.wfile.write(file.body[start:end])

        try:
            if file.hold_at is not None and file.hold_at > start:
                write(file.hold_at)
                start = file.hold_at
            while file.hold_at is not None and not self.server.closing:
                time.sleep(0.01)
            write(file.cut_at)
        except OSError:
            pass


class DumpHost(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/dumps"
        self.files, self.requests, self.sent, self.closing = {}, [], {}, False
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def publish(self, name, systems, age_s=0, **faults):
        body = systems if isinstance(systems, bytes) else packed(systems)
        self.files[name] = File(body, int(time.time() - age_s), **faults)
        return self.files[name]

    def downloads(self):
        return [name for method, name, _ in self.requests if method == "GET"]

    def close(self):
        self.closing = True
        self.shutdown()
        self.server_close()
