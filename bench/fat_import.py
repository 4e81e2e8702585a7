"""Times importing fat gzipped lines, shaped like Spansh's galaxy dump, against `gzip -dc`."""

import json
import statistics
import sys
import tempfile
from pathlib import Path

import fat_dump
from common import argument_parser, judge, missed, run

ROUNDS = 3


def measure(jetcone: Path, folder: Path, unpacked_bytes: int) -> None:
    dump = folder / "fat.json.gz"
    systems = fat_dump.write(dump, unpacked_bytes)
    inflating, importing = [], []
    for turn in range(ROUNDS):
        inflating.append(run(["sh", "-c", 'exec gzip -dc "$0" > /dev/null', dump]).seconds)
        done = run([jetcone, "import", dump, "--json", "--data", folder / str(turn)])
        if json.loads(done.output)["added"] != systems:
            sys.exit(f"expected {systems} systems, and got {done.output.decode()}")
        importing.append(done.seconds)

    baseline, ours = statistics.median(inflating), statistics.median(importing)
    print(f"     {unpacked_bytes / 1e9:.1f} GB, {dump.stat().st_size / 1e6:.0f} MB gzipped, "
          f"{systems:,} systems: gzip -dc {baseline:.2f} s, import {ours:.2f} s")
    judge("importing fat lines, against gzip -dc", ours / baseline, "times", most=1)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--gigabytes", type=float, default=2.0, help="of unpacked text")
    args = parser.parse_args()

    args.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=args.scratch) as folder:
        measure(args.build / "jetcone", Path(folder), int(args.gigabytes * 1e9))
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
