"""Measures the planner on the full twin galaxy: speed, jumps, memory and the pinned matrix.

Speed and jumps are judged against an earlier commit, under default settings.
"""

import argparse
import csv
import functools
import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from baseline import Version, add_baseline_flag, baseline_for
from common import (argument_parser, chosen, copy_of, judge, missed, run, stored_status, unmeasured,
                    warm)
from pins import BARE, PINS, SHIP_PINS, SHIPS, Pin, Request, request_for
from planners import Reply, can_fly, pins_ratio, plot, require_routes, total

MATRIX = Path(__file__).with_name("pinned-routes.tsv")
EFFORTS = ("quick", "normal", "thorough")
PENDING = 100_000

# As a multiple of the baseline's time. The tenth is for noise.
TIME_MOST = 1.1

# The matrix has every pin under each of these. The toggles start from the default options.
SETTINGS: dict[str, Request] = {
    **{effort: {**BARE, "effort": effort} for effort in EFFORTS},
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
        self.ours = Version(args.build, args.data)
        self.peaks_mb: list[float] = []
        self.flyable: list[bool] = []

    @functools.cached_property
    def baseline(self) -> Version | None:
        return baseline_for(self.args)

    def note(self, requests: list[Request], replies: list[Reply]) -> list[Reply]:
        flown = [{"request": request, "route": reply}
                 for request, reply in zip(requests, replies) if "hops" in reply]
        self.peaks_mb += [reply["peak_mb"] for reply in replies]
        self.flyable += [can_fly(**case) for case in flown]
        if self.args.routes:
            with self.args.routes.open("a") as log:
                log.writelines(json.dumps(case) + "\n" for case in flown)
        return replies

    def plot(self, requests: list[Request], rounds: int = 1) -> list[Reply]:
        return self.note(requests, *plot([self.ours], requests, rounds))

    def compare(self, requests: list[Request], rounds: int = 1) -> tuple[list[Reply], list[Reply]]:
        """Our replies and the baseline's, which are none if there is no baseline."""
        if not self.baseline:
            return self.plot(requests, rounds), []
        ours, theirs = plot([self.ours, self.baseline], requests, rounds)
        return self.note(requests, ours), theirs

    def judge_all_plots(self) -> None:
        if self.flyable:
            judge(f"of {len(self.flyable)} routes, beyond the ship's reach or fuel",
                  self.flyable.count(False), "routes", most=0)
        if any(self.peaks_mb):
            judge("most memory held by a plot", max(self.peaks_mb), "MB", most=200)
        elif self.peaks_mb:
            unmeasured("most memory held by a plot", "none was seen to hold any")


def judge_totals(what: str, ours: list[Reply], theirs: list[Reply]) -> None:
    judge(f"{what}: time against the baseline's {total(theirs, 'wall_ms'):,.0f} ms (processor "
          f"time {total(ours, 'cpu_ms') / total(theirs, 'cpu_ms'):.2f} times)",
          total(ours, "wall_ms") / total(theirs, "wall_ms"), "times", most=TIME_MOST)
    judge(f"{what}: total", total(ours, "jumps"), "jumps", most=total(theirs, "jumps"))


def most_jumps(effort: str, baseline_jumps: int) -> float:
    if effort == "thorough":
        return baseline_jumps
    return max(1.02 * baseline_jumps, baseline_jumps + 1)


def targets(bench: Bench) -> None:
    for effort in EFFORTS:
        requests = [pin.request({"effort": effort}) for pin in SHIP_PINS]
        ours, theirs = bench.compare(requests, rounds=2)
        require_routes(requests, ours)
        print(f"     {effort}: {total(ours, 'jumps'):,.0f} jumps in {total(ours, 'wall_ms'):,.0f} "
              f"ms, {total(ours, 'cpu_ms'):,.0f} ms of processor time; {SHIP_PINS[0]} in "
              f"{ours[0]['wall_ms']:.1f} ms; the slowest in "
              f"{max(reply['wall_ms'] for reply in ours):.0f} ms; "
              f"{total(ours, 'cut_short'):.0f} cut short", flush=True)
        if not theirs:
            continue
        require_routes(requests, theirs)
        judge_totals(effort, ours, theirs)
        over = [f"{pin}, {a['jumps']} jumps for {b['jumps']}"
                for pin, a, b in zip(SHIP_PINS, ours, theirs)
                if a["jumps"] > most_jumps(effort, b["jumps"])]
        judge(f"{effort}: too far over the baseline {over}", len(over), "pins", most=0)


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


def judge_matrix(rows: list[dict[str, str]]) -> None:
    with MATRIX.open() as file:
        pinned = {tuple(row.values())[:4]: row for row in csv.DictReader(file, delimiter="\t")}

    worse = 0
    for row in rows:
        key = tuple(row.values())[:4]
        if key not in pinned:
            unmeasured(", ".join(key), f"it is not in {MATRIX.name}")
            continue
        now, before = badness(row), badness(pinned[key])
        worse += now > before
        if now != before:
            print(f"     {'WORSE' if now > before else 'better'}: {', '.join(key)}: "
                  f"{now}, pinned at {before}")
    judge(f"worse than in {MATRIX.name}, of {len(rows)}", worse, "routes", most=0)


def matrix(bench: Bench) -> None:
    rows = []
    for setting in SETTINGS:
        requests = [pin.request(SETTINGS[setting]) for pin in PINS]
        routes = bench.plot(requests)
        require_routes(requests, routes)
        rows += [row_of(setting, pin, route) for pin, route in zip(PINS, routes)]
        print(f"     {setting}: {total(routes, 'jumps'):,.0f} jumps, "
              f"{total(routes, 'refuels'):,.0f} refuels and {total(routes, 'seconds'):,.0f} s, "
              f"plotted in {total(routes, 'wall_ms'):,.0f} ms", flush=True)
    judge_matrix(rows)
    if bench.args.repin:
        with MATRIX.open("w") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def pending(bench: Bench) -> None:
    args = bench.args

    with copy_of(args.data, args.scratch / "pending") as store:
        run([args.build / "bench/day", store, str(PENDING), "1", "pending"])
        count = stored_status(bench.ours.jetcone, store)["pending"]
        if count < 0.95 * PENDING:
            raise SystemExit(f"only {count} of {PENDING} changes are pending")
        judge(f"time with {count:,} deltas pending", pins_ratio(args.build, store, args.data),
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


def nearest(bench: Bench, place: Request) -> str:
    """As an id64, since versions may choose different ends for a position."""
    found = run([bench.ours.jetcone, "near", ",".join(f"{ly:.2f}" for ly in place.values()),
                 "--limit", "1", "--json", "--data", bench.ours.store])
    return str(json.loads(found.output)["systems"][0]["id64"])


def pairs(bench: Bench) -> None:
    """Half are flown by the two ships, and half at fixed ranges."""
    dice = random.Random(bench.args.seed)
    fleet = {"explorer": 50, "mandalay": 50, **{str(ly): 10 for ly in (15, 20, *range(25, 96, 10))}}
    requests = []
    for ship, count in fleet.items():
        place = any_place if ship in SHIPS or int(ship) > 50 else busy_place
        requests += [request_for(ship, nearest(bench, place(dice)), nearest(bench, place(dice)), {})
                     for _ in range(count)]
    ours, theirs = bench.compare(requests)

    codes = Counter(reply["error"]["code"] for reply in ours if "error" in reply)
    judge(f"of {len(ours)} random pairs, neither found nor disproved ({codes['no_route']} are "
          f"disproved)", codes.total() - codes["no_route"], "pairs", most=0)
    if not theirs:
        return
    judge("found by the baseline alone",
          sum("error" in a and "error" not in b for a, b in zip(ours, theirs)), "pairs", most=0)
    both = [(a, b) for a, b in zip(ours, theirs) if "error" not in a and "error" not in b]
    if not both:
        raise SystemExit("no pair was found by both")
    judge_totals(f"the {len(both)} that both found ({sum(a['jumps'] < b['jumps'] for a, b in both)}"
                 f" have fewer jumps, {sum(a['jumps'] > b['jumps'] for a, b in both)} more)",
                 [a for a, _ in both], [b for _, b in both])


def refusals(bench: Bench) -> None:
    for ship in SHIPS:
        requests = [request_for(ship, *ends, {"effort": "thorough"})
                    for ends in (("Sol", "Beagle Point"), ("Sol", "Castaway"), ("Castaway", "Sol"))]
        far, *refused = bench.plot(requests, rounds=2)
        require_routes(requests[:1], [far])
        ranges = [reply.get("error", {}).get("min_range_ly") for reply in refused]
        judge(f"{ship}: Castaway refused with a min_range_ly, {ranges}", sum(map(bool, ranges)),
              "ways", least=2)
        judge(f"{ship}: the slower refusal against {far['wall_ms']:.0f} ms for Beagle Point",
              max(reply["wall_ms"] for reply in refused) / far["wall_ms"], "times", most=1)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (targets, matrix, pending, pairs, refusals)}


def main() -> int:
    parser = argument_parser(__doc__)
    add_baseline_flag(parser)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--seed", type=int, default=1, help="of the random pairs")
    parser.add_argument("--repin", action="store_true",
                        help=f"judge {MATRIX.name}, then rewrite it")
    parser.add_argument("--routes", type=Path, help="append each request and its route here")
    args = parser.parse_args()

    bench = Bench(args)
    warm(args.data)
    for part in chosen(PARTS, args.only):
        PARTS[part](bench)
    bench.judge_all_plots()
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
