"""Holds `order: "best"` against other orders of the same stops, over the full twin galaxy."""

import itertools
import math
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from baseline import Version
from common import argument_parser, chosen, judge, missed
from pins import SHIPS, Request
from planners import TIME_LIMIT_MS, Reply, can_fly, planner, require_routes

Ask = Callable[[Request], Reply]
Order = Sequence[int]  # Of the places in a case's `via`.

# A centre, and how far from it the stops are strewn, in ly.
REGIONS = {
    "bubble": ((0, 0, 0), 300),
    "Colonia": ((-9500, -900, 19_800), 1000),
    "core": ((0, 0, 24_000), 2500),
    "arm": ((-3000, 0, 10_000), 5000),
}
VESSELS: dict[str, Request] = {
    "mandalay": {"ship": SHIPS["mandalay"]},
    "explorer": {"ship": SHIPS["explorer"]},
    "mandalay, time": {"ship": SHIPS["mandalay"], "objective": "time"},
    "50 ly": {"range": 50},
    "carrier": {"carrier": {}},
}

# Stops between the ends, region, vessel and end.
FEW = [(4, "arm", "mandalay", "loop"), (4, "Colonia", "mandalay, time", "fixed"),
       (5, "Colonia", "explorer", "free"), (5, "bubble", "mandalay", "fixed"),
       (8, "bubble", "50 ly", "loop"), (8, "Colonia", "50 ly", "free"),
       (8, "core", "50 ly", "fixed"), (8, "arm", "50 ly", "loop"), (8, "arm", "carrier", "free"),
       (8, "bubble", "explorer", "free"), (8, "Colonia", "mandalay", "loop"),
       (8, "core", "mandalay", "fixed")]
FIFTY = [(50, "bubble", "mandalay", "loop"), (50, "Colonia", "mandalay", "free"),
         (50, "Colonia", "50 ly", "fixed"), (50, "Colonia", "mandalay, time", "loop"),
         (50, "core", "explorer", "fixed"), (50, "arm", "mandalay", "loop"),
         (50, "arm", "carrier", "free")]
MANY = [(200, "bubble", "mandalay", "loop"), (200, "Colonia", "explorer", "free"),
        (200, "core", "mandalay", "fixed")]

FLOWN_ORDERS = 120  # All, up to 5 stops.
KICKS = 3000


@dataclass
class Case:
    name: str
    ask: Ask
    vessel: Request
    start: Reply
    via: list[Reply]
    end: list[Reply]  # Empty if it is free.

    def plot(self, stops: list[Reply], has_end: bool, **fields: str) -> Reply:
        ids = [stop["id64"] for stop in stops]
        request = {"from": ids[0], "to": ids.pop() if has_end else None, "via": ids[1:],
                   "permits": "all", **self.vessel, **fields}
        route = self.ask(request)
        require_routes([request], [route])
        if "carrier" not in request and not can_fly(request, route):
            raise SystemExit(f"{self.name}: the route cannot be flown")
        return route

    def stops(self, order: Order) -> list[Reply]:
        return [self.start, *(self.via[i] for i in order), *self.end]

    def as_given(self, order: Order) -> Reply:
        return self.plot(self.stops(order), True)

    def best(self) -> Reply:
        route = self.plot(self.stops(range(len(self.via))), bool(self.end), order="best")
        if not {stop["id64"] for stop in self.via} <= {hop["id64"] for hop in route["hops"]}:
            raise SystemExit(f"{self.name}: the route misses a stop")
        return route

    def cost(self, route: Reply) -> float:
        return float(route["seconds" if self.vessel.get("objective") == "time" else "jumps"])


def make_case(ask: Ask, seed: int, count: int, region: str, vessel: str, end: str) -> Case:
    name = f"{count} stops, {region}, {vessel}, {end}"
    dice, (centre, spread_ly) = random.Random(f"{seed} {name}"), REGIONS[region]

    def stop() -> Reply:
        spreads = (spread_ly, min(spread_ly, 300), spread_ly)
        at = {axis: middle + dice.uniform(-ly, ly)
              for axis, middle, ly in zip("xyz", centre, spreads)}
        return dict(ask({"from": at, "to": at, "range": 50, "permits": "all"})["hops"][0])

    start, via = stop(), [stop() for _ in range(count)]
    ends: dict[str, list[Reply]] = {"loop": [start], "free": [], "fixed": [stop()]}
    return Case(name, ask, VESSELS[vessel], start, via, ends[end])


