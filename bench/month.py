"""A month in the life of a server of the full twin galaxy, beside a store that misses nothing.

Each day 65,000 systems change: 60,000 on the feed, and 5,000 only in the dumps. The server is
killed, stopped, cut off from its relay and given broken downloads, all at random. Its clock is
moved by libfaketime (Debian's faketime). At the end both stores are exported and compared.
"""

import gzip
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zmq

from common import (Command, answers, argument_parser, copy_of, json_lines, judge, missed, run,
                    status_of)
from dump_host import DumpHost, Offer

HOUR_S, DAY_S, STEP_S = 3600, 86400, 1200
DAY_CHANGES, UNHEARD_SHARE, COMPANION_SHARE, BROKEN_SHARE = 65_000, 1 / 13, 0.2, 0.2
WINDOW_DAYS = {"systems_1day": 1, "systems_1week": 7, "systems_2weeks": 14, "systems_1month": 30,
               "galaxy_1day": 1, "galaxy_7days": 7, "galaxy_1month": 30}
Json = dict[str, Any]


def stamp(at_s: float) -> str:
    return time.strftime("%FT%TZ", time.gmtime(at_s))


@dataclass
class Discovery:
    """A pilot finds a new system, and scans its star and perhaps a companion."""

    at_s: float
    system: Json
    companion_ls: int
    is_heard: bool

    def messages(self) -> list[Json]:
        place = {"timestamp": stamp(self.at_s), "StarSystem": self.system["name"],
                 "SystemAddress": self.system["id64"],
                 "StarPos": list(self.system["coords"].values())}
        stars = [(self.system["mainStar"], 0), ("K", self.companion_ls)]
        events = [{"event": "FSDJump"}] + [
            {"event": "Scan", "StarType": kind, "DistanceFromArrivalLS": ls}
            for kind, ls in stars[:1 + bool(self.companion_ls)]]
        return [{"$schemaRef": "https://eddn.edcd.io/schemas/journal/1",
                 "header": {"softwareName": "Bench"}, "message": place | event} for event in events]

    def record(self, with_bodies: bool) -> Json:
        if not with_bodies:
            return self.system | {"updateTime": stamp(self.at_s)}
        bodies = [{"type": "Star", "subType": self.system["mainStar"], "mainStar": True},
                  {"type": "Star", "subType": "K", "distanceToArrival": self.companion_ls}]
        return {key: self.system[key] for key in ("id64", "name", "coords")} | {
            "date": stamp(self.at_s), "bodies": bodies[:1 + bool(self.companion_ls)]}


