"""Runs jetcone's planner, or the yardstick, over many requests in one warm process."""

import itertools
import json
import math
import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Command
from pins import BARE, SHIP_PINS, Request

Reply = dict[str, Any]


def fastest(replies: list[Reply], count: int) -> list[Reply]:
    """Of several rounds over so many requests. The first round also maps the files' pages."""
    return [min(replies[i::count], key=lambda reply: float(reply["wall_ms"])) for i in range(count)]


def lines_from(command: Command, lines: list[str]) -> list[str]:
    return subprocess.run(command, input="\n".join(lines), stdout=subprocess.PIPE, text=True,
                          check=True).stdout.splitlines()


def plot(build: Path, store: Path, requests: Sequence[Request], rounds: int = 1) -> list[Reply]:
    lines = lines_from([build / "bench/plot", store, str(len(os.sched_getaffinity(0)))],
                       [json.dumps(request) for request in requests] * rounds)
    return fastest([json.loads(line) for line in lines], len(requests))


def total(replies: Sequence[Reply], field: str) -> float:
    return sum(float(reply[field]) for reply in replies)


def pins_ms(build: Path, store: Path) -> float:
    """The time that the 28 ship pins take at normal effort."""
    return total(plot(build, store, [pin.request(BARE) for pin in SHIP_PINS], rounds=5), "wall_ms")


def pins_ratio(build: Path, store: Path, baseline: Path) -> float:
    """The two stores take turns, and the better round of each counts."""
    rounds = [(pins_ms(build, store), pins_ms(build, baseline)) for _ in range(2)]
    return min(ms for ms, _ in rounds) / min(ms for _, ms in rounds)


def can_fly(request: Request, route: Reply) -> bool:
    """Reach and fuel, by the game's physics. The unit tests' replay checks all else."""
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
            range_ly = ship["booster_ly"] + (ship["max_range"] - ship["booster_ly"]) * lightest / (
                ship["dry_mass"] + request.get("cargo", 0) + fuel)
            fuel -= ship["max_fuel_per_jump"] * (plain_ly / range_ly) ** ship["fuel_power"]
        if plain_ly > range_ly + 1e-6 or fuel < -1e-6:
            return False
    return True


@dataclass
class Yardstick:
    program: Path
    raw: Path

    def plot(self, ship: str, trips: Sequence[tuple[Request, Request]], width: int,
             rounds: int = 1) -> list[Reply]:
        """Times include the field's. Jumps are -1 where it finds no route."""
        ends = ["- " + " ".join(str(end[axis]) for end in trip for axis in "xyz") for trip in trips]
        lines = lines_from([self.program, "route", self.raw, ship, str(width)], ends * rounds)
        return fastest([{"jumps": int(line.split()[-1]),
                         "wall_ms": sum(map(float, re.findall(r"(\d+) ms", line)))}
                        for line in lines], len(trips))
