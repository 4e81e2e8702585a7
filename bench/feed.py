"""The live feed on a full store: how fast it ingests, how soon a star is routable, and a soak."""

import argparse
import collections
import contextlib
import http.client
import itertools
import json
import random
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import zmq

from baseline import Version
from common import argument_parser, chosen, copy_of, json_lines, judge, missed, serving, warm
from traffic import Traffic

RATE = 100
BURST, BURSTS = 50_000, 5
PROBES = 600
ACCEPTED_SHARE = 0.7  # Of the traffic, 77% is about stars.
PLACES = ("Sol", "Colonia", "Sagittarius A*", "Wongi", "Spase")


class Relay:
    """On loopback. It never drops, so whatever is lost is the subscriber's fault."""

    def __init__(self) -> None:
        self.socket = zmq.Context.instance().socket(zmq.XPUB)
        self.socket.setsockopt(zmq.SNDHWM, 0)
        self.socket.setsockopt(zmq.XPUB_VERBOSE, 1)
        self.socket.bind("tcp://127.0.0.1:*")
        self.endpoint = self.socket.getsockopt_string(zmq.LAST_ENDPOINT)
        self.lock = threading.Lock()
        self.sent = 0

    def await_subscriber(self) -> None:
        while self.socket.recv() != b"\x01":
            pass

    def send(self, *frames: bytes) -> None:
        with self.lock:
            for frame in frames:
                self.socket.send(frame)
            self.sent += len(frames)


class Client(http.client.HTTPConnection):
    def __init__(self, store: Path) -> None:
        super().__init__("localhost")
        self.path = store / "jetcone.sock"

    def connect(self) -> None:
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.connect(str(self.path))

    def route(self, **request: Any) -> int:
        self.request("POST", "/v1/route", json.dumps(request))
        response = self.getresponse()
        response.read()
        return response.status

    def reaches(self, request: Any) -> bool:
        """A system that is not known yet may get a route too, which ends short of it."""
        self.request("POST", "/v1/route", json.dumps(request))
        hops = json.load(self.getresponse()).get("hops", [{}])
        return bool(hops[-1].get("id64") == request["to"])

    def status(self) -> Any:
        self.request("GET", "/v1/status")
        return json.load(self.getresponse())

    def await_all(self, relay: Relay) -> None:
        """Waits until all that was sent is dealt with. To lose or ignore it would be quicker, so
        either is a failure."""
        received, deadline = 0, time.perf_counter() + 20
        while (feed := self.status()["feed"])["received"] < relay.sent:
            if feed["received"] > received:
                received, deadline = feed["received"], time.perf_counter() + 20
            elif time.perf_counter() > deadline:
                break
            time.sleep(0.01)
        if (feed["accepted"] + feed["ignored"] != relay.sent
                or feed["accepted"] < ACCEPTED_SHARE * relay.sent):
            raise SystemExit(f"of {relay.sent} messages, {feed['accepted']} were accepted and "
                             f"{feed['ignored']} ignored")

    def footprint(self) -> tuple[float, int]:
        """The server's megabytes, leaving out the mapped files, and its file handles."""
        peer = self.sock.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED)
        lines = Path(f"/proc/{peer}/status").read_text().splitlines()
        return (next(int(line.split()[1]) for line in lines if "RssAnon" in line) * 1024 / 1e6,
                len(list(Path(f"/proc/{peer}/fd").iterdir())))


@contextlib.contextmanager
def service(version: Version, copy: Path, *flags: str) -> Iterator[tuple[Path, Relay]]:
    """A server on a copy of the store, and its relay."""
    relay = Relay()
    with copy_of(version.store, copy) as store:
        with serving(version.jetcone, store, "--relay", relay.endpoint, *flags):
            relay.await_subscriber()
            yield store, relay


