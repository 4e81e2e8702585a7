"""A server's export, which comes as CSV, in the batches that libjetcone would give."""

from collections.abc import Callable, Iterator

import pyarrow
import pyarrow.compute
import pyarrow.csv

from ._errors import Error, Unreachable
from ._source import Batches, Box, region_at

CHUNK_BYTES = 4 << 20


def read(read_bytes: Callable[[int], bytes], schema: pyarrow.Schema) -> Batches:
    """pyarrow would read a file in a thread of its own, where Ctrl-C could not stop it."""
    header = held = b""
    while chunk := read_bytes(CHUNK_BYTES):
        held += chunk
        end = _end_of_rows(held)
        if end == 0 and len(held) > CHUNK_BYTES:
            raise Error("io_error", "the export has a row without an end")
        if end > 0:
            yield from _parse(header + held[:end], schema)
            header, held = header or held[:held.index(b"\n") + 1], held[end:]
    if held or not header:
        raise Unreachable("io_error", "the export broke off")


def _end_of_rows(text: bytes) -> int:
    """A name in quotes may have line breaks."""
    end = text.rfind(b"\n")
    while end > 0 and text.count(b'"', 0, end) % 2:
        end = text.rfind(b"\n", 0, text.rfind(b'"', 0, end))
    return end + 1


def _parse(text: bytes, schema: pyarrow.Schema) -> Batches:
    types = {field.name: pyarrow.string() if pyarrow.types.is_list(field.type) else field.type
             for field in schema}
    try:
        table = pyarrow.csv.read_csv(
            pyarrow.py_buffer(text),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=len(text)),
            pyarrow.csv.ParseOptions(newlines_in_values=True),
            pyarrow.csv.ConvertOptions(column_types=types, include_columns=schema.names,
                                       null_values=[""], strings_can_be_null=True))
    except (pyarrow.ArrowInvalid, pyarrow.ArrowKeyError) as fault:
        raise Error("io_error", f"the export is not as jetcone writes it: {fault}") from None
    for batch in table.to_batches():
        if batch.num_rows > 0:
            yield pyarrow.RecordBatch.from_arrays(
                [column if column.type == field.type else _lists(column)
                 for column, field in zip(batch.columns, schema)], schema=schema)


def _lists(texts: pyarrow.Array) -> pyarrow.Array:
    """Their items have spaces between. Splitting null gives null, which has no items."""
    lists = pyarrow.compute.split_pattern(texts, " ")
    return pyarrow.ListArray.from_arrays(lists.offsets, lists.values)


def split_by_region(batch: pyarrow.RecordBatch,
                    edge_ly: int) -> Iterator[tuple[Box, pyarrow.RecordBatch]]:
    ends = set()
    for axis in "xyz":
        places = pyarrow.compute.floor(pyarrow.compute.divide(batch[axis], edge_ly))
        ends.update(pyarrow.compute.run_end_encode(places).run_ends.to_pylist())
    for start, end in zip([0, *sorted(ends)], sorted(ends)):
        x, y, z = (batch[axis][start].as_py() for axis in "xyz")
        yield region_at(x, y, z, edge_ly), batch[start:end]
