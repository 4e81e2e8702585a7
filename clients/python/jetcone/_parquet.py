"""A Parquet data set, partitioned by region as Hive does it."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pyarrow
import pyarrow.parquet

from . import _arrow
from ._errors import Error
from ._source import Box, Reader, Selection, region_at

CURSOR_KEY = "jetcone.cursor"
REGION_LY = 8000  # Half the edge would give four times the files, most of them tiny.
ROW_GROUP_ROWS = 1 << 18

# A dictionary would only be filled and thrown away.
DISTINCT = {"id64", "name", "x", "y", "z"}

# With zstd these would take nearly half of the time, to save a fifth of the size.
QUICK = {"id64", "name"}


def write(reader: Reader, selection: Selection, folder: Path) -> str:
    schema = _arrow.schema_of(selection)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Error("bad_input", f"{folder} is in the way: remove it, or give a new folder")
    if folder.is_mount():
        raise Error("bad_input", f"{folder} is a mount point: give a new folder inside it")
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}.partial-", dir=folder.parent))
    partial = scratch / folder.name

    def write_file(region: Box, row_groups: Iterable[pyarrow.Table]) -> None:
        partition = partial / "region=x{}_y{}_z{}".format(*map(int, region[::2]))
        partition.mkdir(parents=True)
        _write_file(partition / "systems.parquet",
                    schema.with_metadata({CURSOR_KEY: reader.cursor}), row_groups)

    def write_region(region: Box, batches: Iterator[pyarrow.RecordBatch]) -> None:
        row_groups = _arrow.tables(batches, ROW_GROUP_ROWS)
        if (first := next(row_groups, None)) is not None:
            write_file(region, chain([first], row_groups))

    try:
        reader.each_region(selection, REGION_LY, write_region)
        if not partial.exists():
            # Readers still find the schema and the cursor.
            write_file(region_at(0, 0, 0, REGION_LY), [])
        partial.rename(folder)
    finally:
        shutil.rmtree(scratch)
    assert reader.cursor is not None
    return reader.cursor


def _write_file(path: Path, schema: pyarrow.Schema, row_groups: Iterable[pyarrow.Table]) -> None:
    """The newer encodings would be smaller, but not every engine reads them."""
    flat = [field.name for field in schema if not pyarrow.types.is_list(field.type)]
    leaves = [name if name in flat else f"{name}.list.element" for name in schema.names]
    with pyarrow.parquet.ParquetWriter(
            path, schema, write_batch_size=1 << 14,
            compression={name: "snappy" if name in QUICK else "zstd" for name in leaves},
            use_dictionary=[name for name in leaves if name not in DISTINCT],
            write_statistics=[name for name in flat if name != "name"]) as writer:
        for row_group in row_groups:
            writer.write_table(row_group)
