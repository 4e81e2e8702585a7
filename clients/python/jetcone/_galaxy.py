"""The calls, which are the same for a store, a snapshot and a server."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex, cast

from ._errors import Error
from ._replies import Changes, Found, Fuel, Location, Nearby, Route, Synced, System
from ._source import Selection, Source, listed
from ._systems import Systems

# A name, an id64, x, y and z in ly, or anything that a reply gave for a system.
Place = str | SupportsIndex | Sequence[float] | Mapping[str, object]
Names = str | Iterable[str] | None


class Galaxy:
    """From `jetcone.open` or `jetcone.connect`. Threads may share one.

    Each call sees the latest stars. Replies are the HTTP API's, and refusals raise `jetcone.Error`.
    """

    def __init__(self, source: Source) -> None:
        self._open_source: Source | None = source

    def __repr__(self) -> str:
        return f"<jetcone.Galaxy {self._open_source or 'closed'}>"

    def __enter__(self) -> Galaxy:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Calls that are running go on, and what `systems` gave stays readable."""
        self._open_source = None

    @property
    def _source(self) -> Source:
        if (source := self._open_source) is None:
            raise Error("bad_request", "the galaxy has been closed")
        return source

    def system(self, name_or_id: str | SupportsIndex) -> System:
        """By its name in any case, or its id64."""
        return cast(System, self._source.get(f"/v1/systems/{name_or_id}"))

    def look_up(self, names_or_ids: Iterable[str | SupportsIndex]) -> Found:
        """Up to 10,000 at once. One that is unknown or ambiguous is None."""
        names: list[object] = [names_or_ids] if isinstance(names_or_ids, str) else [*names_or_ids]
        return cast(Found, self._source.post("/v1/systems", {"systems": names}))

    def locate(self, name_or_id: str | SupportsIndex) -> Location:
        """Where any system is, visited or not."""
        return cast(Location, self._source.get("/v1/locate", system=str(name_or_id)))

    def near(self, system: Place | None = None, *, radius: float | None = None,
             classes: Names = None, scoopable: bool | None = None, limit: int | None = None,
             **params: object) -> Nearby:
        """The nearest systems, nearest first. The centre may also be given as `x`, `y` and `z`."""
        centre = _reference(system)
        given: dict[str, object] = {
            "radius": radius, "limit": limit, "class": None if classes is None else listed(classes),
            "scoopable": None if scoopable is None else str(scoopable).lower(),
            **(centre if isinstance(centre, Mapping) else {"system": centre}), **params}
        query = {name: str(value) for name, value in given.items() if value is not None}
        return cast(Nearby, self._source.get("/v1/near", **query))

    def near_fuel(self, system: Place, **fields: Any) -> Fuel:
        """Where a `ship` can scoop with the `fuel` that it has."""
        return cast(Fuel, self._source.post("/v1/fuel", {"system": _reference(system), **fields}))

    def route(self, start: Place, goal: Place | None = None, **fields: Any) -> Route:
        """The fields are those of a route request, such as `ship="mandalay"` or `range=50`."""
        request = {"from": _reference(start), "to": _reference(goal), **fields}
        if isinstance(via := fields.get("via"), list | tuple):
            request["via"] = [_reference(stop) for stop in via]
        return cast(Route, self._source.post("/v1/route", request))

    def changes(self, since: str, *, limit: int = 1000, wait: float = 0) -> Changes:
        """A page of the changes after a cursor, "now" or "oldest". Ask again with its `cursor`.

        If it would be empty, it waits up to `wait` seconds, at most 25, for a change.
        """
        return cast(Changes, self._source.get("/v1/changes", since=since, limit=str(limit),
                                              wait=str(wait)))

    def systems(self, box: Iterable[Any] | None = None, classes: Names = None,
                columns: Names = None) -> Systems:
        """An Arrow stream, in no fixed order.

        `box` is x0, x1, y0, y1, z0 and z1 in ly, edges included, or the same as three pairs.
        `classes` are journal codes or "unknown", and `columns` are fields of a system.
        """
        return Systems(self._source.reader(), _selection(box, classes, columns))

    def to_parquet(self, folder: str | os.PathLike[str], *, box: Iterable[Any] | None = None,
                   classes: Names = None, columns: Names = None) -> str:
        """Writes a data set with a partition for each region, and returns its cursor.

        The folder must be new or empty. It appears whole or not at all.
        """
        from . import _parquet
        return _parquet.write(self._source.reader(), _selection(box, classes, columns),
                              Path(folder).expanduser().resolve())

    def sync(self, file: str | os.PathLike[str], *, follow: bool = False, every: float = 10,
             verify: bool = False, patience: float = 30) -> Synced:
        """Makes the table `systems` of a DuckDB file equal to the galaxy.

        It waits up to `patience` seconds for a server that is away or a file that is in use. With
        `follow` it waits for ever, and never returns: it syncs again after each `every` seconds, in
        which other programs can open the file. `verify` compares every row first, which mends a
        table that was edited.
        """
        from . import _sync
        path = Path(file).expanduser().resolve()
        while True:
            synced = _sync.sync(self._source, path, verify, math.inf if follow else patience)
            if not follow:
                return synced
            verify = False
            time.sleep(every)


def _reference(place: Any) -> Any:
    """As a request names a system."""
    if isinstance(place, Mapping):
        return place.get("id64", place)
    if isinstance(place, str) or not isinstance(place, Iterable):
        return place
    if len(position := list(place)) != 3:
        raise Error("bad_request", "give a position as x, y and z")
    return dict(zip("xyz", position))


def _selection(box: Iterable[Any] | None, classes: Names, columns: Names) -> Selection:
    return Selection(None if box is None else _ends(box),
                     *(None if names is None else listed(names) for names in (classes, columns)))


def _ends(box: Iterable[Any]) -> tuple[float, ...]:
    items: list[Any] = box.split(",") if isinstance(box, str) else list(box)
    try:
        if len(items) == 3:
            items = [end for low, high in items for end in (low, high)]
        x0, x1, y0, y1, z0, z1 = map(float, items)
    except (TypeError, ValueError):
        raise Error("bad_request", "box: give x0, x1, y0, y1, z0 and z1 in ly") from None
    return x0, x1, y0, y1, z0, z1
