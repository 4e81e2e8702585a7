"""The baseline: an earlier commit of jetcone, built from git, with a store that it can open."""

import argparse
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from common import piped, run, stored_status, unmeasured, warm

RELEASE_1 = "4132072"
REPOSITORY = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Version:
    """A folder of built programs, and the store that they are run on."""

    build: Path
    store: Path

    @property
    def jetcone(self) -> Path:
        return self.build / "jetcone"


def add_baseline_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--baseline", default=RELEASE_1, metavar="COMMIT",
                        help="what to compare with; by default release 1")


def build_of(commit: str, cache: Path) -> Path:
    tree, partial = cache / commit, cache / f"{commit}.partial"
    if not tree.exists():
        partial.mkdir(parents=True, exist_ok=True)
        piped(["git", "-C", REPOSITORY, "archive", commit], ["tar", "-x", "-C", partial])
        partial.rename(tree)
    # An outer make hands its variables down. CC and CFLAGS should be alike, but not these.
    run(["make", "-s", f"-j{len(os.sched_getaffinity(0))}", "-C", tree, "BUILD=build", "STRICT=",
         "build/jetcone", "build/bench/plot"])
    return tree / "build"


def store_for(build: Path, ours: Version, cache: Path) -> Path:
    """Ours, unless its format is too new. Then the same systems, as that build imports them."""
    if subprocess.run([build / "jetcone", "status", "--data", ours.store],
                      capture_output=True).returncode == 0:
        return ours.store
    status = stored_status(ours.jetcone, ours.store)
    store = cache / str(status["cursor"])
    if not store.exists():
        print(f"     importing the baseline's store into {store}", flush=True)
        partial = store.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        cache.mkdir(parents=True, exist_ok=True)
        piped([ours.jetcone, "export", "--data", ours.store],
              [build / "jetcone", "import", "-", "--data", partial])
        partial.rename(store)
    if stored_status(build / "jetcone", store)["systems"] != status["systems"]:
        raise SystemExit(f"{store} does not hold the systems of {ours.store}")
    return store


def baseline_for(args: argparse.Namespace) -> Version | None:
    """None if it cannot be had, which counts as a miss."""
    try:
        commit = run(["git", "-C", REPOSITORY, "rev-parse", "--short=12", "--verify",
                      f"{args.baseline}^{{commit}}"]).output.decode().strip()
        print(f"     the baseline is commit {commit}", flush=True)
        build = build_of(commit, args.build / "baseline")
        store = store_for(build, Version(args.build, args.data), args.scratch / f"jetcone-{commit}")
    except (OSError, SystemExit) as failure:
        unmeasured(f"every comparison with {args.baseline}", str(failure).strip())
        return None
    warm(store)
    return Version(build, store)