class World:
    """The pilots, the clock, and the host's files."""

    def __init__(self, build: Path, data: Path, folder: Path, days: int, luck: random.Random):
        made = json_lines([build / "bench/day", data, str(2 * days * DAY_CHANGES), "1"])
        self.unfound = list({system["id64"]: system for system in made[::2]}.values())
        self.folder, self.luck = folder, luck
        self.found: list[Discovery] = []
        self.editions: dict[str, tuple[int, int]] = {}  # Its time, and how much was found by then.
        self.due_s: dict[str, float] = {}
        self.breaks, self.broken = True, Counter[str]()
        self.writing = threading.Lock()
        self.offset_s = -(days + 4) * DAY_S
        self.advance(0)

    def now(self) -> float:
        return time.time() + self.offset_s

    def advance(self, seconds: int) -> None:
        self.offset_s += seconds
        (self.folder / "clock.new").write_text(f"{self.offset_s:+d}\n")
        (self.folder / "clock.new").replace(self.folder / "clock")
        for name in WINDOW_DAYS:
            if self.due_s.get(name, 0) <= self.now():
                self.editions[name] = int(self.now()), len(self.found)
                hour = self.luck.uniform(-2, 2) + (5.7 if name.startswith("galaxy") else 8)
                self.due_s[name] = (self.now() // DAY_S + 1) * DAY_S + hour * HOUR_S

    def discover(self, seconds: float) -> list[Discovery]:
        news = []
        for _ in range(min(len(self.unfound), round(DAY_CHANGES * seconds / DAY_S))):
            is_heard = self.luck.random() >= UNHEARD_SHARE
            has_companion = is_heard and self.luck.random() < COMPANION_SHARE
            news.append(Discovery(self.now(), self.unfound.pop(),
                                  has_companion * self.luck.randint(1, 9999), is_heard))
        self.found += news
        return news

    def write(self, name: str, made_s: int, count: int) -> Path:
        path, start_s = self.folder / f"{name}-{made_s}", made_s - WINDOW_DAYS[name] * DAY_S
        if name in ("systems_1day", "systems_1week"):
            start_s -= start_s % DAY_S
        with self.writing:
            if not path.exists():
                news = [one for one in self.found[:count] if one.at_s >= start_s]
                # As in real dumps there is something old, so that a quiet day's is not empty.
                lines = [json.dumps(one.record(name.startswith("galaxy")))
                         for one in news or self.found[:1]]
                path.write_bytes(gzip.compress(("[" + ",\n".join(lines) + "]").encode(), 1))
        return path

    def spoilt(self, path: Path, how: str) -> Path:
        whole = path.read_bytes()
        spoilt = path.with_suffix(f".{how}")
        spoilt.write_bytes({"empty": b"", "page": b"<html>Oops</html>",
                            "truncated": whole[:len(whole) // 2]}[how])
        return spoilt

    def offer(self, method: str, name: str) -> Offer | None:
        if name not in self.editions:
            return None
        made_s, count = self.editions[name]
        offer = Offer(made_s, lambda: self.write(name, made_s, count))
        if not self.breaks or random.random() > BROKEN_SHARE / (1 if method == "GET" else 4):
            return offer
        how = random.choice(["404", "503", "cut", "stalled", "empty", "page", "truncated"]
                            [:7 if method == "GET" else 2])
        self.broken[how] += 1
        if how.isdigit():
            offer.status = int(how)
        elif how in ("cut", "stalled"):
            offer.sent_share, offer.stall = 0.5, threading.Event() if how == "stalled" else None
        else:
            offer.file = lambda: self.spoilt(self.write(name, made_s, count), how)
        return offer


class Router:
    """The server under test, and its relay."""

    def __init__(self, jetcone: Path, store: Path, world: World, dumps: str):
        self.store, self.world = store, world
        self.endpoint = f"ipc://{world.folder}/relay"
        self.command: Command = [
            jetcone, "serve", "--data", store, "--relay", self.endpoint, "--dumps", dumps,
            "--dumps-every", "1s", "--relay-silence", "1h"]
        self.log = open(world.folder / "log", "w")
        self.open_relay()
        self.start()

    def open_relay(self) -> None:
        self.relay = zmq.Context.instance().socket(zmq.XPUB)
        self.relay.setsockopt(zmq.XPUB_VERBOSE, 1)
        self.relay.setsockopt(zmq.SNDHWM, 0)
        self.relay.bind(self.endpoint)

    def await_subscriber(self) -> None:
        while self.relay.recv() != b"\x01" or not self.is_up():
            pass

    def is_up(self) -> bool:
        while not answers(self.store):
            time.sleep(0.01)
        return True

    def start(self) -> None:
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        self.server = subprocess.Popen(self.command, stderr=self.log, env={
            **os.environ, "LD_PRELOAD": str(library), "FAKETIME_NO_CACHE": "1",
            "FAKETIME_TIMESTAMP_FILE": str(self.world.folder / "clock"),
            "FAKETIME_DONT_FAKE_MONOTONIC": "1"})
        self.await_subscriber()

    def stop(self, how: signal.Signals) -> None:
        self.server.send_signal(how)
        if self.server.wait() not in (0, -signal.SIGKILL):
            raise SystemExit(f"the server failed with {self.server.returncode}")

    def publish(self, news: list[Discovery], waits: bool = True) -> None:
        messages = [message for one in news if one.is_heard for message in one.messages()] or [{}]
        expected = status_of(self.store)["feed"]["received"] + len(messages)
        for message in messages:
            self.relay.send(zlib.compress(json.dumps(message).encode(), 1))
        while waits and status_of(self.store)["feed"]["received"] < expected:
            time.sleep(0.005)


def pass_time(world: World, seconds: int) -> list[Discovery]:
    news = []
    for start in range(0, seconds, STEP_S):
        world.advance(min(STEP_S, seconds - start))
        news += world.discover(min(STEP_S, seconds - start))
    return news


def suffer(router: Router, world: World, kind: str, is_brief: bool) -> list[Discovery]:
    """Returns what was found meanwhile."""
    if kind == "kill" and is_brief:
        time.sleep(5.5)  # The server notes what it has heard every 5 s, which here are hours.
    elif kind == "kill":
        router.publish(pass_time(world, STEP_S), waits=False)
    if kind == "lost relay":
        router.relay.close(0)
        time.sleep(0.3)
    else:
        router.stop(signal.SIGKILL if kind == "kill" else signal.SIGTERM)
    news = pass_time(world, world.luck.randint(1, 40) if is_brief
                     else int(HOUR_S * 72 ** world.luck.random() / 4 ** world.luck.random()))
    if kind == "lost relay":
        router.open_relay()
        router.await_subscriber()
    else:
        router.start()
    return news


def live(router: Router, world: World, days: int) -> set[int]:
    """Returns the systems whose companion was scanned only in an outage of under a minute."""
    end_s, excused, troubles = world.now() + days * DAY_S, set(), Counter[str]()
    while world.now() < end_s:
        router.publish(pass_time(world, STEP_S))
        if world.luck.random() < 1.5 * STEP_S / DAY_S:
            kind = world.luck.choice(["kill", "stop", "lost relay"])
            is_brief = world.luck.random() < 0.5
            troubles[f"{'brief' if is_brief else 'long'} {kind}"] += 1
            news = suffer(router, world, kind, is_brief)
            excused |= {one.system["id64"] for one in news if is_brief and one.companion_ls}
    print(f"     {dict(troubles)}; broken answers: {dict(world.broken)}", flush=True)
    return excused


def settle(router: Router, world: World) -> None:
    """The pilots rest for a day and a half, in which the host works."""
    world.breaks, end_s = False, world.now()
    for _ in range(36 * HOUR_S // STEP_S):
        world.advance(STEP_S)
        router.publish([])
    router.server.send_signal(signal.SIGHUP)
    for _ in range(600):
        time.sleep(1)
        status = status_of(router.store)
        if (status["complete_until"] > stamp(end_s) and not status["feed"]["companion_gaps"]
                and not status["filling"] and not status["faults"]):
            time.sleep(3)
            if not status_of(router.store)["filling"]:
                return
    raise SystemExit(f"the server never became complete: {status}")


def miss_nothing(jetcone: Path, store: Path, world: World) -> None:
    """It hears all of the feed, and gets every system from the daily dumps."""
    path = world.folder / "everything"
    for lines in ((message for one in world.found if one.is_heard for message in one.messages()),
                  (one.record(False) for one in world.found)):
        with open(path, "w") as out:
            out.writelines(json.dumps(line) + "\n" for line in lines)
        run([jetcone, "import", path, "--data", store])


def facts(row: list[str]) -> list[str]:
    """A companion has a second source only where an outage happened to call for a galaxy dump."""
    return [*row[:-1], row[-1].removesuffix("companion_ls").strip()]


def differences(jetcone: Path, store: Path, other: Path) -> list[list[str]]:
    """The rows of either export that the other lacks, given that both have as many."""
    script = ('rows() { "$0" export --format csv --data "$1" || echo "0,$1 failed"; }; '
              'paste -d"\\n" <(rows "$1") <(rows "$2") | uniq -u')
    rows = run(["bash", "-c", f"export LC_ALL=C; {script}", jetcone, store, other]).output
    return [row.split(",") for row in rows.decode().splitlines()]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    jetcone = args.build / "jetcone"

    with copy_of(args.data, args.scratch / "month") as store, \
            copy_of(args.data, args.scratch / "month-whole") as whole:
        (store / "world").mkdir()
        world = World(args.build, args.data, store / "world", args.days, random.Random(args.seed))
        host = DumpHost(world.offer)
        first = world.write("galaxy_1day", int(world.now()), len(pass_time(world, STEP_S)))
        run([jetcone, "import", first, "--covers", f"..{stamp(world.now())}", "--data", store])
        router = Router(jetcone, store, world, host.url)
        try:
            excused = live(router, world, args.days)
            settle(router, world)
        finally:
            router.stop(signal.SIGTERM)
        print("     fetched, in MB:", {name: round(size / 1e6) for name, size in host.sent.items()})

        miss_nothing(jetcone, whole, world)
        counts = [json.loads(run([jetcone, "verify", "--json", "--data", one]).output)["systems"]
                  for one in (store, whole)]
        judge(f"systems missing, of {counts[1]:,}", abs(counts[1] - counts[0]), "", most=0)
        if counts[0] == counts[1]:
            rows = list(map(facts, differences(jetcone, store, whole)))
            pairs = [(a, b) for a, b in zip(rows[::2], rows[1::2]) if a != b]
            brief = [a for a, b in pairs if int(a[0]) in excused and a[:7] + a[8:] == b[:7] + b[8:]]
            judge(f"systems that differ, of {len(world.found):,} found", len(pairs) - len(brief),
                  "", most=0)
            print(f"     and {len(brief)} lack a companion that was scanned in a brief outage")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
