"""Keeps a table equal to a galaxy.

A table with a cursor follows the changes. Without one that the galaxy still knows, it is compared
region by region, and only what differs is fetched. That one way serves for a new table, a load that
was cut short, a big import and a long absence. Each region may be read at a later cursor than the
last, so the changes are then applied from the cursor at which the comparing began.
"""

import contextlib
import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from . import _table
from ._errors import Error, Unreachable
from ._replies import Change, Changes, Synced
from ._source import Box, Buckets, Selection, Source, listed

BUCKET_SYSTEMS = 16  # So about that many are fetched for one that differs.
BUCKETS_MAX = 99_999
PAGE_CHANGES = 10_000
COMMIT_CHANGES = 100_000  # Each commit reads the whole column of id64s.
COMPARISONS_MAX = 5
RETRY_S = 0.5

Result = TypeVar("Result")
log = logging.getLogger("jetcone")


def patiently(step: Callable[[], Result], patience_s: float) -> Result:
    """Tries again through a failure that should pass."""
    deadline = None
    while True:
        try:
            return step()
        except Error as error:
            if not isinstance(error, Unreachable) and error.code not in ("busy", "seeding"):
                raise
            if deadline is None:
                deadline = time.monotonic() + patience_s
                log.warning("%s", error)
            if time.monotonic() >= deadline:
                raise
        time.sleep(RETRY_S)


def sync(source: Source, file: Path, verify: bool, patience_s: float) -> Synced:
    with contextlib.ExitStack() as stack:
        table = patiently(lambda: stack.enter_context(_table.opened(file)), patience_s)
        synced = _Sync(source, table, patience_s).run(verify)
    return synced


class _Sync:
    def __init__(self, source: Source, table: _table.Table, patience_s: float) -> None:
        self._source, self._table, self._patience_s = source, table, patience_s
        self._changes = self._fetched = 0

    def run(self, verify: bool) -> Synced:
        cursor = None if verify else self._table.cursor()
        for _ in range(COMPARISONS_MAX + 1):
            try:
                cursor = self._follow(cursor or self._compare())
                return Synced(cursor=cursor, changes=self._changes, fetched=self._fetched)
            except Error as error:
                if error.code != "cursor_expired":
                    raise
                cursor = None
        raise Error("cursor_expired", "the cursor expires before the table has caught up; "
                                      "give the server a longer --keep-changes")

    def _follow(self, cursor: str) -> str:
        changes: list[Change] = []
        while True:
            page: Changes = patiently(partial(self._source.get, "/v1/changes", since=cursor,
                                              limit=str(PAGE_CHANGES), wait="0"), self._patience_s)
            changes += page["changes"]
            cursor = page["cursor"]
            if len(changes) >= COMMIT_CHANGES or not page["more"]:
                self._table.apply(changes, cursor)
                self._changes += len(changes)
                changes = []
            if not page["more"]:
                return cursor

    def _compare(self) -> str:
        listing = patiently(partial(self._source.get, "/v1/export/regions"), self._patience_s)
        start: str = listing["cursor"]
        theirs = {tuple(region["box"]): region["systems"] for region in listing["regions"]}
        ours = self._table.regions()
        log.info("comparing %d regions with %s", len(theirs), self._source)
        self._table.set_cursor(None)
        for box in theirs | ours:
            shared = min(theirs.get(box, 0), ours.get(box, 0))
            self._fetched += patiently(partial(self._mend, box, shared, start), self._patience_s)
        return start

    def _mend(self, box: Box, shared: int, start: str) -> int:
        """`shared` is the most systems that both sides can have in the region."""
        buckets = self._differing(box, shared, start) if shared else Buckets(1, [0])
        if not buckets.chosen:
            return 0
        reader = self._source.reader()
        with contextlib.closing(reader.batches(Selection(box), buckets)) as batches:
            fetched = self._table.replace(box, buckets, batches)
        _check_follows(reader.cursor, start)
        return fetched

    def _differing(self, box: Box, systems: int, start: str) -> Buckets:
        # An even number would see only the few low bits of an id64 that vary least.
        count = min(systems // BUCKET_SYSTEMS | 1, BUCKETS_MAX)
        theirs = self._source.get("/v1/export/digests", box=listed(box), buckets=str(count))
        _check_follows(theirs["cursor"], start)
        ours = self._table.digests(box, count)
        return Buckets(count, [bucket for bucket, digest in enumerate(theirs["digests"])
                               if digest != ours.get(bucket, 0)])


def _check_follows(cursor: str | None, start: str) -> None:
    """Otherwise the changes after `start` would not make up for what was read at `cursor`."""
    (history, number), (first_history, first) = (str(one).split("-") for one in (cursor, start))
    if history != first_history or int(number) < int(first):
        raise Error("cursor_expired", "the galaxy was replaced while it was being read")
