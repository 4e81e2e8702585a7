"""libjetcone's Arrow stream, through pyarrow. That loads slowly, so others import this late."""

import ctypes
from collections.abc import Iterable, Iterator
from ctypes import c_char_p, c_double, c_void_p

import pyarrow

from . import _library
from ._errors import Error
from ._source import Batches, Selection

_CAPSULE_NAME = b"arrow_array_stream"
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi))


class _Stream:
    """A struct ArrowArrayStream. pyarrow moves it out at once, so its capsule owns nothing."""

    def __init__(self, view: c_void_p | None, selection: Selection) -> None:
        self._struct = (c_void_p * 5)()
        classes, columns = (None if names is None else _library.text(names)
                            for names in (selection.classes, selection.columns))
        box = selection.box and (c_double * 6)(*selection.box)
        _library.call(_library.arrow, view, box, classes, columns, self._struct)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _new_capsule(self._struct, _CAPSULE_NAME, None)


def schema_of(selection: Selection) -> pyarrow.Schema:
    """It also checks the selection."""
    return pyarrow.RecordBatchReader.from_stream(_Stream(None, selection)).schema


def read(view: c_void_p, selection: Selection) -> Batches:
    with pyarrow.RecordBatchReader.from_stream(_Stream(view, selection)) as reader:
        try:
            yield from (batch for batch in reader if batch.num_rows > 0)
        except (OSError, pyarrow.ArrowMemoryError) as failure:
            code, _, message = str(failure).partition(": ")
            if not code.isidentifier():  # It came from a signal's handler.
                raise
            raise Error(code, message) from None


def tables(batches: Iterable[pyarrow.RecordBatch], rows: int) -> Iterator[pyarrow.Table]:
    """Each but the last has at least that many rows."""
    held = []
    for batch in batches:
        held.append(batch)
        if sum(map(len, held)) >= rows:
            yield pyarrow.Table.from_batches(held)
            held.clear()
    if held:
        yield pyarrow.Table.from_batches(held)
