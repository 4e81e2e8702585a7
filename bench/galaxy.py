"""Imports the full twin galaxy into a new store, and takes a hundred days of changes into a copy.

Times are compared with `twin-galaxy | wc -c`. A day goes in through `jetcone import`, so its time
and bytes cover reading, merging, the log and the compaction, in a process that starts afresh.
"""

import json
import statistics
import sys
from pathlib import Path

from common import (Command, Run, argument_parser, copy_of, judge, missed, piped, run, size_bytes,
                    unmeasured, warm)
from planners import pins_ratio

DAY_CHANGES = 65_000


def import_twin(build: Path, store: Path, twin: Command, baseline_s: float) -> None:
    command: Command = [build / "jetcone", "import", "-", "--json", "--data", store]
    fresh = piped(twin, command)
    systems = json.loads(fresh.output)["added"]
    judge(f"size, {size_bytes(store):,} bytes for {systems:,} systems",
          size_bytes(store) / systems, "bytes a system", most=10)
    judge(f"import time, {fresh.seconds:.0f} s", fresh.seconds / baseline_s, "times", most=2)
    judge("import memory", fresh.resident_mb, "MB", most=2000)


def import_again(build: Path, store: Path, twin: Command) -> None:
    """Another seed gives other stars under many of the same addresses, so nearly all changes.
    Without --force, an import refuses to contradict so much."""
    again = piped([*twin, "--seed", "2"],
                  [build / "jetcone", "import", "-", "--force", "--json", "--data", store])
    counts = json.loads(again.output)
    if counts["added"] + counts["changed"] <= counts["unchanged"]:
        raise SystemExit(f"too little of the second dump took: {counts}")
    judge(f"memory of a full dump over a full store, {counts['added']:,} added and "
          f"{counts['changed']:,} changed in {again.seconds:.0f} s", again.resident_mb, "MB",
          most=2000)


def take_in(build: Path, store: Path, changes: int, seed: int) -> Run:
    dump = store.with_suffix(".json")
    dump.write_bytes(run([build / "bench/day", store, str(changes), str(seed)]).output)
    taken = run([build / "jetcone", "import", dump, "--json", "--data", store])
    dump.unlink()
    counts = json.loads(taken.output)
    if counts["added"] + counts["changed"] < 0.999 * changes:
        raise SystemExit(f"too few of {changes} changes took: {counts}")
    return taken


def live_days(build: Path, store: Path, count: int, baseline_s: float) -> None:
    fresh_bytes = size_bytes(store / "index")
    warm(store)
    small = [take_in(build, store, 100, 0)]
    days, largest = [], 0
    for day in range(1, count + 1):
        days.append(take_in(build, store, DAY_CHANGES, day))
        largest = max(largest, size_bytes(store / "index"))
    small.append(take_in(build, store, 100, count + 1))

    slowest_s = max(day.seconds for day in days)
    judge(f"mean written in {count} days", statistics.mean(day.written_mb for day in days), "MB",
          most=350)
    judge("most written in a day", max(day.written_mb for day in days), "MB", most=500)
    judge(f"slowest day, {slowest_s:.1f} s (the mean is "
          f"{statistics.mean(day.seconds for day in days):.1f} s)", slowest_s / baseline_s, "times",
          most=0.1)
    judge("written for 100 changes, before or after those days",
          max(taken.written_mb for taken in small), "MB", most=10)
    judge(f"size after them against the fresh import, which lacks their new systems (at most "
          f"{largest / fresh_bytes:.2f} on the way)", size_bytes(store / "index") / fresh_bytes,
          "times", most=1.5)
    run([build / "jetcone", "verify", "--data", store])


def compare_routes(build: Path, aged: Path, fresh: Path) -> None:
    warm(aged)
    warm(fresh)
    judge("time of the pinned routes after them", pins_ratio(build, aged, fresh), "times", most=1.2)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--days", type=int, default=100)
    args = parser.parse_args()

    twin = [args.build / "bench/twin-galaxy"]
    baseline_s = piped(twin, ["wc", "-c"]).seconds
    print(f"     twin-galaxy | wc -c: {baseline_s:.1f} s", flush=True)
    if args.data.exists():
        unmeasured("the first import", f"{args.data} exists already")
    else:
        import_twin(args.build, args.data, twin, baseline_s)
    with copy_of(args.data, args.scratch / "days") as store:
        live_days(args.build, store, args.days, baseline_s)
        compare_routes(args.build, store, args.data)
        import_again(args.build, store, twin)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
