"""Runs every benchmark on the full twin galaxy, which the first of them imports.

It takes about three hours, and 30 GB in the scratch folder.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from baseline import add_baseline_flag

BENCHMARKS = ["galaxy", "fat_import", "seed", "month", "queries", "routes", "quality", "busy",
              "order", "searches", "export", "frames", "replicas", "feed", "trust"]
ROOM_BYTES = 30e9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="where jetcone is")
    parser.add_argument("--scratch", type=Path, default=Path("/var/tmp"), help="a folder on disk")
    parser.add_argument("--repin", action="store_true", help="for routes.py")
    add_baseline_flag(parser)
    args = parser.parse_args()
    if shutil.disk_usage(args.scratch).free < ROOM_BYTES:
        parser.error(f"{args.scratch} has under {ROOM_BYTES / 1e9:.0f} GB free")

    # No flag that leaves something out is handed on, so a script that succeeds has measured all.
    flags = {"routes": ["--baseline", args.baseline, *["--repin"] * args.repin],
             "quality": ["--baseline", args.baseline],
             "trust": ["--baseline", args.baseline]}
    failed = []
    with tempfile.TemporaryDirectory(prefix="jetcone-bench-", dir=args.scratch) as scratch:
        for name in BENCHMARKS:
            print(f"\n{name}.py", flush=True)
            done = subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"),
                                   "--build", args.build, "--scratch", scratch,
                                   "--data", Path(scratch, "galaxy"), *flags.get(name, [])])
            if done.returncode != 0:
                failed.append(name)
    print(f"\nMissed a target, or did not measure one: {', '.join(failed)}" if failed
          else "\nAll targets hold.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
