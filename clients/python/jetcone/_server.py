"""A server, over HTTP."""

from __future__ import annotations

import base64
import contextlib
import gzip
import http.client
import itertools
import json
import urllib.error
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import Message
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from ._errors import Error, Unreachable, refusal
from ._library import VERSION, text
from ._source import Batches, Box, Buckets, Selection, listed, to_json

if TYPE_CHECKING:
    import pyarrow

REPLY_MAX_BYTES = 256 << 20
FARTHEST_LY = 1e6
PROXY_WITHOUT_SERVER = (502, 503, 504)

Read = Callable[[int], bytes]


class Server:
    def __init__(self, url: str, timeout_s: float) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
            raise Error("bad_request", "give a URL such as http://localhost:8080")
        login, _, host = parts.netloc.rpartition("@")
        self._url = f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
        self._timeout_s = timeout_s
        self._headers = {"User-Agent": f"jetcone-python/{VERSION}", "Accept-Encoding": "gzip",
                         "Content-Type": "application/json"}
        if login:
            secret = base64.b64encode(unquote(login).encode()).decode()
            self._headers["Authorization"] = f"Basic {secret}"

    def __str__(self) -> str:
        return self._url

    def get(self, path: str, **params: str) -> Any:
        with self.request(path, params, None) as (_, read):
            return self._parse(read)

    def post(self, path: str, body: dict[str, Any]) -> Any:
        with self.request(path, {}, body) as (_, read):
            return self._parse(read)

    def reader(self) -> Download:
        return Download(self)

    @contextlib.contextmanager
    def request(self, path: str, params: dict[str, str],
                body: object) -> Iterator[tuple[Message, Read]]:
        """Gives the reply's headers, and a function that reads its body."""
        url = self._url + quote(text(path)) + (f"?{urlencode(params)}" if params else "")
        request = urllib.request.Request(url, None if body is None else to_json(body))
        for name, value in self._headers.items():
            request.add_unredirected_header(name, value)  # The password is for this host alone.
        with self._reaching():
            try:
                response = urllib.request.urlopen(request, timeout=self._timeout_s)
            except urllib.error.HTTPError as refused:
                response = refused
        with response:
            gzipped = response.headers["Content-Encoding"] == "gzip"
            content = gzip.GzipFile(fileobj=response) if gzipped else response

            def read(size: int) -> bytes:
                with self._reaching():
                    if not (part := content.read(size)) and response.length:
                        raise http.client.IncompleteRead(part, response.length)
                return bytes(part)

            if response.status != 200:
                raise self._refusal(response.status, read)
            yield response.headers, read

    @contextlib.contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, http.client.HTTPException, zlib.error) as cause:
            reason = getattr(cause, "reason", cause)
            raise Unreachable("io_error", f"no whole answer from {self}: {reason}") from cause

    def _parse(self, read: Read) -> Any:
        body = b""
        while part := read(1 << 20):
            body += part
            if len(body) > REPLY_MAX_BYTES:
                raise Error("too_large", f"{self} sent over {REPLY_MAX_BYTES >> 20} MB")
        try:
            return json.loads(body)
        except ValueError:
            raise Unreachable("io_error", f"{self} did not answer as jetcone does") from None

    def _refusal(self, status: int, read: Read) -> Error:
        try:
            return refusal(self._parse(read))
        except (Unreachable, KeyError, TypeError, ValueError):
            kind = Unreachable if status in PROXY_WITHOUT_SERVER else Error
            return kind("io_error", f"{self} answered with HTTP status {status}")


class Download:
    """Each read is an export of its own, at the server's cursor of the time."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.cursor: str | None = None

    def batches(self, selection: Selection, wanted: Buckets | None = None) -> Batches:
        from . import _arrow, _csv
        params = {"format": "csv"}
        if selection.box:
            params["box"] = listed(max(-FARTHEST_LY, min(end, FARTHEST_LY))
                                   for end in selection.box)
        if selection.classes:
            params["class"] = selection.classes
        body = wanted and {"buckets": wanted.count, "only": wanted.chosen}
        with self._server.request("/v1/export", params, body) as (headers, read):
            self.cursor = headers["Jetcone-Cursor"]
            if self.cursor is None:
                raise Error("io_error", f"{self._server} did not answer as jetcone does")
            yield from _csv.read(read, _arrow.schema_of(selection))

    def each_region(self, selection: Selection, edge_ly: int,
                    use: Callable[[Box, Iterator[pyarrow.RecordBatch]], None]) -> None:
        """An export has each region's systems together."""
        from . import _arrow, _csv
        names = _arrow.schema_of(selection).names
        with contextlib.closing(self.batches(replace(selection, columns=None))) as batches:
            parts = (part for batch in batches for part in _csv.split_by_region(batch, edge_ly))
            for region, group in itertools.groupby(parts, lambda part: part[0]):
                use(region, (batch.select(names) for _, batch in group))
