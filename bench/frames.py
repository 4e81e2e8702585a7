"""The Python package on the full twin galaxy: Arrow, Parquet and routes, each beside its baseline.

Each starts in a new process, from a warm index. Arrow is timed from opening the store until pyarrow
has had the last batch, and keeps none. Parquet is timed as a whole process, and its memory is the
peak resident size, mapped pages of the index included.
"""

import argparse
import contextlib
import ctypes
import importlib
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.dataset

from common import (Command, argument_parser, chosen, judge, missed, piped, run, size_bytes,
                    stored_status, warm)
from pins import PINS

RECIPE = Path(__file__).resolve().parents[1] / "examples/to_parquet.sql"
ROUNDS = 5

ARROW = """import sys, time, jetcone, pyarrow
started = time.perf_counter()
systems = jetcone.open(sys.argv[1]).systems(columns=["id64", "x", "y", "z", "class"])
rows = sum(map(len, pyarrow.RecordBatchReader.from_stream(systems)))
print(rows, time.perf_counter() - started)"""
PARQUET = "import sys, jetcone; jetcone.open(sys.argv[1]).to_parquet(sys.argv[2])"
DUCKDB = """import os, sys, duckdb
os.chdir(sys.argv[1])
duckdb.sql("SET enable_progress_bar = false;" + open(sys.argv[2]).read())
os.rename("stars.parquet", os.environ["FILE"] + ".parquet")"""


def python(code: str, *arguments: Path) -> Command:
    return [sys.executable, "-c", code, *arguments]


def export(args: argparse.Namespace) -> Command:
    return [args.build / "jetcone", "export", "--data", args.data]


def check_rows(args: argparse.Namespace, what: str, rows: int) -> None:
    if rows != (systems := stored_status(args.build / "jetcone", args.data)["systems"]):
        raise SystemExit(f"{what} has {rows} rows for {systems} systems")


def arrow(args: argparse.Namespace) -> None:
    """The export goes nowhere, which is its quickest."""
    rows, ours_s = map(float, run(python(ARROW, args.data)).output.split())
    check_rows(args, "the stream", int(rows))
    started = time.perf_counter()
    subprocess.run(export(args), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    theirs_s = time.perf_counter() - started
    judge(f"id64, position and class into Arrow, {rows / ours_s / 1e6:.0f} million rows a "
          f"second, against export's {rows / theirs_s / 1e6:.1f}", theirs_s / ours_s, "times",
          least=10)


def parquet(args: argparse.Namespace) -> None:
    def written(folder: str, what: str) -> str:
        check_rows(args, what, pyarrow.dataset.dataset(folder).count_rows())
        return f"{size_bytes(Path(folder)) / 1e9:.1f} GB"

    with tempfile.TemporaryDirectory(dir=args.scratch) as folder:
        ours = run(python(PARQUET, args.data, Path(folder, "galaxy")))
        our_size = written(folder, "the data set")
    with tempfile.TemporaryDirectory(dir=args.scratch) as folder:
        # In pieces, as in the manual.
        duckdb = shlex.join(map(str, python(DUCKDB, Path(folder), RECIPE)))
        theirs = piped(export(args), ["split", "-l", "16000000", "--filter", duckdb])
        their_size = written(folder, "DuckDB's data set")
    judge(f"all columns to Parquet, {our_size} in {ours.seconds:.1f} s, against {their_size} in "
          f"{theirs.seconds:.1f} s for export | duckdb", ours.seconds / theirs.seconds, "times",
          most=0.2)
    judge("its memory", ours.resident_mb / 1000, "GB", most=2)


def routes(args: argparse.Namespace) -> None:
    """The C call is timed bare: its request is already JSON, and its reply is not read."""
    jetcone = importlib.import_module("jetcone")
    library = ctypes.CDLL(str(args.build / "libjetcone.so.0"))
    store, view, reply = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    if (library.jetcone_open(bytes(args.data), ctypes.byref(store), None)
            or library.jetcone_pin(store, ctypes.byref(view), None)):
        raise SystemExit(f"cannot open {args.data}")
    library.jetcone_close(store)

    medians = []
    with contextlib.closing(jetcone.open(args.data)) as galaxy:
        for pin in PINS:
            fields = pin.request({"permits": "all"})
            request = json.dumps(fields).encode()
            start, goal = fields.pop("from"), fields.pop("to")
            rounds = []
            for _ in range(1 + ROUNDS):
                began = time.perf_counter()
                if library.jetcone_route(view, request, None, ctypes.byref(reply), None):
                    raise SystemExit(f"there is no route for {pin}")
                between = time.perf_counter()
                galaxy.route(start, goal, **fields)
                rounds.append((between - began, time.perf_counter() - between))
                library.free(reply)
            medians.append([statistics.median(times) for times in zip(*rounds[1:])])
    library.jetcone_unpin(view)
    c_s, python_s = (statistics.fmean(times) for times in zip(*medians))
    judge(f"a pinned route from Python, {python_s * 1000:.1f} ms on average, against "
          f"{c_s * 1000:.1f} ms for the C call", python_s / c_s, "times", most=1.1)


def main() -> int:
    parts = {part.__name__: part for part in (arrow, parquet, routes)}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts)
    args = parser.parse_args()

    # Where `make python` installs the package.
    os.environ["PYTHONPATH"] = str(args.build.resolve() / "python")
    sys.path.insert(0, os.environ["PYTHONPATH"])
    for name in chosen(parts, args.only):
        warm(args.data)
        parts[name](args)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