def judge_few(case: Case) -> None:
    """Every order is ranked by the sum of its legs, and the first are flown whole. Without fuel the
    legs add up, so the first is the best."""
    legs: dict[tuple[int, int], float] = {}

    def leg(a: Reply, b: Reply) -> float:
        if (key := (a["id64"], b["id64"])) not in legs:
            legs[key] = case.cost(case.plot([a, b], True))
        return legs[key]

    orders = sorted(itertools.permutations(range(len(case.via))),
                    key=lambda order: sum(itertools.starmap(
                        leg, itertools.pairwise(case.stops(order)))))
    least = min(case.cost(case.as_given(order))
                for order in orders[:FLOWN_ORDERS if "ship" in case.vessel else 1])
    best = case.best()
    judge(f"{case.name}: {case.cost(best):g} in {best['wall_ms']:.0f} ms, against {least:g}",
          100 * (case.cost(best) / least - 1), "% more", most=1)


def shortest_order(case: Case) -> Order:
    """By 2-opt and double bridges, apart from the planner's own search."""
    points = [[stop[axis] for axis in "xyz"] for stop in case.stops(range(len(case.via)))]
    count, dice = len(case.via) + 2, random.Random(1)
    ly = [[math.dist(points[a], points[b]) if max(a, b) < len(points) else 0
           for b in range(count)] for a in range(count)]

    def length(path: list[int]) -> float:
        return sum(ly[a][b] for a, b in itertools.pairwise(path))

    def untangled(path: list[int], waiting: set[int]) -> list[int]:
        while waiting:
            i = min(path.index(waiting.pop()), count - 2)
            for j in range(count - 1):
                a, b, c, d = path[i], path[i + 1], path[j], path[j + 1]
                if j != i and ly[a][c] + ly[b][d] < ly[a][b] + ly[c][d] - 1e-9:
                    run = slice(min(i, j) + 1, max(i, j) + 1)
                    path[run] = path[run][::-1]
                    waiting |= {a, b, c, d}
                    break
        return path

    best = untangled(list(range(count)), set(range(count)))
    for _ in range(KICKS):
        p, q, r = sorted(dice.sample(range(1, count), 3))
        kicked = best[:p] + best[q:r] + best[p:q] + best[r:]
        best = min(best, untangled(kicked, {best[cut - 1] for cut in (p, q, r)}), key=length)
    return [stop - 1 for stop in best[1:-1]]


def judge_fifty(case: Case) -> None:
    """A loop is as short either way round, and the cheaper way counts. Each time is the better of
    two, taken in turn."""
    order = shortest_order(case)
    rounds = [(case.as_given(order), case.best()) for _ in range(2)]
    given, best = (min(replies, key=lambda reply: float(reply["wall_ms"]))
                   for replies in zip(*rounds))
    least = case.cost(given)
    if case.end == [case.start]:
        least = min(least, case.cost(case.as_given(order[::-1])))
    judge(f"{case.name}: {case.cost(best):g} against {least:g} by distance",
          case.cost(best) / least, "times", most=1)
    judge(f"{case.name}: {best['wall_ms']:.0f} ms, and {best['cpu_ms'] / given['cpu_ms']:.2f} "
          "times the processor's time", best["wall_ms"] / given["wall_ms"], "times", most=3)


def judge_many(case: Case) -> None:
    best = case.best()
    judge(f"{case.name}: {best['jumps']} jumps, {best['cpu_ms'] / 1000:.1f} s of the processor",
          best["wall_ms"] / 1000, "s", most=TIME_LIMIT_MS / 1000)


PARTS = {"few": (FEW, judge_few), "fifty": (FIFTY, judge_fifty), "many": (MANY, judge_many)}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with planner(Version(args.build, args.data)) as ask:
        for part in chosen(PARTS, args.only):
            cases, judge_case = PARTS[part]
            for figures in cases:
                judge_case(make_case(ask, args.seed, *figures))
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
