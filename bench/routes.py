"""Measures the planner on the full twin galaxy: speed, jumps, memory and the pinned matrix.

Speed is judged against the yardstick, a one-thread beam planner that is not part of jetcone.
Without it, times are only printed, and jumps are judged by the best that it is known to reach.
"""

import argparse
import csv
import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from common import argument_parser, copy_of, judge, missed, run, warm
from pins import BARE, PINS, SHIP_PINS, SHIPS, Pin, Request, request_for
from planners import Reply, Yardstick, can_fly, pins_ratio, plot, total

MATRIX = Path(__file__).with_name("pinned-routes.tsv")

# The yardstick's width for each effort, and the share of its time that jetcone may take.
RIVALS = {"quick": (64, 1 / 2), "normal": (256, 1 / 3), "thorough": (1024, 1 / 2)}

# The matrix has every pin under each of these. The toggles start from the default options.
SETTINGS: dict[str, Request] = {
    **{effort: {**BARE, "effort": effort} for effort in RIVALS},
    "default": {},
    "no-top-up": {"top_up_safe": False},
    "always-refuel": {"refuel": "always"},
    "no-neutrons": {"neutrons": False},
    "white-dwarfs": {"white_dwarfs": True},
    "secondary-boosts": {"secondary_boosts": True},
    "injections": {"injections": "when-needed"},
    "no-companions": {"max_companion_ls": 0},
    "supercharged": {"supercharged": True},
    "low-fuel": {"fuel": 4},
    "cargo": {"cargo": 16},
    "least-time": {"objective": "time"},
    "least-fuel": {"objective": "fuel"},
}


class Bench:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.yardstick = Yardstick(args.yardstick, args.raw) if args.yardstick else None
        self.peak_mb = 0.0
        self.unflyable = 0

    def plot(self, requests: list[Request], rounds: int = 1) -> list[Reply]:
        replies = plot(self.args.build, self.args.data, requests, rounds)
        self.peak_mb = max(self.peak_mb, *(reply["peak_mb"] for reply in replies))
        flown = [{"request": request, "route": reply}
                 for request, reply in zip(requests, replies) if "hops" in reply]
        self.unflyable += sum(not can_fly(**case) for case in flown)
        if self.args.routes:
            with self.args.routes.open("a") as log:
                log.writelines(json.dumps(case) + "\n" for case in flown)
        return replies

    def plot_pins(self, pins: list[Pin], setting: str, rounds: int = 1) -> list[Reply]:
        replies = self.plot([pin.request(SETTINGS[setting]) for pin in pins], rounds)
        for pin, reply in zip(pins, replies):
            if "error" in reply:
                raise SystemExit(f"{pin}, {setting}: {reply['error']['message']}")
        return replies


def race(yardstick: Yardstick, effort: str, ours: list[Reply]) -> None:
    width, share = RIVALS[effort]
    theirs: list[Reply] = []
    for ship in dict.fromkeys(pin.ship for pin in SHIP_PINS):
        trips = [(route["hops"][0], route["hops"][-1])
                 for pin, route in zip(SHIP_PINS, ours) if pin.ship == ship]
        theirs += yardstick.plot(ship, trips, width, rounds=2)
    judge(f"{effort}: time against the yardstick's {total(theirs, 'wall_ms'):,.0f} ms at width "
          f"{width}", total(ours, "wall_ms") / total(theirs, "wall_ms"), "times", most=share)
    if effort != "thorough":
        judge(f"{effort}: total", total(ours, "jumps"), "jumps", most=total(theirs, "jumps"))
    if effort == "normal":
        judge("normal: more than 2%, or one jump, over the yardstick",
              sum(a["jumps"] > max(1.02 * b["jumps"], b["jumps"] + 1)
                  for a, b in zip(ours, theirs)), "pins", most=0)


def targets(bench: Bench) -> None:
    for effort in RIVALS:
        ours = bench.plot_pins(SHIP_PINS, effort, rounds=2)
        print(f"     {effort}: {total(ours, 'jumps'):,.0f} jumps in {total(ours, 'wall_ms'):,.0f} "
              f"ms, {total(ours, 'cpu_ms'):,.0f} ms of processor time; {SHIP_PINS[0]} in "
              f"{ours[0]['wall_ms']:.1f} ms; the slowest in "
              f"{max(reply['wall_ms'] for reply in ours):.0f} ms", flush=True)
        if bench.yardstick:
            race(bench.yardstick, effort, ours)
    judge("thorough: over the yardstick's best",
          sum(reply["jumps"] > pin.best for pin, reply in zip(SHIP_PINS, ours)), "pins", most=0)
    judge("thorough: total", total(ours, "jumps"), "jumps",
          most=sum(pin.best for pin in SHIP_PINS) - 1)


def row_of(setting: str, pin: Pin, route: Reply) -> dict[str, str]:
    return {"setting": setting, "ship": pin.ship, "from": pin.start, "to": pin.end,
            "jumps": str(route["jumps"]), "refuels": str(route["refuels"]),
            "seconds": f"{route['seconds']:.0f}",
            "tonnes": f"{total(route['hops'], 'fuel_used'):.1f}"}


def badness(row: dict[str, str]) -> list[float]:
    """In the order of the setting's objective."""
    fields = {"time": ["seconds"], "fuel": ["tonnes", "jumps"], "jumps": ["jumps", "refuels"]}
    return [float(row[field])
            for field in fields[SETTINGS[row["setting"]].get("objective", "jumps")]]


