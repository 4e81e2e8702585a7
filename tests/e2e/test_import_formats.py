"""Every file that users bring, in every wrapping, sound or not."""
import bz2
import gzip
import json

import pytest

from stars import SUBTYPES, jump, place, scan, system

HOME = system("Home", 1.03125, -2.5, 30, "G", [("K", 120.5), ("N", 9000)])
CONE = system("Cône \"*+'", -40.96875, 7, 55.5, "N", [("DA", 30)])
UNSEEN = system("Unseen", 90, 0, 0)
SYSTEMS = [HOME, CONE, UNSEEN]
STAMP = "2024-01-01T00:00:00Z"
BOM = "\ufeff"

PLACES = {record["name"]: tuple(record["coords"].values()) for record in SYSTEMS}
CLASSES = {"Home": "G", CONE["name"]: "N", "Unseen": None}
COMPANIONS = {"Home": (121, 9000, None), CONE["name"]: (None, None, 30), "Unseen": (None,) * 3}
CODES = {name: code for code, name in SUBTYPES.items()}


def stars_of(record):
    return [(CODES[body["subType"]], body["distanceToArrival"]) for body in record["bodies"]]


def head(record):
    return {key: record[key] for key in ("id64", "name", "coords")}


def spansh_galaxy(record):
    """The main star comes last, and nested objects have names and ids of their own."""
    planet = {"id64": 2**64 - 1, "name": "Decoy", "type": "Planet", "subType": "Icy body",
              "distanceToArrival": 0, "rings": [{"name": "Decoy", "type": "Star"}]}
    return [{"stations": [{"name": "Decoy", "id": 5, "coords": {"x": 0}}], **record,
             "bodies": [planet, *reversed(record["bodies"])]}]


def spansh_systems(record):
    main = {"mainStar": record["bodies"][0]["subType"]} if record["bodies"] else {}
    return [{**head(record), **main, "updateTime": record["date"]}]


def edsm_systems(record):
    return [{"id": 1, **head(record), "date": "2024-01-01 00:00:00"}]


def edsm_api(record):
    star = {"name": "Decoy", "type": record["bodies"][0]["subType"]} if record["bodies"] else []
    return [{"id": 1, **head(record), "requirePermit": False, "primaryStar": star}]


def edsm_bodies(record):
    return [{"id": 1, "systemId64": record["id64"], "type": "Star", "subType": SUBTYPES[code],
             "isMainStar": ls == 0, "distanceToArrival": ls, "updateTime": "2024-01-02 00:00:00"}
            for code, ls in stars_of(record)]


def eddn_archive(record):
    return [jump(record)] + [scan(record, *star) for star in stars_of(record)]


def journal(record):
    scans = [{"timestamp": STAMP, "event": "Scan", "SystemAddress": record["id64"],
              "StarType": code, "DistanceFromArrivalLS": ls} for code, ls in stars_of(record)]
    return scans + [{"timestamp": STAMP, "event": "Music"},
                    {"timestamp": STAMP, "event": "FSDJump", **place(record)}]


def records(form, systems=SYSTEMS):
    return [written for record in systems for written in form(record)]


def lines(items):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)


def array(items):
    return "[\n" + ",\n".join("\t" + json.dumps(item, separators=(",", ":"))
                              for item in items) + "\n]\n"


