"""A primary and two replicas behind nginx: seeding, lag, and how route throughput grows.

One core stands for one machine: each replica is confined to its own. nginx, the primary and the
clients share those same cores, so the growth is understated.
"""

import contextlib
import http.client
import itertools
import json
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from common import Command, argument_parser, await_true, copy_of, judge, missed, size_bytes, warm
from feed import PLACES, Client, Relay, publisher, repeating
from traffic import Traffic

CONFIG = Path(__file__).resolve().parents[1] / "deploy/nginx-replicas.conf"
PEAK_RATE = 31  # Messages a second on the real feed.
PROBES, CLIENTS, ROUNDS, ROUND_S = 200, 6, 3, 5


@dataclass
class Node:
    process: subprocess.Popen[bytes]
    port: int

    def status_of(self, path: str, body: str | None = None) -> int:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if body else "GET", path, body)
            response = connection.getresponse()
            response.read()
            return response.status

    def cpu_s(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


@contextlib.contextmanager
def running(command: Command, port: int) -> Iterator[Node]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        node = Node(process, port)
        try:
            while process.poll() is None:
                with contextlib.suppress(ConnectionError):
                    if node.status_of("/readyz") == 200:
                        break
                time.sleep(0.05)
            else:
                raise SystemExit(f"could not start {command}")
            yield node
        finally:
            process.terminate()


def server(start: Command, store: Path, *flags: str) -> contextlib.AbstractContextManager[Node]:
    port = free_port()
    return running([*start, "serve", "--data", store, "--listen", str(port), *flags], port)


def balancer(nginx: str, folder: Path, *nodes: Node) -> contextlib.AbstractContextManager[Node]:
    """The nodes stand for the config's ports from 8080 up, and its other servers are left out."""
    def address(line: re.Match[str]) -> str:
        index = int(line[1])
        return f"server 127.0.0.1:{nodes[index].port}{line[2]}" if index < len(nodes) else ""

    port = free_port()
    site = re.sub(r"server 127\.0\.0\.1:808(\d)(.*)", address, CONFIG.read_text())
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    temporary = "".join(f"{kind}_temp_path {kind};"
                        for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi"))
    (folder / "nginx.conf").write_text("daemon off; master_process off; pid nginx.pid; events {}\n"
                                       f"http {{ access_log off; {temporary}\n{site} }}")
    return running([nginx, "-p", folder.resolve(), "-c", "nginx.conf", "-e", "stderr"], port)


def time_lag(relay: Relay, stores: list[Path], frames: list[bytes]) -> None:
    """From a change showing on the primary, which is first, to its showing on every replica."""
    primary, *replicas = map(Client, stores)

    def latest(client: Client) -> int:
        return int(client.status()["cursor"].split("-")[1])

    def await_change(client: Client, after: int) -> None:
        await_true(lambda: latest(client) > after, f"a change in {client.path.parent}")

    lags_ms = []
    with repeating(publisher(relay, frames, PEAK_RATE)):
        for _ in range(PROBES):
            await_change(primary, latest(primary))
            shown, number = time.perf_counter(), latest(primary)
            for replica in replicas:
                await_change(replica, number - 1)
            lags_ms.append(1e3 * (time.perf_counter() - shown))
    judge(f"lag of the slower replica, median {statistics.median(lags_ms):.0f} ms, 99th percentile",
          statistics.quantiles(lags_ms, n=100)[98], "ms", most=1000)


def ask_routes(front: Node) -> int:
    """Returns how many were answered in one round."""
    requests = itertools.cycle([json.dumps({"from": start, "to": end, "ship": "mandalay"})
                                for start, end in itertools.permutations(PLACES, 2)])
    end = time.perf_counter() + ROUND_S

    def pilot(_: int) -> int:
        for count in itertools.count():
            if (status := front.status_of("/v1/route", next(requests))) != 200:
                raise SystemExit(f"a route got the status {status}")
            if time.perf_counter() > end:
                break
        return count

    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(pool.map(pilot, range(CLIENTS)))


def time_growth(nginx: str, folder: Path, primary: Node, replicas: list[Node]) -> None:
    """One replica and two take turns, so that the machine's moods fall on both."""
    with balancer(nginx, folder, primary, replicas[0]) as one, \
            balancer(nginx, folder, primary, *replicas) as two:
        ask_routes(two)
        nodes = [*replicas, one, two, primary]
        before = [node.cpu_s() for node in nodes]
        alone, paired = map(sum, zip(*((ask_routes(one), ask_routes(two)) for _ in range(ROUNDS))))
        spent_ms = [1e3 * (node.cpu_s() - start) / (alone + paired)
                    for node, start in zip(nodes, before)]
    seconds = ROUNDS * ROUND_S
    judge(f"routes a second, {alone / seconds:.1f} with one replica and {paired / seconds:.1f} "
          "with two", paired / alone, "times", least=1.5)
    print(f"     processor time for a route: {sum(spent_ms[:2]):.1f} ms in a replica, "
          f"{sum(spent_ms[2:4]):.2f} ms in nginx, {spent_ms[4]:.2f} ms in the primary")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--nginx", default=shutil.which("nginx") or "build/tools/nginx")
    args = parser.parse_args()

    jetcone, relay, replicas = args.build / "jetcone", Relay(), []
    traffic = Traffic(args.build, args.data, 20 * PROBES)
    frames = [traffic.jump() for _ in range(10 * PROBES)]
    warm(args.data)
    with contextlib.ExitStack() as stack:
        stores = [stack.enter_context(copy_of(args.data, args.scratch / "replicas"))]
        primary = stack.enter_context(
            server([jetcone], stores[0], "--share-snapshots", "--relay", relay.endpoint))
        relay.await_subscriber()
        for core in sorted(os.sched_getaffinity(0))[:2]:
            stores.append(stores[0] / f"replica-{core}")
            started = time.perf_counter()
            replicas.append(stack.enter_context(server(
                ["taskset", "-c", str(core), jetcone], stores[-1],
                "--replica-of", f"http://127.0.0.1:{primary.port}")))
            print(f"     from nothing to ready: {size_bytes(stores[-1]) / 1e9:.2f} GB in "
                  f"{time.perf_counter() - started:.1f} s", flush=True)
        time_lag(relay, stores, frames)
        time_growth(args.nginx, stores[0], primary, replicas)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