@contextlib.contextmanager
def repeating(*jobs: Callable[[], object]) -> Iterator[None]:
    """Runs each job over and over, on a thread of its own."""
    over = threading.Event()

    def repeat(job: Callable[[], object]) -> None:
        try:
            while not over.is_set():
                job()
        except Exception:
            missed.append("a client's connection")
            raise

    threads = [threading.Thread(target=repeat, args=(job,)) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()


def publisher(relay: Relay, frames: list[bytes], rate: float) -> Callable[[], None]:
    schedule = zip(itertools.count(time.perf_counter(), 1 / rate), itertools.cycle(frames))

    def publish() -> None:
        due, frame = next(schedule)
        time.sleep(max(due - time.perf_counter(), 0))
        relay.send(frame)
    return publish


def pilots(store: Path, count: int, replies: list[int]) -> list[Callable[[], None]]:
    def pilot(client: Client, luck: random.Random) -> Callable[[], None]:
        def ask() -> None:
            start, end = luck.sample(PLACES, 2)
            replies.append(client.route(**{"from": start}, to=end,
                                        ship=luck.choice(("explorer", "mandalay", "asp"))))
        return ask
    return [pilot(Client(store), random.Random(seed)) for seed in range(count)]


def our_service(args: argparse.Namespace,
                *flags: str) -> contextlib.AbstractContextManager[tuple[Path, Relay]]:
    return service(Version(args.build, args.data), args.scratch / "feed", *flags)


def judge_routes(replies: list[int], seconds: float) -> None:
    """The server has room for every one of the pilots, so being busy is a failure too."""
    statuses = collections.Counter(replies)
    judge(f"routes that failed, of {dict(statuses)}", len(replies) - statuses[200], "", most=0)
    judge("routes answered", statuses[200] / seconds, "a second", least=1)


@contextlib.contextmanager
def busy_service(args: argparse.Namespace, frames: list[bytes], pilot_count: int,
                 compact_every_s: int) -> Iterator[tuple[Path, Relay]]:
    """Under messages, routes and compactions. At the end it judges whether it bore them."""
    replies: list[int] = []
    with our_service(args, "--compact-every", f"{compact_every_s}s") as (store, relay):
        first, started = Client(store).status()["generation"], time.perf_counter()
        with repeating(publisher(relay, frames, RATE), *pilots(store, pilot_count, replies)):
            yield store, relay
            seconds = time.perf_counter() - started
        Client(store).await_all(relay)
        compactions = Client(store).status()["generation"] - first
    judge_routes(replies, seconds)
    judge(f"{relay.sent:,} messages, none lost", relay.sent / seconds, "a second", least=0.9 * RATE)
    judge(f"{compactions} compactions in {seconds:.0f} s", compactions * compact_every_s / seconds,
          "of those due", least=0.5)


def time_ingest(args: argparse.Namespace) -> None:
    """The two take turns at the same bursts, so that the machine's moods fall on both."""
    traffic = iter(Traffic(args.build, args.data, BURST * BURSTS // 10))
    bursts = [list(itertools.islice(traffic, BURST)) for _ in range(BURSTS)]
    bare_s = own_s = 0.0
    with our_service(args) as (store, relay):
        for burst in bursts:
            other = Relay()
            with subprocess.Popen([args.build / "bench/bare-loop", other.endpoint,
                                   str(BURST)]) as bare:
                other.await_subscriber()
                started = time.perf_counter()
                other.send(*burst)
            if bare.returncode != 0:
                raise SystemExit("the bare loop failed")
            bare_s += time.perf_counter() - started

            started = time.perf_counter()
            relay.send(*burst)
            Client(store).await_all(relay)
            own_s += time.perf_counter() - started
        pending = Client(store).status()["pending"]
    judge(f"ingest of {relay.sent / own_s:,.0f} messages a second, none lost, against the bare "
          f"loop's {relay.sent / bare_s:,.0f}", bare_s / own_s, "times", least=0.6)
    judge("changed by them", pending, "systems", least=relay.sent // 20)


def new_systems(args: argparse.Namespace, count: int) -> list[Any]:
    """Each has a place to route from as its `neighbour`."""
    systems = json_lines([args.build / "bench/day", args.data, str(2 * count), "2"])[::2]
    return [system | {"neighbour": system["coords"] | {"y": system["coords"]["y"] + 100}}
            for system in systems]


def require_most(delays: list[float], probes: list[Any]) -> None:
    if len(delays) < 0.9 * len(probes):
        raise SystemExit(f"only {len(delays)} of {len(probes)} new systems were unknown")


def delays_ms(store: Path, relay: Relay, traffic: Traffic, probes: list[Any]) -> list[float]:
    """From publishing a new system until a route to it is answered. The traffic may have brought
    a few of them already."""
    client, delays = Client(store), []
    for system in probes:
        frame = traffic.jump_to(system)
        request = {"from": system["neighbour"], "to": system["id64"], "range": 5000}
        if client.reaches(request):
            continue
        time.sleep(traffic.luck.random() * 0.05)
        started = time.perf_counter()
        relay.send(frame)
        while not client.reaches(request):
            if time.perf_counter() > started + 60:
                raise SystemExit(f"no route to {system['name']}")
            time.sleep(0.0005)
        delays.append((time.perf_counter() - started) * 1000)
    return delays


def time_delay(args: argparse.Namespace) -> None:
    traffic = Traffic(args.build, args.data, 2000)
    frames = list(itertools.islice(traffic, 10_000))
    probes = new_systems(args, PROBES)

    with our_service(args) as (store, relay):
        idle = delays_ms(store, relay, traffic, probes)
    with busy_service(args, frames, pilot_count=2, compact_every_s=1) as (store, relay):
        busy = delays_ms(store, relay, traffic, probes)
    require_most(idle + busy, probes * 2)
    print(f"     published to routable, idle: median {statistics.median(idle):.1f} ms, "
          f"99th percentile {statistics.quantiles(idle, n=100)[98]:.1f} ms")
    judge(f"published to routable, beside {RATE} messages and a compaction a second and two "
          f"pilots: median {statistics.median(busy):.1f} ms, 99th percentile",
          statistics.quantiles(busy, n=100)[98], "ms", most=50)


def soak(args: argparse.Namespace) -> None:
    count = args.soak_seconds * RATE
    frames = list(itertools.islice(Traffic(args.build, args.data, count // 8), count))
    samples = []
    with busy_service(args, frames, pilot_count=16, compact_every_s=5) as (store, relay):
        client = Client(store)
        for _ in range(args.soak_seconds):
            time.sleep(1)
            client.status()
            samples.append(client.footprint())

    quarter = len(samples) // 4
    for column, unit in enumerate(("MB", "file handles")):
        early, late = (statistics.median(sample[column] for sample in part)
                       for part in (samples[quarter:2 * quarter], samples[-quarter:]))
        judge(f"{late:.0f} {unit} in the last quarter, against {early:.0f} in the second",
              late / early, "times", most=1.1)


def main() -> int:
    rows = {"ingest": time_ingest, "delay": time_delay, "soak": soak}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=rows)
    parser.add_argument("--soak-seconds", type=int, default=600)
    args = parser.parse_args()

    warm(args.data)
    for name in chosen(rows, args.only):
        rows[name](args)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
