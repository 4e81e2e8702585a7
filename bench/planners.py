"""Runs the planner over many requests in one warm process, or several versions of it in turn."""

import contextlib
import itertools
import json
import math
import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from baseline import Version
from pins import SHIP_PINS, Request

Reply = dict[str, Any]

TIME_LIMIT_MS = 15_000  # A server's default, and plot.c's.


@contextlib.contextmanager
def planner(version: Version) -> Iterator[Callable[[Request], Reply]]:
    program, threads = version.build / "bench/plot", len(os.sched_getaffinity(0))

    def ask(request: Request) -> Reply:
        assert process.stdin and process.stdout
        print(json.dumps(request), file=process.stdin, flush=True)
        if not (line := process.stdout.readline()):
            raise SystemExit(f"{program} died at {request}")
        return dict(json.loads(line))

    with subprocess.Popen([program, version.store, str(threads)], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as process:
        yield ask


def plot(versions: Sequence[Version], requests: Sequence[Request],
         rounds: int = 1) -> list[list[Reply]]:
    """Each version's fastest reply to each request. They take turns at it, and at going first, so
    that the machine's moods fall on all. The first round also maps the files' pages."""
    tries: list[list[list[Reply]]] = [[[] for _ in requests] for _ in versions]
    with contextlib.ExitStack() as stack:
        askers = [(stack.enter_context(planner(version)), replies)
                  for version, replies in zip(versions, tries)]
        for turn, (index, request) in itertools.product(range(rounds), enumerate(requests)):
            for ask, replies in askers if (turn + index) % 2 else reversed(askers):
                replies[index].append(ask(request))
    return [[min(alike, key=lambda reply: float(reply["wall_ms"])) for alike in replies]
            for replies in tries]


def require_routes(requests: Sequence[Request], replies: Sequence[Reply]) -> None:
    """The time of a refusal, or of a search that the clock ended, says nothing of a route's.
    Any other limit is the same on every machine, so a route that it cut short counts."""
    for request, reply in zip(requests, replies, strict=True):
        if "error" in reply or reply["cut_short"] and reply["wall_ms"] > TIME_LIMIT_MS / 2:
            raise SystemExit(f"{json.dumps(request)}: {reply.get('error', 'out of time')}")


def total(replies: Sequence[Reply], field: str) -> float:
    return sum(float(reply[field]) for reply in replies)


def pins_ratio(build: Path, store: Path, other: Path) -> float:
    """The time of the 28 ship pins on one store, against the other."""
    requests = [pin.request({}) for pin in SHIP_PINS]
    here, there = plot([Version(build, store), Version(build, other)], requests, rounds=5)
    require_routes(requests * 2, here + there)
    return total(here, "wall_ms") / total(there, "wall_ms")


def can_fly(request: Request, route: Reply) -> bool:
    """Reach on the fuel aboard, by the game's physics. The unit tests' replay checks all else."""
    ship = request.get("ship")
    boosts = {"none": 1, "neutron": ship["neutron_boost"] if ship else 4, "basic": 1.25,
              "white_dwarf": ship["dwarf_boost"] if ship else 1.5, "standard": 1.5, "premium": 2}
    fuel = request.get("fuel", ship["tank"]) if ship else 0
    for here, there in itertools.pairwise(route["hops"]):
        plain_ly = math.dist(*([hop[axis] for axis in "xyz"] for hop in (here, there)))
        plain_ly /= boosts[here["boost"]]
        range_ly = request.get("range", 0)
        if ship:
            fuel = ship["tank"] if here["refuel"] else fuel
            lightest = ship["dry_mass"] + ship["max_fuel_per_jump"]
            usable = max(0, min(fuel, ship["max_fuel_per_jump"]))
            drive_ly = (ship["max_range"] - ship["booster_ly"]) * lightest / (
                ship["dry_mass"] + request.get("cargo", 0) + fuel)
            range_ly = ship["booster_ly"] + drive_ly * (
                usable / ship["max_fuel_per_jump"]) ** (1 / ship["fuel_power"])
            fuel -= usable * (plain_ly / range_ly) ** ship["fuel_power"] if usable else math.inf
        if plain_ly > range_ly + 1e-6 or fuel < -1e-6:
            return False
    return True
