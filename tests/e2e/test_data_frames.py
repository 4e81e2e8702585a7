"""The manual's recipes for pandas and Polars, on lines whose rare fields come last."""
import datetime
import re

import pytest

from harness import ROOT
from pipes import correct, lines
from stars import address, system

MANUAL = (ROOT / "docs" / "pipelines.md").read_text()
ODD_ID64 = address((9000, 900, 9000), 2**19 + 1)  # No double is this number.


def as_in_json(value):
    """Without the nulls that a frame has for absent fields, and with times as text."""
    if isinstance(value, dict):
        return {name: as_in_json(field) for name, field in value.items() if field is not None}
    if isinstance(value, datetime.datetime):
        return value.strftime("%Y-%m-%dT%H:%M:%SZ")
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        return value + "T00:00:00Z"
    return value


@pytest.mark.parametrize("command", [("export",), ("changes", "--since", "oldest")])
def test_the_recipes_read_every_value_exactly(store, folder, command):
    store.add([system("Gone", 9000, 900, 9000, id64=ODD_ID64)])
    # Several of pyarrow's blocks, with names that look like numbers.
    store.add([{**system(f"00{i}", i % 100 + 1 / 32, 0, i // 100), "date": None}
               for i in range(10000)])
    rich = system("Rich", 9001, 900, 9000, "N", [("K", 7)])
    store.add([rich])
    correct(store, {"id64": rich["id64"], "permit": True})
    store.run("forget", ODD_ID64)
    path = folder / "lines.jsonl"
    path.write_bytes(store.run(*command).stdout)
    rows = [as_in_json(line) for line in lines(path.read_text())]
    assert rows[-1].get("removed") == ODD_ID64 != float(ODD_ID64) or rows[-1]["pinned"]

    names = {"path": path}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    assert list(map(as_in_json, names["with_pandas"].to_dict("records"))) == rows
    assert list(map(as_in_json, names["with_polars"].to_dicts())) == rows
