"""Times Sol to Colonia on a server whose every place is taken by a long plot."""

import contextlib
import json
import socket
import statistics
import sys
import time
from pathlib import Path

from common import argument_parser, copy_of, judge, missed, serving, warm
from pins import Request, request_for

PLACES, TRIES = 16, 9
SHORT = request_for("explorer", "Sol", "Colonia", {})
LONG = request_for("mandalay", "East Rim", "West Rim", {"effort": "thorough"})


def send(store: Path, request: Request) -> socket.socket:
    client, body = socket.socket(socket.AF_UNIX), json.dumps(request)
    client.connect(str(store / "jetcone.sock"))
    client.sendall(f"POST /v1/route HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    return client


def median_ms(store: Path) -> float:
    times = []
    for _ in range(TRIES):
        started = time.perf_counter()
        with send(store, SHORT) as client, client.makefile("rb") as reply:
            if (answer := reply.read()).split()[1] != b"200":
                raise SystemExit(f"the short plot was refused: {answer.splitlines()[-1].decode()}")
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def main() -> int:
    args = argument_parser(__doc__).parse_args()

    warm(args.data)
    with copy_of(args.data, args.scratch / "busy") as store, \
            serving(args.build / "jetcone", store, "--time-limit", "5m"), \
            contextlib.ExitStack() as stack:
        idle_ms = median_ms(store)
        clients = [stack.enter_context(send(store, LONG)) for _ in range(PLACES)]
        time.sleep(2)
        busy_ms = median_ms(store)
        for client in clients:
            with contextlib.suppress(BlockingIOError):
                client.recv(1, socket.MSG_DONTWAIT)
                raise SystemExit("a long plot ended too soon")
    judge(f"behind {PLACES} long plots, {busy_ms:.0f} ms against {idle_ms:.0f} ms idle",
          busy_ms / idle_ms, "times", most=10)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
