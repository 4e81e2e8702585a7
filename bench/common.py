"""What the benchmark scripts share: running and timing things, and judging figures."""

import argparse
import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

Command = Sequence[str | Path]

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
    target = f"at most {most:g}" if most is not None else f"at least {least:g}"
    print(f"{'ok  ' if holds else 'MISS'} {what}: {figure:,.2f} {unit} (target: {target})",
          flush=True)
    if not holds:
        missed.append(what)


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


def json_lines(command: Command) -> list[Any]:
    return [json.loads(line) for line in run(command).output.splitlines()]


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


def answers(store: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as client:
        if client.connect_ex(str(store / "jetcone.sock")) != 0:
            return False
        client.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
        return bool(client.recv(1))


def status_of(store: Path) -> Any:
    """From the store's running server."""
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(store / "jetcone.sock"))
        client.sendall(b"GET /v1/status HTTP/1.0\r\n\r\n")
        return json.loads(client.makefile("rb").read().partition(b"\r\n\r\n")[2])


@contextlib.contextmanager
def serving(jetcone: Path, store: Path, *flags: str) -> Iterator[float]:
    """Runs a server, and gives the seconds until it first answered /readyz."""
    started = time.perf_counter()
    with subprocess.Popen([jetcone, "serve", "--data", store, *flags],
                          stderr=subprocess.DEVNULL) as server:
        try:
            while not answers(store):
                if server.poll() is not None:
                    raise SystemExit(f"the server on {store} did not start")
                time.sleep(0.0002)
            yield time.perf_counter() - started
        finally:
            server.terminate()
