"""A host of dumps on loopback, for the benchmarks of seeding and staying complete."""

import email.utils
import http.server
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Offer:
    """How one request for a file is answered."""

    made_s: int
    file: Callable[[], Path]
    status: int = 200
    sent_share: float = 1  # The connection is cut after that much of the rest,
    stall: threading.Event | None = None  # and first waits for this.


class DumpHost(http.server.ThreadingHTTPServer):
    def __init__(self, offer: Callable[[str, str], Offer | None]) -> None:
        """`offer` is given the method and the file's name, without .json.gz."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.offer = offer
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: Counter[str] = Counter()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(http.server.BaseHTTPRequestHandler):
    server: DumpHost

    def log_message(self, *_: object) -> None:
        pass

    def do_GET(self) -> None:
        name = self.path[1:].removesuffix(".json.gz")
        offer = self.server.offer(self.command, name)
        try:
            if offer is None or offer.status != 200:
                self.send_error(offer.status if offer else 404)
            else:
                self.send(name, offer)
        except OSError:
            pass  # The client was killed.

    do_HEAD = do_GET

    def send(self, name: str, offer: Offer) -> None:
        made = email.utils.formatdate(offer.made_s, usegmt=True)
        if self.headers["If-Modified-Since"] == made:
            self.send_response(304)
            self.end_headers()
            return
        path = offer.file()
        size = path.stat().st_size
        resumes = self.headers["If-Range"] == made
        start = min(int(self.headers["Range"][len("bytes="):-1]), size) if resumes else 0

        self.send_response(206 if resumes else 200)
        self.send_header("Last-Modified", made)
        self.send_header("Content-Length", str(size - start))
        if resumes:
            self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
        self.end_headers()
        count = int((size - start) * offer.sent_share)
        if self.command == "GET" and count > 0:
            with open(path, "rb") as file:
                self.server.sent[name] += self.connection.sendfile(file, start, count)
            if offer.stall:
                offer.stall.wait(40)
