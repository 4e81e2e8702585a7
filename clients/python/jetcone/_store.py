"""A data folder or a snapshot, read by libjetcone in this process."""

from __future__ import annotations

import math
import os
import threading
import time
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from ctypes import c_void_p, pointer
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _library
from ._errors import Error
from ._source import Batches, Box, Buckets, Selection, region_at, to_json

if TYPE_CHECKING:
    import pyarrow

READERS_MAX = 8  # Each holds up to 150 MB for Parquet.
POLL_S = 0.02
WAIT_MAX_S = 25


@dataclass
class _Opened:
    handle: c_void_p
    process: int
    users: int = 0


# A process can have a data folder open only once, so its galaxies share one handle. The lock is
# reentrant because a garbage collection can release one while another is being opened.
_opened: dict[object, _Opened] = {}
_lock = threading.RLock()


def _acquire(key: object, folder: Path) -> _Opened:
    with _lock:
        opened = _opened.get(key) or _Opened(
            _library.handle(_library.open_store, _library.text(str(folder))), os.getpid())
        opened.users += 1
        _opened[key] = opened
        return opened


def _release(key: object) -> None:
    with _lock:
        opened = _opened[key]
        opened.users -= 1
        if opened.users == 0 and opened.process == os.getpid():
            _library.close_store(_opened.pop(key).handle)


class Store:
    def __init__(self, folder: str | os.PathLike[str], threads: int, plot_memory: int) -> None:
        if threads < 0 or plot_memory < 0:
            raise Error("bad_request", "threads and plot_memory: give 0 or more")
        self._folder = Path(folder).expanduser().resolve()
        self._threads, self._plot_memory = threads, plot_memory
        self._has_log = (self._folder / "changes.mdb").exists()
        key = self._folder if self._has_log else object()
        self._opened = _acquire(key, self._folder)
        # At exit another thread may still be using it.
        weakref.finalize(self, _release, key).atexit = False

    def __str__(self) -> str:
        return str(self._folder)

    @property
    def _handle(self) -> c_void_p:
        if self._has_log and self._opened.process != os.getpid():
            raise Error("bad_request", f"{self} was open when this process was forked: close it "
                                       "first, start processes by spawn, or use a snapshot")
        return self._opened.handle

    def get(self, path: str, **params: str) -> Any:
        if path == "/v1/changes":
            return self._changes(params["since"], int(params["limit"]), float(params["wait"]))
        return self.reader().ask(f"GET {path}", params)

    def post(self, path: str, body: dict[str, Any]) -> Any:
        # Nobody else is waiting, so a request may allow more time than a server would.
        time_s = 0 if body.get("time_limit_ms") is None else math.inf
        limits = _library.Limits(time_s, self._plot_memory, self._threads)
        return self.reader().ask(f"POST {path}", body, limits)

    def reader(self) -> View:
        return View(_library.handle(_library.pin, self._handle))

    def _changes(self, since: str, limit: int, wait_s: float) -> Any:
        if not 0 <= wait_s <= WAIT_MAX_S:
            raise Error("bad_request", f"wait: give a number from 0 to {WAIT_MAX_S}")
        deadline = time.monotonic() + wait_s
        while True:
            page = _library.reply(_library.changes, self._handle, _library.text(since), limit)
            if page["changes"] or time.monotonic() >= deadline:
                return page
            since = page["cursor"]
            time.sleep(POLL_S)


class View:
    """The stars at one cursor."""

    def __init__(self, handle: c_void_p) -> None:
        self._handle = handle
        weakref.finalize(self, _library.unpin, handle).atexit = False
        self.cursor: str | None = _library.cursor(handle).decode()

    def ask(self, endpoint: str, request: object, limits: _library.Limits | None = None) -> Any:
        question = _library.Question(_library.text(endpoint), to_json(request),
                                     limits and pointer(limits))
        return _library.interruptible_reply(self._handle, question)

    def batches(self, selection: Selection, wanted: Buckets | None = None) -> Batches:
        from . import _arrow
        yield from _arrow.read(self._handle, selection)

    def each_region(self, selection: Selection, edge_ly: int,
                    use: Callable[[Box, Iterator[pyarrow.RecordBatch]], None]) -> None:
        stopping = threading.Event()

        def read(box: Box) -> Batches:
            for batch in self.batches(replace(selection, box=box)):
                if stopping.is_set():
                    raise CancelledError
                yield batch

        sizes: Counter[Box] = Counter()
        for listed in self.ask("GET /v1/export/regions", {})["regions"]:
            x, y, z = listed["box"][::2]
            sizes[region_at(x, y, z, edge_ly)] += listed["systems"]
        pool = ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), READERS_MAX))
        try:
            # The largest go first, so that no thread is left with a large one at the end.
            tasks = [pool.submit(use, region, read(box)) for region, _ in sizes.most_common()
                     if (box := _overlap(region, selection.box))]
            for task in as_completed(tasks):
                task.result()
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)


def _overlap(box: Box, other: Box | None) -> Box | None:
    if other is None:
        return box
    ends = tuple(min(pair) if i % 2 else max(pair) for i, pair in enumerate(zip(box, other)))
    return ends if all(low <= high for low, high in zip(ends[::2], ends[1::2])) else None
