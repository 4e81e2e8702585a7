"""What a galaxy needs of a store or a server."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

if TYPE_CHECKING:
    import pyarrow

Box: TypeAlias = tuple[float, ...]  # x0, x1, y0, y1, z0 and z1 in ly, edges included.
Batches: TypeAlias = "Generator[pyarrow.RecordBatch, None, None]"

UNIT_LY = 1 / 32


@dataclass(frozen=True)
class Selection:
    """Lists have commas between, and None stands for all."""
    box: Box | None = None
    classes: str | None = None
    columns: str | None = None


@dataclass(frozen=True)
class Buckets:
    """The systems whose id64, modulo `count`, is among `chosen`."""
    count: int
    chosen: Sequence[int]


class Reader(Protocol):
    """Reads systems. `cursor` is that of the latest batch."""
    cursor: str | None

    def batches(self, selection: Selection, wanted: Buckets | None = None) -> Batches:
        """`wanted` only says that the rest need not be sent."""

    def each_region(self, selection: Selection, edge_ly: int,
                    use: Callable[[Box, Iterator[pyarrow.RecordBatch]], None]) -> None:
        """Calls `use` for each region, perhaps in several threads, all at one cursor.

        The edge is 2,000 ly, as in the API's list of regions, times a power of two.
        """


class Source(Protocol):
    def get(self, path: str, **params: str) -> Any: ...

    def post(self, path: str, body: dict[str, Any]) -> Any: ...

    def reader(self) -> Reader: ...


def region_at(x: float, y: float, z: float, edge_ly: int) -> Box:
    corner = (at // edge_ly * edge_ly for at in (x, y, z))
    return tuple(end for low in corner for end in (low, low + edge_ly - UNIT_LY))


def listed(items: Iterable[object]) -> str:
    return items if isinstance(items, str) else ",".join(map(str, items))


def to_json(body: object) -> bytes:
    return json.dumps(body, default=_from_numpy).encode()


def _from_numpy(value: Any) -> Any:
    """Numbers and lists of them often come out of a data frame."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a request cannot hold a {type(value).__name__}")
    return value.tolist()
