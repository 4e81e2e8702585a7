"""Asking a jetcone server. Every call waits, so none is for Tk's thread."""
import json
import time
from collections.abc import Iterator
from typing import Protocol

from .values import Json, members, objects, text

CONNECT_S = 5
QUICK_S, PLOT_S = 10, 90  # For the whole reply.
REPLY_MAX_BYTES = 32 << 20
COMPLETIONS_MAX = 8
PASSING = (429, 502, 503, 504)


class Response(Protocol):
    @property
    def status_code(self) -> int: ...
    def iter_content(self, chunk_size: int) -> Iterator[bytes]: ...
    def close(self) -> None: ...


class Session(Protocol):
    """As much of the library requests as is used."""

    def request(self, method: str, url: str, *, params: Json | None, json: Json | None,
                timeout: tuple[int, int], allow_redirects: bool, stream: bool) -> Response: ...


class Away(Exception):
    """There is no answer for now, and it is worth asking again."""


class Refused(Exception):
    """The server has answered, with this error."""

    def __init__(self, error: Json) -> None:
        super().__init__(text(error.get("message")))
        self.code = text(error.get("code"))
        self.error = error


def read_body(response: Response, deadline: float) -> Json:
    body = bytearray()
    for chunk in response.iter_content(1 << 16):
        body += chunk
        if len(body) > REPLY_MAX_BYTES or time.monotonic() > deadline:
            raise Away("The server's reply does not end.")
    try:
        return members(json.loads(body))
    except (ValueError, RecursionError):
        return {}


class Server:
    def __init__(self, address: str, session: Session) -> None:
        self._url = (address if "://" in address else f"http://{address}").rstrip("/")
        self._session = session

    def ask(self, path: str, body: Json | None = None, params: Json | None = None,
            wait_s: int = QUICK_S) -> Json:
        """Raises Away or Refused. It follows no redirect, which could lead to any other host."""
        deadline = time.monotonic() + CONNECT_S + wait_s
        try:
            response = self._session.request(
                "GET" if body is None else "POST", self._url + path, params=params, json=body,
                timeout=(CONNECT_S, wait_s), allow_redirects=False, stream=True)
            try:
                reply = read_body(response, deadline)
            finally:
                response.close()
        except (OSError, ValueError) as error:  # Those of requests are among these.
            raise Away(f"No answer from {self._url}.") from error

        status, error_reply = response.status_code, members(reply.get("error"))
        if status == 200 and reply:
            return reply
        if status in PASSING or status >= 500:
            raise Away("The server is still downloading the galaxy."
                       if error_reply.get("code") == "seeding" else
                       f"The server is busy or down (HTTP {status}).")
        if not error_reply or error_reply.get("code") == "not_found":
            raise Away(f"{self._url} does not answer as jetcone 0.2 or later (HTTP {status}). "
                       "Check the address, and whether it should begin with https://.")
        raise Refused(error_reply)

    def complete(self, prefix: str) -> list[str]:
        reply = self.ask("/v1/systems", params={"prefix": prefix, "limit": COMPLETIONS_MAX})
        names = (text(system.get("name")) for system in objects(reply.get("systems")))
        return list(dict.fromkeys(filter(None, names)))[:COMPLETIONS_MAX]
