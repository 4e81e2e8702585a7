"""What disputes and history cost the feed, beside an earlier commit, and what a revert takes."""

import argparse
import itertools
import json
import statistics
import sys
import time
from pathlib import Path

from baseline import Version, add_baseline_flag, baseline_for
from common import argument_parser, json_lines, judge, missed, run, warm
from feed import Client, Relay, delays_ms, new_systems, our_service, require_most, service
from traffic import Traffic

BURST, BURSTS, PROBES, LIES = 25_000, 10, 1000, 102_000  # A few of the lies are true.


def ingest_s(store: Path, relay: Relay, frames: list[bytes]) -> float:
    started = time.perf_counter()
    relay.send(*frames)
    Client(store).await_all(relay)
    return time.perf_counter() - started


def compare(args: argparse.Namespace, baseline: Version) -> None:
    """The two take turns, so that the machine's moods fall on both."""
    traffic = Traffic(args.build, args.data, BURST * BURSTS // 10)
    frames = iter(traffic)
    bursts = [list(itertools.islice(frames, BURST)) for _ in range(BURSTS)]
    probes = new_systems(args, PROBES)
    seconds = [0.0, 0.0]
    delays: list[list[float]] = [[], []]

    with service(baseline, args.scratch / "baseline") as old, our_service(args) as new:
        for turn, probe in enumerate(probes):
            for which in (turn % 2, 1 - turn % 2):
                delays[which] += delays_ms(*(old, new)[which], traffic, [probe])
        for turn, burst in enumerate(bursts):
            for which in (turn % 2, 1 - turn % 2):
                seconds[which] += ingest_s(*(old, new)[which], burst)

    require_most(delays[0] + delays[1], probes * 2)
    judge(f"ingest of {BURST * BURSTS / seconds[1]:,.0f} messages a second, against "
          f"{BURST * BURSTS / seconds[0]:,.0f}", seconds[0] / seconds[1], "times", least=0.9)
    before, now = [statistics.median(times) for times in delays]
    judge(f"published to routable, median {now:.2f} ms against {before:.2f}", now / before, "times",
          most=1)


def time_revert(args: argparse.Namespace) -> None:
    """Half of the lies are about known systems, and half invent one. Honest traffic follows."""
    jetcone = args.build / "jetcone"
    traffic = Traffic(args.build, args.data, BURST)
    lies = [traffic.frame("journal/1", {"event": "Scan", **traffic.place(system), "StarType": "N",
                                        "DistanceFromArrivalLS": 0}, "Liar")
            for system in json_lines([args.build / "bench/day", args.data, str(LIES), "1"])]

    with our_service(args) as (store, relay):
        lied_s = ingest_s(store, relay, lies)
        ingest_s(store, relay, list(itertools.islice(traffic, BURST * 8)))
        run([jetcone, "compact", "--data", store])
        done = run([jetcone, "revert", "--sender", "Liar", "--json", "--data", store])
    judge("reverted", json.loads(done.output)["changes"], "changes", least=100_000)
    judge(f"their revert in {done.seconds:.1f} s, against {lied_s:.1f} s to ingest them",
          done.seconds / lied_s, "times", most=10)


def main() -> int:
    parser = argument_parser(__doc__)
    add_baseline_flag(parser)
    args = parser.parse_args()

    warm(args.data)
    if baseline := baseline_for(args):
        compare(args, baseline)
    time_revert(args)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