def matrix(bench: Bench) -> None:
    rows = []
    for setting in SETTINGS:
        routes = bench.plot_pins(PINS, setting)
        rows += [row_of(setting, pin, route) for pin, route in zip(PINS, routes)]
        print(f"     {setting}: {total(routes, 'jumps'):,.0f} jumps, "
              f"{total(routes, 'refuels'):,.0f} refuels and {total(routes, 'seconds'):,.0f} s, "
              f"plotted in {total(routes, 'wall_ms'):,.0f} ms", flush=True)
    if bench.args.repin:
        with MATRIX.open("w") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    with MATRIX.open() as file:
        pinned = {tuple(row.values())[:4]: row for row in csv.DictReader(file, delimiter="\t")}

    worse = 0
    for row in rows:
        key = tuple(row.values())[:4]
        now, before = badness(row), badness(pinned[key])
        worse += now > before
        if now != before:
            print(f"     {'WORSE' if now > before else 'better'}: {', '.join(key)}: "
                  f"{now}, pinned at {before}")
    judge(f"worse than in {MATRIX.name}, of {len(rows)}", worse, "routes", most=0)


def pending(bench: Bench) -> None:
    args = bench.args

    with copy_of(args.data, args.scratch / "pending") as store:
        run([args.build / "bench/day", store, "100000", "1", "pending"])
        judge("time with 100,000 deltas pending", pins_ratio(args.build, store, args.data),
              "times", most=1.2)


def any_place(dice: random.Random) -> Request:
    """In the disc, within 30,000 ly of the galaxy's centre."""
    while True:
        x, z = dice.uniform(-1, 1), dice.uniform(-1, 1)
        if x * x + z * z <= 1:
            return {"x": 30_000 * x, "y": dice.uniform(-300, 300), "z": 25_900 + 30_000 * z}


def busy_place(dice: random.Random) -> Request:
    """Near the lanes between Sol, Colonia and the centre. Elsewhere few systems are known, and a
    short range gets nowhere."""
    start, end = dice.sample([(0, 0, 0), (-9530, -910, 19808), (25, -21, 25900)], 2)
    share = dice.random()
    return {axis: a + (b - a) * share + dice.uniform(-spread, spread)
            for axis, a, b, spread in zip("xyz", start, end, (400, 150, 400))}


def pairs(bench: Bench) -> None:
    """Half are flown by the two ships, and half at fixed ranges."""
    dice = random.Random(bench.args.seed)
    fleet = {"explorer": 50, "mandalay": 50, **{str(ly): 10 for ly in (15, 20, *range(25, 96, 10))}}
    ours: list[Reply] = []
    theirs: list[Reply] = []
    for ship, count in fleet.items():
        place = any_place if ship in SHIPS or int(ship) > 50 else busy_place
        trips = [(place(dice), place(dice)) for _ in range(count)]
        ours += bench.plot([request_for(ship, *trip, BARE) for trip in trips])
        if bench.yardstick:
            theirs += bench.yardstick.plot(ship, trips, RIVALS["normal"][0])

    codes = Counter(reply["error"]["code"] for reply in ours if "error" in reply)
    judge(f"of {len(ours)} random pairs, neither found nor disproved ({codes['no_route']} are "
          f"disproved)", codes.total() - codes["no_route"], "pairs", most=0)
    if not bench.yardstick:
        return
    judge("found by the yardstick alone",
          sum("error" in a and b["jumps"] >= 0 for a, b in zip(ours, theirs)), "pairs", most=0)
    both = [(a, b) for a, b in zip(ours, theirs) if "error" not in a and b["jumps"] >= 0]
    ours, theirs = [a for a, _ in both], [b for _, b in both]
    judge(f"jumps against the yardstick's, on the {len(both)} that both found "
          f"({sum(a['jumps'] < b['jumps'] for a, b in both)} have fewer, "
          f"{sum(a['jumps'] > b['jumps'] for a, b in both)} more)",
          100 * total(ours, "jumps") / total(theirs, "jumps"), "%", most=100)
    judge("time against the yardstick's", total(ours, "wall_ms") / total(theirs, "wall_ms"),
          "times", most=RIVALS["normal"][1])


def refusals(bench: Bench) -> None:
    for ship in SHIPS:
        options = {**BARE, "effort": "thorough"}
        far, *refused = bench.plot([request_for(ship, *ends, options) for ends in (
            ("Sol", "Beagle Point"), ("Sol", "Castaway"), ("Castaway", "Sol"))], rounds=2)
        ranges = [reply.get("error", {}).get("min_range_ly") for reply in refused]
        judge(f"{ship}: Castaway refused with a min_range_ly, {ranges}", sum(map(bool, ranges)),
              "ways", least=2)
        judge(f"{ship}: the slower refusal against {far['wall_ms']:.0f} ms for Beagle Point",
              max(reply["wall_ms"] for reply in refused) / far["wall_ms"], "times", most=1)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (targets, matrix, pending, pairs, refusals)}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--yardstick", type=Path, help="the baseline's program")
    parser.add_argument("--raw", type=Path, help="the galaxy that it has built its files for")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=1, help="of the random pairs")
    parser.add_argument("--repin", action="store_true", help=f"rewrite {MATRIX.name}")
    parser.add_argument("--routes", type=Path, help="append each request and its route here")
    args = parser.parse_args()
    if bool(args.yardstick) != bool(args.raw):
        parser.error("--yardstick and --raw go together")

    bench = Bench(args)
    warm(args.data)
    for part in args.only:
        PARTS[part](bench)
    judge("beyond the ship's reach or fuel", bench.unflyable, "routes", most=0)
    judge("most memory held by a plot", bench.peak_mb, "MB", most=200)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
