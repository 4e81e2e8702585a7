"""The DuckDB table `systems`, and the cursor that it is at. They change together or not at all."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import duckdb
import pyarrow

from . import _arrow
from ._errors import Error
from ._replies import Change
from ._source import Box, Buckets, Selection, region_at

REGION_LY = 2000  # As the API lists them.
INSERT_ROWS = 1 << 20
SCHEMA = _arrow.schema_of(Selection())

# The API's date is text, which DuckDB casts.
REPLY_SCHEMA = SCHEMA.set(SCHEMA.get_field_index("updated"), pyarrow.field("updated", "string"))

INSIDE = "x BETWEEN ? AND ? AND y BETWEEN ? AND ? AND z BETWEEN ? AND ?"
CHOSEN = "id64 % ? IN (FROM chosen)"

# As GET /v1/export/digests has it. concat() takes null for empty, as CSV does.
LINE = "concat({})".format(", ',', ".join(
    f"array_to_string({field.name}, ' ')" if pyarrow.types.is_list(field.type) else field.name
    for field in SCHEMA))
DIGEST = f"sum(('0x' || md5({LINE})[:13])::BIGINT) % {1 << 52}"


class Table:
    def __init__(self, database: duckdb.DuckDBPyConnection, worker: Executor) -> None:
        self._database, self._worker = database, worker

    def create(self) -> None:
        """Unless it exists. One that something else made is never taken over."""
        names = {name for name, in self._run("SHOW TABLES")}
        if "systems" in map(str.lower, names):
            if "jetcone_sync" not in names:
                raise Error("bad_input", "the database has a `systems` that sync did not make")
            return
        with self._transaction():
            self._run("CREATE TABLE systems AS FROM rows", rows=SCHEMA.empty_table())
            self._run("CREATE OR REPLACE TABLE jetcone_sync AS SELECT NULL::VARCHAR AS cursor")

    def cursor(self) -> str | None:
        """None until the table has been whole."""
        return next((cursor for cursor, in self._run("SELECT cursor FROM jetcone_sync")), None)

    def set_cursor(self, cursor: str | None) -> None:
        self._run("UPDATE jetcone_sync SET cursor = ?", [cursor])

    def apply(self, changes: Sequence[Change], cursor: str) -> None:
        latest = {change["id64"]: change.get("system") for change in changes}
        rows = pyarrow.Table.from_pylist(list(filter(None, latest.values())), REPLY_SCHEMA)
        with self._transaction():
            if latest:
                self._run("DELETE FROM systems WHERE id64 IN (FROM changed)", changed=_ints(latest))
                self._run("INSERT INTO systems BY NAME FROM rows", rows=rows)
            self.set_cursor(cursor)

    def regions(self) -> dict[Box, int]:
        """How many systems each has."""
        corner = ", ".join(f"floor({axis} / {REGION_LY}) * {REGION_LY}" for axis in "xyz")
        return {region_at(x, y, z, REGION_LY): count for x, y, z, count in
                self._run(f"SELECT {corner}, count(*) FROM systems GROUP BY ALL")}

    def digests(self, box: Box, buckets: int) -> dict[int, int]:
        """Of the buckets that are not empty."""
        return dict(self._run(f"SELECT id64 % ? AS bucket, {DIGEST} FROM systems WHERE {INSIDE} "
                              "GROUP BY bucket", [buckets, *box]))

    def replace(self, box: Box, buckets: Buckets, batches: Iterable[pyarrow.RecordBatch]) -> int:
        """Replaces those buckets of the box by the same of the batches, and gives their number."""
        chosen, inserted = _ints(buckets.chosen), 0
        with self._transaction():
            self._run(f"DELETE FROM systems WHERE {INSIDE} AND {CHOSEN}", [*box, buckets.count],
                      chosen=chosen)
            for rows in _arrow.tables(batches, INSERT_ROWS):
                inserted += self._run(f"INSERT INTO systems BY NAME FROM rows WHERE {CHOSEN}",
                                      [buckets.count], rows=rows, chosen=chosen)[0][0]
        return inserted

    def _run(self, sql: str, values: Sequence[object] = (), **tables: pyarrow.Table) -> list[Any]:
        """In another thread, because in the main one DuckDB would delay or swallow Ctrl-C."""
        def run() -> list[Any]:
            for name, table in tables.items():
                self._database.register(name, table)
            return list(self._database.execute(sql, values).fetchall())

        query = self._worker.submit(run)
        try:
            return query.result()
        finally:
            if not query.done():
                self._database.interrupt()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        """After any failure but an `Error` the database is closed, which rolls back too."""
        self._run("BEGIN")
        try:
            yield
        except Error:
            self._run("ROLLBACK")
            raise
        self._run("COMMIT")


def _ints(values: Iterable[int]) -> pyarrow.Table:
    return pyarrow.table({"value": pyarrow.array(list(values), pyarrow.int64())})


@contextlib.contextmanager
def opened(file: Path) -> Iterator[Table]:
    try:
        with duckdb.connect(str(file)) as database, ThreadPoolExecutor(1) as worker:
            table = Table(database, worker)
            table.create()
            yield table
    except duckdb.IOException as fault:
        raise Error("busy" if "Could not set lock" in str(fault) else "io_error",
                    str(fault)) from None
