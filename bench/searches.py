"""Compares the searches, and times proofs and refusals, on a store of the full twin galaxy."""

import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import argument_parser, chosen, judge, missed, run, warm

NO_ROUTE, GAVE_UP = 3, 6
NEAR, FARTHER = "-200,-50,450", "-400,-100,900"
SEARCHES = ["auto", "exact", "bfs", "bidirectional", "bfs --ellipse 0.01", "astar --greediness 1",
            "astar", "greedy"]
FIXED_RANGE_ONLY = ("bidirectional",)
BFS_TIMES_EXACT = 25


@dataclass
class Plot:
    reply: Any
    seconds: float
    resident_mb: float

    def __str__(self) -> str:
        if "error" not in self.reply:
            outcome = f"{self.reply['jumps']}{'*' if self.reply['optimal'] else ''}"
            ending = ", cut short" if self.reply["cut_short"] else ""
            return f"{outcome} in {self.seconds:.2f} s{ending}"
        if self.reply["error"]["code"] == "no_route":
            return "no route"
        return "out of time" if self.timed_out else "out of memory"

    @property
    def timed_out(self) -> bool:
        return "time limit" in self.reply.get("error", {}).get("message", "")


@dataclass
class Planner:
    jetcone: Path
    store: Path
    scratch: Path

    def plot(self, start: str, end: str, flags: str, limit_s: float = 15) -> Plot:
        """Times the whole command. A quick one is run three times, and the median kept."""
        command: list[str | Path] = [
            self.jetcone, "route", "--data", self.store, "--json",
            "--time-limit-ms", f"{limit_s * 1000:.0f}", *flags.split(), "--", start, end]
        runs = [run(command, exits=(0, NO_ROUTE, GAVE_UP))]
        if runs[0].seconds < 3:
            runs += [run(command, exits=(0, NO_ROUTE, GAVE_UP)) for _ in range(2)]
        median = sorted(runs, key=lambda one: one.seconds)[len(runs) // 2]
        return Plot(json.loads(median.output), median.seconds, median.resident_mb)


def contradictions(plots: list[Plot]) -> int:
    """Among the searches of one request: bounds, proofs and refusals that a found route belies."""
    replies = [plot.reply for plot in plots]
    routes = [reply for reply in replies if "error" not in reply]
    if not routes:
        sys.exit("no search found a route")
    fewest = min(route["jumps"] for route in routes)
    claims = [route["jumps" if route["optimal"] else "lower_bound"] for route in routes]
    codes = [reply["error"]["code"] for reply in replies if "error" in reply]
    return len([claim for claim in claims if claim > fewest]) + codes.count("no_route")


def compare(planner: Planner) -> None:
    columns: dict[tuple[str, str], list[Plot]] = {
        (FARTHER, "--range 50"): [], ("Colonia", "--range 50"): [],
        (NEAR, "--ship mandalay"): [], ("Colonia", "--ship mandalay"): []}
    print("| Search | 1,000 ly at 50 | Colonia at 50 | 500 ly, Mandalay | Colonia, Mandalay |")
    print("|---|---|---|---|---|")
    for search in SEARCHES:
        cells = []
        for (end, vessel), plots in columns.items():
            if search in FIXED_RANGE_ONLY and vessel.startswith("--ship"):
                cells.append("")
            else:
                plot = planner.plot("Sol", end, f"{vessel} --algorithm {search}")
                cells.append(str(plot))
                if "--ellipse" not in search:  # Its proofs hold only inside the ellipse.
                    plots.append(plot)
        print(f"| `{search}` | {' | '.join(cells)} |", flush=True)
    judge("claims that another search belies", sum(map(contradictions, columns.values())), "",
          most=0)


def time_proof(planner: Planner) -> None:
    exact = planner.plot("Sol", "Colonia", "--range 50 --algorithm exact", 600)
    if not exact.reply.get("optimal"):
        sys.exit(f"exact proved nothing: {exact}")
    bfs = planner.plot("Sol", "Colonia", "--range 50 --algorithm bfs --plot-memory 16G",
                       1.2 * BFS_TIMES_EXACT * exact.seconds)
    judge(f"exact, {exact}, against bfs, {bfs} after {bfs.seconds:.0f} s",
          bfs.seconds / exact.seconds, "times as fast", least=BFS_TIMES_EXACT)
    judge("the memory of exact, mapped pages included", exact.resident_mb, "MB", most=4000)


def check_bounds(planner: Planner) -> None:
    for ship in "explorer", "mandalay":
        for start, end in (("Sol", "Colonia"), ("Colonia", "Sol"), ("Wongi", "Colonia"),
                           ("Colonia", "Wongi"), ("Colonia", "Spase"), ("Spase", "Colonia")):
            route = planner.plot(start, end, f"--ship {ship} --effort thorough").reply
            judge(f"{ship}, {start} to {end}: {route['jumps']} jumps, at least "
                  f"{route['lower_bound']}", 100 - 100 * route["lower_bound"] / route["jumps"],
                  "% below", least=0, most=10)


def time_refusals(planner: Planner) -> None:
    baseline = planner.plot("Sol", "Beagle Point", "--ship explorer --effort thorough")
    if "error" in baseline.reply or baseline.reply["cut_short"]:
        sys.exit(f"Sol to Beagle Point: {baseline}")
    for start, end in ("Sol", "Castaway"), ("Castaway", "Sol"):
        refusal = planner.plot(start, end, "--ship explorer --effort thorough")
        range_ly = refusal.reply["error"]["min_range_ly"]
        jumps = planner.plot(start, end, f"--range {range_ly}").reply["jumps"]
        judge(f"{start} to {end}, refused in {refusal.seconds * 1000:.0f} ms ({jumps} jumps at "
              f"{range_ly} ly), against Sol to Beagle Point's {baseline.seconds * 1000:.0f} ms",
              refusal.seconds / baseline.seconds, "times", most=1)


def time_tree(planner: Planner) -> None:
    with tempfile.TemporaryDirectory(dir=planner.scratch) as folder:
        file = Path(folder, "sol.tree")
        tree: list[str | Path] = [planner.jetcone, "tree", "--data", planner.store, "--json"]
        built = run([*tree, "build", file, "--from", "Sol", "--range", "50", "--radius", "1000"])
        route = json.loads(run([*tree, "route", file, "--", NEAR]).output)
        print(f"A tree of {route['tree']['systems']:,} systems: {built.seconds:.1f} s, "
              f"{built.resident_mb:.0f} MB of memory, {file.stat().st_size / 1e6:.0f} MB on disk; "
              f"a route from it in {route['plan_ms']:.1f} ms")


PARTS = {"table": compare, "proof": time_proof, "bounds": check_bounds, "refusals": time_refusals,
         "tree": time_tree}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    args = parser.parse_args()

    warm(args.data)
    for part in chosen(PARTS, args.only):
        PARTS[part](Planner(args.build / "jetcone", args.data, args.scratch))
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