def in_halves(compress):
    return lambda data: compress(data[:len(data) // 2]) + compress(data[len(data) // 2:])


WRAPPINGS = [
    (array, bytes),
    (array, gzip.compress),
    (lines, bz2.compress),
    (lines, in_halves(gzip.compress)),
    (array, in_halves(bz2.compress)),
    (json.dumps, bytes),
    (lambda items: json.dumps(items, indent=2), gzip.compress),
    (lambda items: BOM + lines(items).replace("\n", "\r\n"), bytes),
]


def bring(store, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return store.json("import", "-", input=data, **options)


def known(store):
    found = store.json("near", "0,0,0", "--limit", 100)["systems"]
    by_name = {one["name"]: one for one in found}
    assert len(by_name) == len(found)
    return by_name


def check(store, lacks=()):
    found = known(store)
    assert {name: (one["x"], one["y"], one["z"]) for name, one in found.items()} == PLACES
    for record in SYSTEMS:
        name, one = record["name"], found[record["name"]]
        companions = (one["companion_ls"], one["neutron_ls"], one["dwarf_ls"])
        assert one["class"] == (None if "classes" in lacks else CLASSES[name])
        assert companions == ((None,) * 3 if "companions" in lacks else COMPANIONS[name])
        assert (one["id64"] == record["id64"]) == ("id64" not in lacks)


@pytest.mark.parametrize("wrapping", range(len(WRAPPINGS)))
@pytest.mark.parametrize("form, name, lacks", [
    (spansh_galaxy, "Spansh galaxy dump", []),
    (spansh_systems, "Spansh systems dump", ["companions"]),
    (edsm_systems, "EDSM systems dump", ["classes", "companions"]),
    (edsm_api, "EDSM API reply", ["companions"]),
    (eddn_archive, "EDDN archive", []),
    (journal, "journal", []),
])
def test_a_format_is_known_by_its_content(store, form, name, lacks, wrapping):
    lay_out, pack = WRAPPINGS[wrapping]
    done = bring(store, pack(lay_out(records(form)).encode()))
    assert (done["added"], done["rejected"]) == (3, {})
    assert (done["files"][0]["format"], done["files"][0]["lacks"]) == (name, lacks)
    check(store, lacks)


def test_bodies_join_their_systems_whichever_file_comes_first(store, folder):
    unplaced = system("Unplaced", 7, star="K")
    (folder / "bodies").write_text(array(records(edsm_bodies, SYSTEMS + [unplaced])))
    (folder / "systems").write_text(array(records(edsm_systems)))
    done = store.json("import", folder / "bodies", folder / "systems")
    assert (done["added"], done["rejected"]) == (3, {"no_position": 1})
    assert done["files"][0]["lacks"] == ["positions"]
    check(store)


def test_a_plotted_route_gives_unconfirmed_classes(store):
    hops = [{**place(record), "StarClass": CLASSES[record["name"]]} for record in SYSTEMS]
    bring(store, BOM + json.dumps({"timestamp": STAMP, "event": "NavRoute", "Route": hops},
                                  indent=0))
    check(store, ["companions"])
    assert known(store)["Home"]["unconfirmed"] == ["class"]


def test_a_journal_is_read_through_what_a_crash_leaves(store):
    text = lines(records(journal)).replace('"StarType"', '"Radius":-nan(ind), "StarType"')
    done = bring(store, text.replace("\n", "\n\0\0\0", 2) + '{"timestamp": "2024-01-')
    assert done["rejected"] == {"bad_json": 1}
    check(store)


def test_a_journal_of_version_3_is_taken_until_the_galaxies_split(store):
    events = [{"event": "Fileheader", "gameversion": "3.8.0.407"}] + records(journal)
    assert list(bring(store, lines(events), status=1)["error"]["rejected"]) == ["game_version"]
    assert bring(store, lines(events).replace(STAMP, "2022-11-28T12:00:00Z"))["added"] == 3


def test_a_permit_is_taken_from_a_dump_that_states_it(store):
    bring(store, array([{**spansh_systems(HOME)[0], "needsPermit": True, "mainStar": "Icy body"}]))
    assert (known(store)["Home"]["permit"], known(store)["Home"]["class"]) == (True, None)


def test_edsm_states_permits_too(store):
    bring(store, array([{**edsm_api(HOME)[0], "requirePermit": True}, *edsm_api(CONE)]))
    assert [known(store)[one["name"]]["permit"] for one in (HOME, CONE)] == [True, False]


def test_journals_that_hold_no_event_are_passed_over(store, folder):
    hollow = {"Journal.2024-01-02T100000.01.log": b"", "Journal.240103100000.01.log": b"\0" * 900,
              "Journal.2024-01-04T100000.01.log.gz": gzip.compress(b""), "NavRoute.json": b"\r\n",
              "Journal.2024-01-05T100000.01.log": b'{"timestamp": "2024-'}
    for name, content in hollow.items():
        (folder / name).write_bytes(content)
    paths = [folder / name for name in hollow]
    assert "is empty" in store.run("import", *paths[:-1], status=1).err
    assert not store.path.exists()

    flown = folder / "Journal.2024-01-01T100000.01.log"
    flown.write_text(lines(records(journal)))
    assert store.json("import", paths[0], flown, *paths[1:])["rejected"] == {"bad_json": 1}
    check(store)


def test_a_system_with_no_id64_gets_it_from_a_procedural_name(store):
    record = {"id": 1, "id64": None, "name": "Eol Prou RS-T d3-94",
              "coords": {"x": -9530.5, "y": -910.281, "z": 19808.125}}
    bring(store, array([record]))
    found = store.json("system", 3238296097059)
    assert (found["name"], found["y"], found["unconfirmed"]) == (record["name"], -910.28125, [])


def table(delimiter=",", order=range(9)):
    rows = [["id", "star_type", "system", "body", "mult", "distance", "x", "y", "z"]]
    for record in SYSTEMS:
        for code, ls in stars_of(record) or [(None, 0)]:
            rows.append([len(rows), SUBTYPES.get(code, ""), record["name"], "A",
                         {"N": 4, "DA": 1.5}.get(code, 1), ls, *record["coords"].values()])
    quoted = [['"' + str(row[i]).replace('"', '""') + '"' for i in order] for row in rows]
    return "".join(delimiter.join(row) + "\n" for row in quoted)


@pytest.mark.parametrize("text", [
    table(),
    table("\t"),
    BOM + table().replace("\n", "\r\n"),
    table().replace("\n", "\r"),
    table(";").replace(".", ","),
    table().replace(".", ","),
    table(order=[8, 2, 6, 7, 5, 4, 1]),
    table().replace("star_type", "Star Type").replace("system", "SYSTEM"),
    "My stars,,,\n\n" + table().replace("\n", "\n,,,,,,,,\n\n"),
], ids=range(9))
def test_stars_csv_is_read_as_spreadsheets_save_it(store, text):
    done = bring(store, text)
    assert (done["rejected"], done["files"][0]["lacks"]) == ({}, ["id64", "dates"])
    check(store, ["id64"])


def test_a_table_may_give_ids_and_its_distance_is_not_a_companions(store):
    done = bring(store, "System Name,Distance,id64,X,Y,Z,Class\n"
                        f"Home,30.1,{HOME['id64']},1.03125,-2.5,30,G\n"
                        "Rounded by a spreadsheet,0,1.04774E+10,0,0,0,G\n")
    assert done["rejected"] == {"bad_id64": 1}
    assert store.json("system", HOME["id64"])["class"] == "G"


def test_a_mistyped_class_is_pointed_out_once(store):
    done = store.run("import", "-", input=b"name,x,y,z,class\nA,0,0,0,Nuetron\nB,9,0,0,Nuetron\n")
    assert 'line 2: "Nuetron" is no star class' in done.err and "line 3" not in done.err
    assert "2 added" in done.out


@pytest.mark.parametrize("order", ["stand-ins first", "stand-ins last", "together"])
def test_stand_ins_give_way_to_the_real_systems(store, folder, order):
    csv, dump = folder / "stars.csv", folder / "systems.json"
    csv.write_text(table())
    dump.write_text(array(records(edsm_systems)))
    if order == "stand-ins first":
        store.run("import", csv)
        assert [one["unconfirmed"] for one in known(store).values()] == [["id64"]] * 3
    store.run("import", *([csv, dump] if order == "together" else [dump]))
    if order == "stand-ins last":
        store.run("import", csv)
    check(store)
    assert store.json("import", csv)["added"] == 0
    check(store)


def test_a_stand_in_gives_way_to_the_feed(store, serve, relay):
    bring(store, table())
    serve(store, relay=relay).hear(relay, *map(jump, SYSTEMS))
    check(store)


def test_bad_records_are_counted_and_the_first_shown_by_line(store):
    spoilt = [
        {"what": "else"},
        {**HOME, "id64": -1},
        {**HOME, "name": ""},
        {**HOME, "coords": {"x": 1, "y": "2"}},
        {**HOME, "coords": {"x": 12000, "y": 0, "z": 0}},
        {**HOME, "date": "soon"},
        {**HOME, "name": "x" * 256},
        {**HOME, "name": "SYNTAX"},
    ]
    text = array(spoilt + SYSTEMS).replace('"SYNTAX"', '"unclosed')
    done = store.run("import", "-", "--json", input=text.encode())
    assert json.loads(done.out)["rejected"] == {
        "bad_record": 1, "bad_id64": 1, "bad_name": 2, "bad_position": 1, "outside_boxel": 1,
        "bad_date": 1, "bad_json": 1}
    assert [line for line in done.err.splitlines() if "skipped" in line] == [
        f"standard input: line {number}: skipped a record: {reason}" for number, reason in
        enumerate(["bad_record", "bad_id64", "bad_name", "bad_position", "outside_boxel"], 2)]
    check(store)


def test_a_bad_record_costs_no_other_when_pretty_printed(store):
    text = json.dumps([HOME, {**HOME, "name": "SYNTAX"}, CONE, UNSEEN], indent=4)
    line = text[:text.index("SYNTAX")].count("\n") - 1
    done = store.run("import", "-", input=text.replace('"SYNTAX"', "[{").encode())
    assert f"line {line}: skipped a record: bad_json" in done.err
    assert "1 rejected" in done.out
    check(store)


def test_records_of_any_size_may_straddle_the_readers_chunks(store):
    padded = [{**record, "notes": ["." * 50] * size}
              for record, size in zip(SYSTEMS, [50000, 1, 9000])]
    for text in array(padded), json.dumps(padded, indent=1):
        assert bring(store, gzip.compress(text.encode(), 1))["rejected"] == {}
        check(store)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


NEWCOMERS = [system(f"Newcomer {number}", number) for number in range(50)]
DUMP = array(NEWCOMERS).encode()
MEGABYTE = gzip.compress(b" " * 2**20)
UNUSABLE = {
    "empty": (b"", "is empty"),
    "an empty array": (b"[\n]\n", "is empty"),
    "an empty gzip": (gzip.compress(b""), "is empty"),
    "a header alone": (b"system,x,y,z\n", "is empty"),
    "cut in a record": (DUMP[:-30], "is truncated"),
    "cut between records": (DUMP[:-3], "is truncated"),
    "cut lines": (lines(NEWCOMERS).encode()[:-9], "is truncated"),
    "a cut table": (table().encode()[:-12], "is truncated"),
    "a cut gzip": (gzip.compress(DUMP)[:-1], "is truncated"),
    "a cut bzip2": (bz2.compress(DUMP)[:-1], "is truncated"),
    "a gzip's checksum": (flipped(gzip.compress(DUMP), -5), "checksum"),
    "a bzip2's checksum": (flipped(bz2.compress(DUMP), 11), "checksum"),
    "bytes after a gzip": (gzip.compress(DUMP) + b"more", "followed by other bytes"),
    "prose": (b"Dear commander,\nno stars today.\n", "not in a recognised format"),
    "other JSON": (b'{"a": 1}\n' * 2000, "not in a recognised format"),
    "a web page": (b"<html>404</html>", "HTML"),
    "UTF-16": (table().encode("utf-16"), "save it as UTF-8"),
    "a workbook": (b"PK\x03\x04....", "save it as CSV"),
    "two decimal marks": (b'system;x;y;z\nFar;1.5;2,5;0\n', "line 2"),
    "two name columns": (b"system,name,x,y,z\nSol,Earth,0,0,0\n", '"name" means the same'),
    "deep nesting": (DUMP + b'{"a":' * 100000, "line 53 is nested too deep"),
    "a long line": (gzip.compress(DUMP) + MEGABYTE * 129, "line 53 is too long"),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_an_unusable_file_fails_the_whole_import_and_changes_nothing(store, folder, case):
    content, cause = UNUSABLE[case]
    store.add(SYSTEMS)
    before = store.json("status"), store.files()
    (folder / "good").write_bytes(DUMP)
    (folder / "bad").write_bytes(content)

    done = store.run("import", folder / "good", folder / "bad", status=1)
    assert str(folder / "bad") in done.err and cause in done.err
    assert "skipped" not in done.err
    assert (store.json("status"), store.files()) == before


@pytest.mark.parametrize("content, rejected", [
    (array([{**HOME, "name": ""}, {**CONE, "id64": -1}]), {"bad_name": 1, "bad_id64": 1}),
    (array(records(edsm_bodies, [system("Unplaced", 7, star="K")])), {"no_position": 1}),
], ids=["bad records", "bodies alone"])
def test_an_import_that_can_use_no_record_fails_and_changes_nothing(store, content, rejected):
    error = bring(store, content, status=1)["error"]
    assert (error["code"], error["rejected"]) == ("bad_input", rejected)
    assert not store.path.exists()

    store.add(SYSTEMS)
    before = store.json("status"), store.files()
    assert bring(store, content, status=1)["error"] == error
    assert (store.json("status"), store.files()) == before
