"""What disputes and history cost the feed, beside another version, and how long a revert takes.

The other version must be able to open --data, so let it import that. Without it, only the revert
is measured.
"""

import argparse
import contextlib
import itertools
import json
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from common import argument_parser, copy_of, json_lines, judge, missed, run, serving, warm
from feed import Client, Relay, delays_ms
from traffic import Traffic

BURST, BURSTS, PROBES, LIES = 25_000, 10, 1000, 102_000  # A few of the lies are true.
Service = tuple[Path, Relay]


@contextlib.contextmanager
def service(args: argparse.Namespace, jetcone: Path, name: str) -> Iterator[Service]:
    relay = Relay()
    with copy_of(args.data, args.scratch / name) as store:
        with serving(jetcone, store, "--relay", relay.endpoint):
            relay.await_subscriber()
            yield store, relay


def ingest_s(store: Path, relay: Relay, frames: list[bytes]) -> float:
    started = time.perf_counter()
    relay.send(*frames)
    if Client(store).lost(relay) != 0:
        raise SystemExit("messages were lost")
    return time.perf_counter() - started


def compare(args: argparse.Namespace) -> None:
    """The two take turns, so that the machine's moods fall on both."""
    traffic = Traffic(args.build, args.data, BURST * BURSTS // 10)
    frames = iter(traffic)
    bursts = [list(itertools.islice(frames, BURST)) for _ in range(BURSTS)]
    probes = json_lines([args.build / "bench/day", args.data, str(2 * PROBES), "2"])[::2]
    seconds = [0.0, 0.0]
    delays: list[list[float]] = [[], []]

    with service(args, args.baseline, "old") as old, \
            service(args, args.build / "jetcone", "new") as new:
        for turn, probe in enumerate(probes):
            probe["neighbour"] = probe["coords"] | {"y": probe["coords"]["y"] + 100}
            for which in (turn % 2, 1 - turn % 2):
                delays[which] += delays_ms(*(old, new)[which], traffic, [probe])
        for turn, burst in enumerate(bursts):
            for which in (turn % 2, 1 - turn % 2):
                seconds[which] += ingest_s(*(old, new)[which], burst)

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

    with service(args, jetcone, "lied-to") as (store, relay):
        lied_s = ingest_s(store, relay, lies)
        ingest_s(store, relay, list(itertools.islice(traffic, BURST * 8)))
        run([jetcone, "compact", "--data", store])
        done = run([jetcone, "revert", "--sender", "Liar", "--json", "--data", store])
    judge(f"revert of {json.loads(done.output)['changes']:,} changes in {done.seconds:.1f} s, "
          f"against {lied_s:.1f} s to ingest them",
          done.seconds / lied_s, "times", most=10)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--baseline", type=Path, help="the other version's jetcone")
    args = parser.parse_args()

    warm(args.data)
    if args.baseline:
        compare(args)
    time_revert(args)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
