"""Export, and importing it again."""
import csv
import io
import json
import random
import subprocess

import pytest

from harness import TWIN_GALAXY, Store
from pipes import ODD_NAMES, cursor_of, exported, fill_with_oddities, lines
from stars import jump, system


@pytest.fixture
def odd(store, serve, relay):
    """A server whose store has a record of every kind, some of them pending."""
    return fill_with_oddities(store, serve, relay)


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_each_line_is_what_the_api_gives(store, odd):
    text = store.run("export").out
    assert len(lines(text)) == store.json("status")["systems"]
    assert {system["name"] for system in lines(text)} >= set(ODD_NAMES)
    assert text.encode() == b"".join(odd.request("GET", f"/v1/systems/{system['id64']}").body
                                     for system in lines(text))


def test_compaction_changes_no_byte(store, serve, relay):
    dice = random.Random(6)
    stars = [system(f"Star {i}", *(dice.randrange(-640, 640) / 32 for _ in "xyz"))
             for i in range(1500)]
    store.add(stars[:1000])
    server = serve(store, "--compact-every", "never", relay=relay)
    server.hear(relay, *map(jump, stars[1000:]))
    store.run("forget", stars[0]["id64"])

    before = store.run("export").out
    assert store.json("compact")["merged"] == 501
    assert store.run("export").out == before
    assert len(lines(before)) == 1499


def test_csv_has_the_same_fields(store, odd):
    def cell(value):
        if isinstance(value, list):
            return " ".join(value)
        return value if isinstance(value, str) else "" if value is None else json.dumps(value)

    assert rows(store.run("export", "--format", "csv").out) == [
        {key: cell(value) for key, value in system.items()} for system in exported(store).values()]


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_imports_as_the_same_records(store, folder, odd, form):
    text = store.run("export", "--format", form).stdout
    copy = Store(folder / "copy")
    assert copy.json("import", "-", input=text)["rejected"] == {}
    assert copy.run("export").out == store.run("export").out

    again = store.json("import", "-", input=text)
    assert (again["added"], again["changed"]) == (0, 0)


def test_a_piece_of_the_twin_galaxy_survives_the_round_trip(store, folder):
    dump = subprocess.run([TWIN_GALAXY, "--thin", "0.02", "--box", "-700,700,-100,100,-700,700"],
                          stdout=subprocess.PIPE, check=True).stdout
    assert store.json("import", "-", input=dump)["added"] > 10000
    original = store.run("export").out.split("\n")
    for form in ("jsonl", "csv", "spansh"):
        copy = Store(folder / form)
        copy.run("import", "-", input=store.run("export", "--format", form).stdout)
        assert copy.run("export").out.split("\n") == original


@pytest.mark.parametrize("change, reason", [
    ({"class": "Q"}, "bad_record"), ({"companion_ls": -1}, "bad_record"),
    ({"pinned": ["colour"]}, "bad_record"), ({"permit": "no"}, "bad_record"),
    ({"updated": "soon"}, "bad_date"), ({"id64": 2**63 - 1}, "bad_id64"),
    ({"x": 5000}, "outside_boxel"), ({"name": None}, "bad_name")])
def test_a_bad_record_is_rejected_by_name(store, folder, change, reason):
    store.add([system("Sound", 1)])
    sound, = exported(store).values()
    text = f"{json.dumps(sound)}\n{json.dumps({**sound, **change})}\n"
    counts = Store(folder / "copy").json("import", "-", input=text.encode())
    assert (counts["added"], counts["rejected"]) == (1, {reason: 1})


def test_spansh_and_edlrr_keep_what_routing_needs(store, folder):
    store.add([system("Rich, \"very\"", 1.5, star="N", companions=[("K", 300), ("DA", 9000)]),
               system("Bare", -7.03125, 2, 3)])
    dump = json.loads(store.run("export", "--format", "spansh").out)
    assert [len(record["bodies"]) for record in dump] == [0, 3]
    stars = rows(store.run("export", "--format", "edlrr").out)
    assert [(star["id"], star["mult"], star["distance"]) for star in stars] == [
        ("0", "1.0", "0"), ("1", "4.0", "0"), ("2", "1.0", "300"), ("3", "1.5", "9000")]

    def essence(of):
        keys = ("name", "x", "y", "z", "class", "companion_ls", "neutron_ls", "dwarf_ls")
        return [[system[key] for key in keys] for system in exported(of).values()]

    for form in ("spansh", "edlrr"):
        copy = Store(folder / form)
        copy.run("import", "-", input=store.run("export", "--format", form).stdout)
        assert essence(copy) == essence(store)
    assert json.loads(store.run("export", "--format", "spansh", "--class", "O").out) == []


def test_box_and_class_choose_exactly(store, odd):
    everything = exported(store)
    assert exported(store, "--box", "-1e9,1e9,-1e9,1e9,-1e9,1e9") == everything

    boxed = exported(store, "--box", "2,4.99,0,0,-1,1")
    assert boxed == {id64: s for id64, s in everything.items()
                     if 2 <= s["x"] <= 4.99 and s["y"] == 0 and abs(s["z"]) <= 1}
    assert {s["x"] for s in boxed.values()} == {2, 3, 4}

    chosen = exported(store, "--class", "N,DA")
    assert chosen == {id64: s for id64, s in everything.items() if s["class"] in ("N", "DA")}
    assert len(chosen) >= 2


@pytest.mark.parametrize("form, column", [("csv", "name"), ("edlrr", "system"), ("edlrr", "body")])
def test_no_name_becomes_a_formula(store, odd, form, column):
    text = store.run("export", "--format", form, "--spreadsheet").out
    names = [row[column] for row in rows(text)]
    assert {"'=1+1", "'-2", "'@SUM(A1)", "' +3", "a;'=b", "?=tab", "Plain"} <= set(names)
    assert not any(name.lstrip()[0] in "=+-@" or min(name) < " " for name in names)


@pytest.mark.parametrize("flags", [
    ("--format", "xml"), ("--box", "1,2,3"), ("--box", "2,1,0,0,0,0"), ("--class", "Q"),
    ("--spreadsheet",)])
def test_a_wrong_flag_is_named(store, flags):
    store.add([system("Sound", 1)])
    done = store.run("export", *flags, status=2)
    assert done.out == "" and flags[0] in done.err


def test_the_cursor_is_recorded_only_on_success(store, folder):
    store.add([system("Sound", 1)])
    file = folder / "cursor"
    with open("/dev/full", "wb") as full:
        store.run("export", "--cursor-file", file, stdout=full, status=1)
    assert not file.exists()
    assert store.run("export", "--cursor-file", folder / "no" / "such", status=1).out == ""
    store.run("export", "--cursor-file", file)
    assert file.read_text().strip() == cursor_of(store)
