"""The Python package, as `make python` has installed it from its wheel."""
import datetime
import importlib
import os
import subprocess
import sys

from harness import BUILD

INSTALLED = BUILD / "python"
sys.path.insert(0, str(INSTALLED))
jetcone = importlib.import_module("jetcone")


def python(*arguments, **options):
    """Starts another interpreter that has the package."""
    return subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE,
                            text=True, env={**os.environ, "PYTHONPATH": INSTALLED}, **options)


def by_id64(table):
    """An Arrow table's rows, as the API gives them."""
    rows = {row["id64"]: {key: value.isoformat() if isinstance(value, datetime.date) else value
                          for key, value in row.items()} for row in table.to_pylist()}
    assert len(rows) == len(table)
    return rows
