"""The plugin's zip, and its readers of files."""
import ast
import json
import random
import zipfile

import pytest

from cockpit import SHIP
from game import TODAY, Game, arrival, line, load_game, plotted, scanned
from harness import BUILD, ROOT, jetcone, some
from jetcone_edmc.journal import Journal
from jetcone_edmc.stop_list import parse_stops, read_stops
from stars import system

# EDMC's build for Windows lacks parts of the standard library. It has these.
IMPORTABLE = {
    "collections", "concurrent", "csv", "dataclasses", "functools", "hashlib", "io", "itertools",
    "json", "logging", "math", "os", "pathlib", "re", "threading", "time", "tkinter", "typing",
    "config", "myNotebook", "timeout_session", "jetcone_edmc"}


def test_the_zip_is_one_folder_that_needs_only_what_edmc_has():
    with zipfile.ZipFile(BUILD / "jetcone-edmc.zip") as archive:
        sources = {name: archive.read(name).decode() for name in archive.namelist()
                   if name.endswith(".py")}
    folder = ROOT / "clients" / "edmc"
    assert sources == {f"jetcone-edmc/{path.relative_to(folder)}": path.read_text()
                       for path in folder.rglob("*.py")}
    assert f'VERSION = "{jetcone("--version").out.split()[1]}"' in sources["jetcone-edmc/load.py"]

    nodes = [node for source in sources.values() for node in ast.walk(ast.parse(source))]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes
                if isinstance(node, ast.ImportFrom) and not node.level]
    assert {module.split(".")[0] for module in some(modules)} <= IMPORTABLE


TABLES = [
    "Maia\nSagittarius A*\n",
    "\ufeff# Sights\r\n\r\n Maia \r\nMaia\r\n\"Sagittarius  A*\",,\r\n",
    "Name\rMaia\rSagittarius A*",
    '"System Name","Distance"\n"Maia","0"\n"Sagittarius A*","25,899"\n',
    "Waypoint list\n\nName;System;Notes\nA hole;Maia;\"two\nlines\"\n;;\nThe hole;Sagittarius A*\n",
    "#\tStar system\n1\tMaia\n2\tSagittarius A*\n",
]


@pytest.mark.parametrize("content", TABLES)
def test_stops_are_read_as_people_keep_them(folder, content):
    (folder / "stops.csv").write_bytes(content.encode())
    assert read_stops(folder / "stops.csv") == ["Maia", "Sagittarius A*"]


@pytest.mark.parametrize("content, message", [
    (b"", "names no system"),
    (b"Maia,Jameson's base\nSol,home\n", "heading System"),
    (line(load_game()).encode(), "heading System"),
    (b'System,Notes\nMaia,"a hole\nSol,home\n', "not a sound table"),
    ("Maia\n".encode("utf-16"), "not UTF-8"),
    ("Maia\n".encode("utf-16-le"), "not text"),
    ("\n".join(map(str, range(201))).encode(), "201 stops"),
    (b"\n" * (4 << 20) + b"Maia", "over 4 MB"),
], ids=range(8))
def test_a_file_that_is_no_list_of_stops_is_refused(folder, content, message):
    (folder / "stops.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_stops(folder / "stops.csv")


def test_a_mangled_list_gives_stops_or_a_reason():
    dice, taken = random.Random(1), 0
    for _ in range(2000):
        letters = list(dice.choice(TABLES))
        for _ in range(dice.randrange(1, 5)):
            letters[dice.randrange(len(letters))] = dice.choice(['"', "", "\r", "\n", *",;|\t#\0"])
        try:
            assert all(stop and stop.isprintable() for stop in some(parse_stops("".join(letters))))
            taken += 1
        except ValueError as error:
            assert str(error).startswith("it ")
    assert taken > 500


def mangled(dice, value):
    if dice.random() < 0.06:
        return dice.choice([None, True, -1, 10**400, 1e400, float("nan"), "\ud800", [], [[]], {}])
    if isinstance(value, dict):
        return {key: mangled(dice, item) for key, item in value.items()}
    return [mangled(dice, item) for item in value] if isinstance(value, list) else value


def test_a_mangled_journal_gives_what_can_be_sent(folder):
    dice, game, star = random.Random(2), Game(folder / "journals"), system("Maia", 1)
    events = [load_game(), SHIP, arrival(star, FuelLevel=3), scanned(star, "K", 7),
              {"event": "FSDTarget", "SystemAddress": 5, "StarClass": "N"},
              {"event": "Cargo", "Vessel": "Ship", "Count": 1}]
    side_files = {"Status.json": {"Flags": 1 << 24, "Fuel": {"FuelMain": 3}, "Cargo": 1},
                  "NavRoute.json": json.loads(plotted(star)[1:])}
    game.log(*events)
    journal = Journal(game.path)
    for _ in range(500):
        game.write("".join(json.dumps(mangled(dice, event)) + "\n" for event in events), TODAY)
        for name, content in side_files.items():
            (game.path / name).write_text(json.dumps(mangled(dice, content)))
        pilot = journal.read()
        assert json.dumps([pilot.events, list(pilot.stars.values())], allow_nan=False,
                          ensure_ascii=False).encode()
