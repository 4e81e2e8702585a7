"""A list of stops from a file: a name a line, or a table with a column of names.

The server has a reader for these too, but a file may hold anything, and only the names are its
business.
"""
import csv
import io
import re
from pathlib import Path

from .values import text

STOPS_MAX = 200
FILE_MAX_MB = 4
TITLE_LINES_MAX = 100
DELIMITERS = ",;\t|"

# The likeliest first: beside "System", a "Name" is that of some sight there.
HEADINGS = ("systemname", "starsystem", "system", "systems", "name", "waypoint", "destination",
            "id64", "systemid64", "systemaddress")


def rank(cell: str) -> int:
    key = re.sub(r"[\W_]", "", cell).lower()
    return HEADINGS.index(key) if key in HEADINGS else len(HEADINGS)


def rows_of(lines: list[str], delimiter: str) -> list[list[str]]:
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def column_of_names(lines: list[str]) -> list[str] | None:
    """A title may read like a heading, so the header is the first of the widest rows with one."""
    headers = [(index, delimiter, cells) for index, line in enumerate(lines[:TITLE_LINES_MAX + 1])
               for delimiter in DELIMITERS
               if min(map(rank, cells := cells_of(line, delimiter)), default=99) < len(HEADINGS)]
    if not headers:
        return None
    index, delimiter, cells = max(headers, key=lambda header: sum(map(bool, header[2])))
    if len(cells) == 1:
        return list(map(whole_line, lines[index + 1:]))
    column = cells.index(min(cells, key=rank))
    return [row[column] for row in rows_of(lines[index + 1:], delimiter) if len(row) > column]


def whole_line(line: str) -> str:
    """A spreadsheet may quote a name and pad its row. Several cells may be a position."""
    line = line.rstrip(DELIMITERS + " \r\n")
    cells = cells_of(line, ",")
    return cells[0] if len(cells) == 1 else line


def parse_stops(content: str) -> list[str]:
    """Raises ValueError, with words for the pilot."""
    if "\0" in content:
        raise ValueError("it is not text; save it as CSV in UTF-8")
    lines = io.StringIO(content, newline="").readlines()
    try:
        cells = column_of_names(lines)
        names = list(map(whole_line, lines)) if cells is None else cells
    except csv.Error as error:
        raise ValueError(f"it is not a sound table ({error})") from error

    stops: list[str] = []
    for name in (text(" ".join(name.split())) for name in names):
        if name and not name.startswith("#") and rank(name) == len(HEADINGS) \
                and [name] != stops[-1:]:
            stops.append(name)
    if not stops:
        raise ValueError("it names no system")
    if cells is None and any(re.search(r"[,;|{]", stop) and re.search(r"[^-+\d., ]", stop)
                             for stop in stops):
        raise ValueError("it has several columns; give the one with the names the heading System")
    if len(stops) > STOPS_MAX:
        raise ValueError(f"it has {len(stops)} stops, and a route can have {STOPS_MAX}")
    return stops


def read_stops(path: Path) -> list[str]:
    """Raises ValueError or OSError."""
    with path.open("rb") as file:
        data = file.read((FILE_MAX_MB << 20) + 1)
    if len(data) > FILE_MAX_MB << 20:
        raise ValueError(f"it is over {FILE_MAX_MB} MB")
    try:
        return parse_stops(data.decode("utf-8-sig").replace("\ufeff", ""))
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8; save it as that") from error
