"""libjetcone, as a program sees it: built through pkg-config, or loaded by another language."""
import ctypes
import datetime
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_bool, c_char, c_char_p, c_double, c_size_t, c_uint16, c_uint32
from ctypes import c_uint64, c_void_p

import pytest

from harness import BUILD, ROOT, some
from pipes import cursor_of, fill_with_oddities, lines, snapshot
from stars import system

LIBRARY = BUILD / "libjetcone.so"
FACTS = ["position", "class", "name", "companion_ls", "neutron_ls", "dwarf_ls", "permit", "id64"]


class Error(ctypes.Structure):
    _fields_ = [("code", c_char_p), ("message", c_char * 768)]


class Limits(ctypes.Structure):
    _fields_ = [("time_s", c_double), ("memory_bytes", c_size_t), ("threads", ctypes.c_uint)]


class System(ctypes.Structure):
    """Spelled out here, so that a change to the layout fails a test."""
    _fields_ = [("id64", c_uint64), *((axis, c_double) for axis in "xyz"), ("star_class", c_char_p),
                *((name, c_uint32) for name in (*FACTS[3:6], "updated_day")),
                ("unconfirmed", c_uint16), ("pinned", c_uint16), ("scoopable", c_bool),
                ("permit", c_bool), ("name", c_char * 288), ("disputed", ctypes.c_uint8),
                ("one_source", ctypes.c_uint8)]

    def json(self):
        day = datetime.date(1970, 1, 1) + datetime.timedelta(self.updated_day)
        return {**{key: getattr(self, key) for key in ("id64", *"xyz", "scoopable", "permit")},
                **{key: getattr(self, key) or None for key in FACTS[3:6]},
                **{key: [fact for i, fact in enumerate(FACTS) if getattr(self, key) >> i & 1]
                   for key in ("unconfirmed", "pinned", "disputed", "one_source")},
                "name": self.name.decode(), "class": self.star_class and self.star_class.decode(),
                "updated": day.isoformat() if self.updated_day else None}


class Location(ctypes.Structure):
    _fields_ = [("id64", c_uint64), *((key, c_double) for key in (*"xyz", "radius_ly")),
                ("known", c_bool), ("name", c_char * 288)]

    def json(self):
        return {key: getattr(self, key) for key, _ in self._fields_} | {"name": self.name.decode()}


class Refusal(Exception):
    pass


lib = ctypes.CDLL(LIBRARY)
lib.jetcone_cursor.restype = c_char_p
lib.jetcone_count.restype = c_uint64
Visitor = ctypes.CFUNCTYPE(c_bool, ctypes.POINTER(System), c_void_p)


def call(name, *arguments):
    error = Error()
    if status := getattr(lib, "jetcone_" + name)(*arguments, byref(error)):
        raise Refusal(f"{status} {error.code.decode()}: {error.message.decode()}")


def made(name, *arguments, kind=c_void_p):
    result = kind()
    call(name, *arguments, byref(result))
    return result


def doubles(*values):
    return (c_double * len(values))(*values)


def scanned(view, box=None, classes=None, most=None):
    seen = []
    visit = Visitor(lambda star, _: seen.append(star.contents.json()) or len(seen) != most)
    call("scan", view, box, classes, visit, None)
    return seen


def near(view, centre, radius, classes, limit):
    systems = (System * limit)()
    count = made("near", view, doubles(*centre), c_double(radius), classes, systems,
                 c_size_t(limit), kind=c_size_t)
    return [star.json() for star in systems[:count.value]]


def routed(view, request, limits=None):
    reply = c_char_p()
    status = lib.jetcone_route(view, request.encode(), limits and byref(limits), byref(reply), None)
    answer = json.loads(reply.value)
    ctypes.CDLL(None).free(reply)
    answer.pop("plan_ms", None)
    return status, answer


@pytest.fixture
def server(store, serve, relay):
    return fill_with_oddities(store, serve, relay)


@pytest.fixture
def handle(server, store):
    handle = made("open", bytes(store.path))
    yield handle
    lib.jetcone_close(handle)


