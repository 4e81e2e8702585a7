"""Work that may wait, done off Tk's thread."""
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """Does one job at a time. Its thread never calls back, so it never touches Tk, and is a
    daemon, so that a server which hangs cannot keep EDMC from closing."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._finish: Callable[[], None] = lambda: None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def start(self, job: Callable[[], T], finish: Callable[[Future[T]], None]) -> None:
        assert not self.is_busy
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)

        self._finish = lambda: finish(outcome)
        self._thread = threading.Thread(target=run, name="jetcone", daemon=True)
        self._thread.start()

    def poll(self, wait_s: float = 0) -> None:
        """Calls `finish`, on this thread, if the job is done."""
        if self._thread is not None:
            self._thread.join(wait_s)
            if not self._thread.is_alive():
                self._thread = None
                self._finish()
