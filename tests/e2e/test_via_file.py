"""Lists of stops, as people keep them."""
import pytest

from lanes import IDS, lane_y, lanes_server  # noqa: F401


def route(server, folder, content, *flags, **options):
    path = folder / "stops.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return server.store.run("route", "Line 0", "Line 0", "--range", 40, "--via-file", path, *flags,
                            **options)


def visited(done):
    return [int(row.split('"')[1].split()[1]) for row in done.out.splitlines()[1:]]


@pytest.mark.parametrize("content", [
    "Line 2\nLine 1\nLine 3",
    "\ufeff# Out, and back\r\n  line 2 \r\n\r\nLine\u00a01\r\n\"Line 3\"\r\n",
    "Line 2,,\rLine 1,,\r,,\rLine 3,,\r",
    f"{IDS['Line 2']}\n38, {lane_y('Line')}, 0\nLine 3\n",
    "My trip\nSystem\nLine 2\nLine 1\nLine 3\n",
    '"System Name","Distance","Jumps"\n"Line 2","0","0"\n"Line 1","38","1"\n"Line 3","76","2"\n',
    "System Name,Body Name\nLine 2,Line 2 A\nLine 2,Line 2 B\nLine 1,Line 1 A\nLine 3,Line 3 A\n",
    'sep=;\nNo;System;Notes\n1;Line 2;"far,\nLine 9"\n2;Line 1;1,5\n;;\n3;Line 3\n',
    "Name\tStar System\nA nebula\tLine 2\nA ring\tLine 1\nA wreck\tLine 3\n",
    "Name,Type\nLine 2,System\nLine 1,System\nName,Type\nLine 3,System\n",
    "Name,My trip,\n,,\n#,System,Notes\n1,Line 2,\n2,Line 1,\n3,Line 3,\n",
])
def test_every_form_gives_the_same_stops(server, folder, content):
    done = route(server, folder, content, "--format", "csv")
    assert visited(done) == [0, 1, 2, 1, 2, 3, 2, 1, 0]


def test_a_file_takes_its_turn_among_the_flags(server, folder):
    done = route(server, folder, "Line 2\n", "--via", "Line 0", "--via-file", "-", "--format",
                 "csv", input=b"Line 1\n")
    assert visited(done) == [0, 1, 2, 1, 0, 1, 0]


def test_a_route_that_was_saved_can_be_flown_again(server, folder):
    saved = route(server, folder, "Line 2\n", "--format", "csv")
    assert route(server, folder, saved.out, "--format", "csv").out == saved.out


def test_every_unknown_name_is_reported_at_once(server, folder):
    content = "Lnie 2\nLine 1\nTwin\nNowhere, really\nThrfit 1\n"
    done = route(server, folder, content, status=5)
    for words in ('via[0]: no system is known as "Lnie 2" (the first of 4 ', "  Line 2\n",
                  "via[2]: several", 'via[3]: no system is known as "Nowhere, really"',
                  "  Thrift 1\n"):
        assert words in done.err
    assert route(server, folder, content, "--server", server.url, status=5).err == done.err

    error = server.post("/v1/route", {"from": "Lnie 0", "via": ["Line 1", "Twin"], "to": "Nowhere",
                                      "range": 40}, status=404)["error"]
    assert [(stop["field"], stop["code"]) for stop in error["unresolved"]] == [
        ("from", "unknown_system"), ("via[1]", "ambiguous_system"), ("to", "unknown_system")]
    assert error["suggestions"] == error["unresolved"][0]["suggestions"] != []


@pytest.mark.parametrize("content, cause", [
    ("", "names no system"),
    ("System,Notes\n\n", "names no system"),
    ("Line 1,near\nLine 2,far\n", "the heading System"),
    ('System,Notes\nLine 1,"open\nLine 2,\n', "line 2: a stray quote"),
    (b"Line 1\nLin\xe9 2\n", "line 2: this is not UTF-8"),
    ("Line 1\n".encode("utf-16"), "UTF-16"),
    ("Line 1\n".encode("utf-16-le"), "not text"),
    (b"PK\x03\x04", "workbook"),
    ("x" * 300, "line 1: this is too long"),
    ("Line 1\n" * 600000, "the limit is 4 MB"),
], ids=lambda value: ascii(value[:20]))
def test_a_file_that_cannot_be_read_says_why(server, folder, content, cause):
    assert cause in route(server, folder, content, status=1).err
