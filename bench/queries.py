"""Times start-up, look-ups and spatial queries on a store of the full twin galaxy."""

import statistics
import sys
from pathlib import Path

from common import argument_parser, copy_of, json_lines, judge, missed, serving, warm

STARTS = 21


def time_starts(jetcone: Path, store: Path, empty: Path) -> None:
    seconds: dict[Path, list[float]] = {store: [], empty: []}
    for _ in range(STARTS):
        for folder, times in seconds.items():
            with serving(jetcone, folder, ready=503 if folder == empty else 200) as taken:
                times.append(taken)
    full_ms, empty_ms = (1e3 * statistics.median(times) for times in seconds.values())
    judge(f"start to ready, {full_ms:.1f} ms against an empty store's {empty_ms:.1f} ms",
          full_ms / empty_ms, "times", most=3)


def time_lookups(build: Path, store: Path) -> None:
    with serving(build / "jetcone", store):
        bare, *lookups = json_lines([build / "bench/lookups", store, store / "jetcone.sock"])
    print(f"     /healthz: median {bare['median']} us, 99th percentile {bare['p99']} us")
    for row in lookups:
        judge(f"look-up by {row['kind']}, median {row['median']} us, 99th percentile "
              f"{row['p99']} us", row["p99"] / bare["p99"], "times", most=10)


def time_space(build: Path, store: Path) -> None:
    rows = json_lines([build / "bench/space", store])
    for row in rows:
        print(f"     fuel within {row['radius']:3} ly: agg250 {row['agg250']:.1f} us, scan to "
              f"the first hit {row['scan']:.1f} us")
    judge("any fuel within r, over those radii, against the scan",
          sum(row["scan"] for row in rows) / sum(row["agg250"] for row in rows), "times", least=10)


def main() -> int:
    args = argument_parser(__doc__).parse_args()

    warm(args.data)
    with copy_of(args.data, args.scratch / "queries") as store:
        time_starts(args.build / "jetcone", store, store / "empty")
        time_lookups(args.build, store)
        time_space(args.build, store)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