@pytest.fixture
def view(handle):
    view = made("pin", handle)
    yield view
    lib.jetcone_unpin(view)


def output(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def test_it_exports_what_its_header_declares_and_no_more():
    header = ROOT / "include/jetcone/jetcone.h"
    declared = set(re.findall(r"\b(jetcone_\w+)\(", header.read_text())) - {"jetcone_visitor"}
    symbols = output("nm", "--dynamic", "--defined-only", LIBRARY)
    assert set(re.findall(r" [^A] (\w+)", symbols)) == declared
    assert "[libjetcone.so.0]" in output("readelf", "--dynamic", LIBRARY)
    output("cc", "-std=c99", "-pedantic-errors", "-fsyntax-only", header)


def test_the_example_builds_through_pkg_config(store, folder):
    (folder / "lib/pkgconfig").mkdir(parents=True)
    (folder / "lib/pkgconfig/jetcone.pc").write_text((BUILD / "jetcone.pc").read_text())
    (folder / "include").symlink_to(ROOT / "include")
    for path in BUILD.glob("libjetcone.so*"):
        (folder / "lib" / path.name).symlink_to(path)
    env = {**os.environ, "PKG_CONFIG_PATH": folder / "lib/pkgconfig",
           "LD_LIBRARY_PATH": folder / "lib"}
    flags = shlex.split(output("pkg-config", "--cflags", "--libs", "jetcone", env=env))
    output("cc", ROOT / "examples/neighbours.c", *flags, "-o", folder / "neighbours")

    pulsar = system("Pulsar", 80, star="N")
    store.add([system("Home", 0), system("Between", 40), pulsar])
    found, route = output(folder / "neighbours", store.path, "home", env=env).splitlines()
    assert found == f"{pulsar['id64']} at 80, 0, 0" and json.loads(route)["jumps"] == 2
    lib.jetcone_version.restype = c_char_p
    assert {output("pkg-config", "--modversion", "jetcone", env=env).strip(),
            lib.jetcone_version().decode()} == {store.json("status")["version"]}


def test_a_pasted_name_is_found(store):
    store.add([system("Half Way", 20)])
    handle = made("open", bytes(store.path))
    view = made("pin", handle)
    for name in "Half Way ", '"Half\u00a0Way"\r\n':
        assert made("find", view, name.encode(), kind=System).name == b"Half Way"
    lib.jetcone_unpin(view)
    lib.jetcone_close(handle)


def test_scans_and_look_ups_agree_with_the_commands(view, server, store):
    everything = some(lines(store.run("export").out))
    assert scanned(view) == everything and lib.jetcone_count(view) == len(everything)
    assert scanned(view, most=3) == everything[:3]
    assert scanned(view, doubles(0, 110, -1, 1, -1, 1), b"N,K") == lines(
        store.run("export", "--box", "0,110,-1,1,-1,1", "--class", "N,K").out)
    for star in everything:
        assert made("get", view, c_uint64(star["id64"]), kind=System).json() == star
    assert made("find", view, b"sOL", kind=System).json() == server.get("/v1/systems/Sol")
    nearest = server.get("/v1/near", x=45, y=0, z=0, radius=70, limit=5, **{"class": "N,G,K"})
    for star in some(nearest["systems"]):
        del star["distance_ly"]
    assert near(view, (45, 0, 0), 70, b"N,G,K", 5) == nearest["systems"]


def test_systems_are_located_with_a_view_or_none(view, server):
    for stars, name in (view, "sol"), (view, "eol prou rs-t d3-95"), (None, "3272655835427"):
        assert made("locate", stars, name.encode(), kind=Location).json() == server.get(
            "/v1/locate", system=name)
    with pytest.raises(Refusal, match="5 unknown_system"):
        made("locate", None, b"Sol", kind=Location)


def test_routes_and_their_refusals_are_the_servers(view, server):
    for status, request in ((0, {"to": "Jumped", "range": 60}), (3, {"to": "Jumped", "range": 2}),
                            (5, {"to": "Jumper", "range": 60}), (2, {"to": "Jumped", "rang": 1}),
                            (0, {"via": ["Jumped", "Rich"], "order": "best", "range": 500})):
        request["from"] = "Sol"
        expected = server.post("/v1/route", request, status=None)
        expected.pop("plan_ms", None)
        with ThreadPoolExecutor(4) as pool:
            answers = pool.map(routed, [view] * 4, [json.dumps(request)] * 4,
                               [None, Limits(), Limits(threads=1), Limits(30, 1 << 26, 3)])
        assert list(answers) == [(status, expected)] * 4
    assert "not JSON" in routed(view, "{")[1]["error"]["message"]
    assert "limits" in routed(view, "{}", Limits(time_s=-1))[1]["error"]["message"]


def test_a_view_outlives_changes_compaction_and_its_store(store):
    store.add([system("First", 1)])
    handle = made("open", bytes(store.path))
    old, before = made("pin", handle), cursor_of(store)
    store.add([system("Second", 2)])
    store.run("forget", system("First", 1)["id64"])
    store.run("compact")
    new = made("pin", handle)
    lib.jetcone_close(handle)
    for view, cursor, name in (old, before, "First"), (new, cursor_of(store), "Second"):
        assert lib.jetcone_cursor(view).decode() == cursor
        assert [star["name"] for star in scanned(view)] == [name]
        lib.jetcone_unpin(view)


def test_only_a_snapshot_opens_twice(handle, store, folder):
    with pytest.raises(Refusal, match="2 bad_request: .* already open"):
        made("open", bytes(store.path / "index/.."))
    taken = snapshot(store, folder / "taken")
    for twin in [made("open", bytes(taken.path)) for _ in range(2)]:
        view = made("pin", twin)
        assert scanned(view) == lines(store.run("export").out)
        lib.jetcone_unpin(view)
        lib.jetcone_close(twin)


def test_bad_input_is_refused_with_the_cause(view, folder):
    for expected, attempt in {
        "1 .*No such file": lambda: made("open", bytes(folder / "absent")),
        "1 bad_input: there is no store": lambda: made("open", bytes(folder)),
        "5 unknown_system: .* id64": lambda: made("get", view, c_uint64(2**64 - 1), kind=System),
        "5 unknown_system: .*Gone": lambda: made("find", view, b"Gone", kind=System),
        "2 bad_request: name": lambda: made("find", view, b"\xff", kind=System),
        "2 bad_request: box": lambda: scanned(view, doubles(1, 0, 0, 1, 0, 1)),
        "2 bad_request: classes": lambda: scanned(view, classes=b"N,Q"),
        "2 bad_request: centre": lambda: near(view, (float("nan"), 0, 0), 1, None, 1),
        "2 bad_request: radius_ly": lambda: near(view, (0, 0, 0), -1, None, 1),
        "2 bad_request: limit": lambda: near(view, (0, 0, 0), 1, None, 0),
    }.items():
        with pytest.raises(Refusal, match=expected):
            attempt()
    lib.jetcone_close(None)
    lib.jetcone_unpin(None)


def test_a_question_that_it_cannot_answer_is_refused(view):
    for expected, endpoint, request in (("1 not_found", b"POST /v1/compact", b"{}"),
                                        ("2 .* strings", b"GET /v1/near", b'{"limit": 5}')):
        reply = c_char_p()
        with pytest.raises(Refusal, match=expected):
            call("ask", view, (c_char_p * 5)(endpoint, request), byref(reply))
        ctypes.CDLL(None).free(reply)


def test_fuel_within_reach_is_the_servers(server, view):
    question = {"system": "Sol", "ship": "explorer", "fuel": 1}
    reply = c_char_p()
    assert lib.jetcone_near_fuel(view, json.dumps(question).encode(), byref(reply), None) == 0
    answer = json.loads(reply.value)
    ctypes.CDLL(None).free(reply)
    assert answer["systems"] and answer == server.post("/v1/fuel", question)
