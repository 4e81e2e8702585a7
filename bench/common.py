"""What the benchmark scripts share: running and timing things, and judging figures."""

import argparse
import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

Command = Sequence[str | Path]

PATIENCE_S = 60

missed: list[str] = []


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """With the flags that run.py gives to every benchmark."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"), help="where jetcone is")
    parser.add_argument("--data", type=Path, default=Path("/var/tmp/jetcone-twin"),
                        help="the full twin galaxy's store; galaxy.py makes it, and none writes it")
    parser.add_argument("--scratch", type=Path, default=Path("/var/tmp"),
                        help="a folder on the same file system")
    return parser


def judge(what: str, figure: float, unit: str, *, most: float | None = None,
          least: float | None = None) -> None:
    """Prints a figure beside its target, and notes a miss."""
    holds = (most is None or figure <= most) and (least is None or figure >= least)
    target = " and ".join(f"at {end} {limit:g}" for end, limit in (("least", least), ("most", most))
                          if limit is not None)
    print(f"{'ok  ' if holds else 'MISS'} {what}: {figure:,.2f} {unit} (target: {target})",
          flush=True)
    if not holds:
        missed.append(what)


def unmeasured(what: str, why: str) -> None:
    """A target that could not be measured does not hold."""
    print(f"MISS {what}: not measured: {why}", flush=True)
    missed.append(what)


def chosen(parts: Collection[str], only: Collection[str] | None) -> list[str]:
    """The parts that --only asks for. It says which that leaves out."""
    if left_out := [part for part in parts if only and part not in only]:
        print(f"     not measured, as asked: {', '.join(left_out)}", flush=True)
    return [part for part in parts if part not in left_out]


@dataclass
class Run:
    seconds: float
    resident_mb: float
    written_mb: float
    output: bytes


def run(command: Command, stdin: IO[bytes] | None = None,
        exits: Sequence[int] = (0,)) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        output, complaint = process.stdout.read(), process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in exits:
        raise SystemExit(f"{command[0]} failed: {complaint.decode()}")
    return Run(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6,
               usage.ru_oublock * 512 / 1e6, output)


def piped(generator: Command, command: Command) -> Run:
    with subprocess.Popen(generator, stdout=subprocess.PIPE) as source:
        done = run(command, source.stdout)
    if source.returncode != 0:
        raise SystemExit(f"{generator[0]} failed with status {source.returncode}")
    return done


def json_lines(command: Command) -> list[Any]:
    if not (lines := run(command).output.splitlines()):
        raise SystemExit(f"{command[0]} wrote nothing")
    return [json.loads(line) for line in lines]


def await_true(condition: Callable[[], object], what: str) -> None:
    """It asks often, since the wait may be what is timed."""
    deadline = time.perf_counter() + PATIENCE_S
    while not condition():
        if time.perf_counter() > deadline:
            raise SystemExit(f"timed out waiting for {what}")
        time.sleep(0.0002)


def stored_status(jetcone: Path, store: Path) -> Any:
    return json.loads(run([jetcone, "status", "--json", "--data", store]).output)


def size_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def warm(store: Path) -> None:
    """Reads the store into the page cache."""
    subprocess.run(["cat", *(store / "index").iterdir()], stdout=subprocess.DEVNULL, check=True)


@contextlib.contextmanager
def copy_of(store: Path, to: Path) -> Iterator[Path]:
    """A store to write to, on the same file system. It shares the immutable files."""
    shutil.copytree(store / "index", to / "index", copy_function=os.link)
    try:
        shutil.copy(store / "changes.mdb", to)
        yield to
    finally:
        shutil.rmtree(to)


def readiness(store: Path) -> int | None:
    """The HTTP status of /readyz, if the store's server answers."""
    with socket.socket(socket.AF_UNIX) as client:
        if client.connect_ex(str(store / "jetcone.sock")) != 0:
            return None
        client.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
        words = client.recv(len("HTTP/1.0 200")).split()
        return int(words[1]) if words else None


def answers(store: Path) -> bool:
    return readiness(store) is not None


def get(store: Path, target: str) -> Any:
    """From the store's running server."""
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(store / "jetcone.sock"))
        client.sendall(f"GET {target} HTTP/1.0\r\n\r\n".encode())
        return json.loads(client.makefile("rb").read().partition(b"\r\n\r\n")[2])


def status_of(store: Path) -> Any:
    return get(store, "/v1/status")


@contextlib.contextmanager
def serving(jetcone: Path, store: Path, *flags: str, ready: int = 200) -> Iterator[float]:
    """Runs a server, and gives the seconds until it first answered /readyz with that status."""
    started = time.perf_counter()
    with subprocess.Popen([jetcone, "serve", "--data", store, *flags],
                          stderr=subprocess.DEVNULL) as server:
        try:
            await_true(lambda: server.poll() is not None or readiness(store) == ready,
                       f"the server on {store}")
            if server.returncode is not None:
                raise SystemExit(f"the server on {store} did not start")
            yield time.perf_counter() - started
        finally:
            server.terminate()
    if server.returncode != 0:
        raise SystemExit(f"the server on {store} ended with status {server.returncode}")
