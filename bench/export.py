"""Exports the full twin galaxy as JSON lines, beside the generator writing its own.

Both write into a pipe that `wc -lc` drains. The memory is the process's own, without the index's
pages, which are mapped from the page cache and can be dropped at any time.
"""

import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from common import Command, argument_parser, judge, missed, size_bytes, stored_status, warm

BUBBLE = "-500,500,-500,500,-500,500"

# Any process notes which pages it has checked, in a bit for every 32 bytes of the index.
BITMAP_SHARE = 1 / 256


@dataclass
class Stream:
    seconds: float
    lines: int
    size: int
    own_mb: float

    def __str__(self) -> str:
        return f"{self.size / 1e9:.1f} GB in {self.seconds:.1f} s"


def drain(command: Command) -> Stream:
    started, own_kb = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as source, \
            subprocess.Popen(["wc", "-lc"], stdin=source.stdout, stdout=subprocess.PIPE) as counter:
        while source.poll() is None:
            status = Path(f"/proc/{source.pid}/status").read_text()
            if found := re.search(r"RssAnon:\s*(\d+)", status):
                own_kb = max(own_kb, int(found[1]))
            time.sleep(0.02)
        lines, size = map(int, counter.communicate()[0].split())
    if source.returncode != 0:
        raise SystemExit(f"{command[0]} failed with status {source.returncode}")
    return Stream(time.perf_counter() - started, lines, size, own_kb * 1024 / 1e6)


def main() -> int:
    args = argument_parser(__doc__).parse_args()

    export: Command = [args.build / "jetcone", "export", "--data", args.data]
    warm(args.data)
    whole, part = drain(export), drain([*export, "--box", BUBBLE])
    systems = stored_status(args.build / "jetcone", args.data)["systems"]
    if whole.lines != systems:
        raise SystemExit(f"the export has {whole.lines} lines for {systems} systems")
    generator = drain([args.build / "bench/twin-galaxy"])
    judge(f"export, {whole}, against the generator's {generator}",
          whole.seconds / generator.seconds, "times", most=1)
    bitmap_mb = size_bytes(args.data / "index") * BITMAP_SHARE / 1e6
    judge(f"export's own memory, {whole.own_mb:.1f} MB against {part.own_mb:.1f} MB for a box; "
          f"growth beyond the index's bitmap of {bitmap_mb:.1f} MB",
          whole.own_mb - part.own_mb - bitmap_mb, "MB", most=1)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
