"""Systems as columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ._source import Reader, Selection

if TYPE_CHECKING:
    import pyarrow


class Systems:
    """An Arrow stream, for pyarrow, Polars, DuckDB or pandas. It can be read any number of times.

    From a store it is always the stars as they were when it was made. A server is asked anew.
    """

    def __init__(self, reader: Reader, selection: Selection) -> None:
        from . import _arrow
        self._reader, self._selection = reader, selection
        self.schema: pyarrow.Schema = _arrow.schema_of(selection)

    @property
    def cursor(self) -> str | None:
        """Where `changes` goes on from. For a server it is that of the latest read, if any."""
        return self._reader.cursor

    # Not __iter__, which would make Polars take this for a series of rows.
    def batches(self) -> Iterator[pyarrow.RecordBatch]:
        return self._reader.batches(self._selection)

    def to_arrow(self) -> pyarrow.Table:
        import pyarrow
        return pyarrow.Table.from_batches(self.batches(), self.schema)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Each batch passes through Python, uncopied, which gives Ctrl-C its chance."""
        import pyarrow
        reader = pyarrow.RecordBatchReader.from_batches(self.schema, self.batches())
        return reader.__arrow_c_stream__(requested_schema)
