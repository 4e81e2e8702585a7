"""Times importing fat gzipped lines, shaped like Spansh's galaxy dump, against `gzip -dc`.

The target is a ratio of at most 1. Each takes its turn three times, and the medians are compared.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import fat_dump

ROUNDS = 3


def timed(command: list[str | Path], output: int) -> tuple[float, bytes]:
    started = time.perf_counter()
    done = subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started, done.stdout


def measure(jetcone: Path, folder: Path, unpacked_bytes: int) -> float:
    dump = folder / "fat.json.gz"
    systems = fat_dump.write(dump, unpacked_bytes)
    inflating, importing = [], []
    for turn in range(ROUNDS):
        inflating.append(timed(["gzip", "-dc", dump], subprocess.DEVNULL)[0])
        seconds, reply = timed([jetcone, "import", dump, "--json", "--data", folder / str(turn)],
                               subprocess.PIPE)
        if json.loads(reply)["added"] != systems:
            sys.exit(f"expected {systems} systems, and got {reply.decode()}")
        importing.append(seconds)

    baseline, ours = statistics.median(inflating), statistics.median(importing)
    print(f"{unpacked_bytes / 1e9:.1f} GB, {dump.stat().st_size / 1e6:.0f} MB gzipped, "
          f"{systems:,} systems")
    print(f"gzip -dc {baseline:.2f} s, import {ours:.2f} s: "
          f"{ours / baseline:.2f} times (target: at most 1)")
    return ours / baseline


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="where jetcone is")
    parser.add_argument("--scratch", type=Path, required=True, help="a folder with 400 MB free")
    parser.add_argument("--gigabytes", type=float, default=2.0, help="of unpacked text")
    args = parser.parse_args()

    args.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=args.scratch) as folder:
        return int(measure(args.build / "jetcone", Path(folder), int(args.gigabytes * 1e9)) > 1)


if __name__ == "__main__":
    sys.exit(main())
