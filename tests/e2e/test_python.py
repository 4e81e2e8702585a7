"""The Python package's calls, on a store, a snapshot and a server."""
import base64
import gzip
import http.server
import os
import pickle
import re
import subprocess
import threading
import typing
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy
import pyarrow
import pyarrow.parquet
import pytest

from harness import PATIENCE_S, ROOT, TWIN_GALAXY, Store, some
from package import INSTALLED, by_id64, jetcone, python
from pipes import ODD_NAMES, cursor_of, exported, fill_with_oddities, snapshot
from stars import scan, sent_by, system

SOL = 10477373803


@pytest.fixture
def server(store, serve, relay):
    server = fill_with_oddities(store, serve, relay, "--listen", 0)
    server.hear(relay, sent_by("Other/1", scan(system("Scanned", 110), "K")))  # A dispute.
    store.add([system("Twin", 200), system("Twin", 300), system("a/b?c=%41#", 7, 7)])
    return server


@pytest.fixture(params=["store", "snapshot", "server"])
def galaxy(request, server, store, folder):
    if request.param == "server":
        return jetcone.connect(server.url)
    return jetcone.open((store if request.param == "store" else
                         snapshot(store, folder / "taken")).path)


@pytest.fixture(scope="module")
def twin(tmp_path_factory):
    """The twin galaxy around Sol."""
    store = Store(tmp_path_factory.mktemp("twin") / "data")
    with subprocess.Popen([TWIN_GALAXY, "--box", "-180,180,-180,180,-180,180"],
                          stdout=subprocess.PIPE) as generator:
        store.run("import", "-", stdin=generator.stdout)
    return store


def refused(call, *arguments, **keywords):
    with pytest.raises(jetcone.Error) as caught:
        call(*arguments, **keywords)
    return caught.value


def has_type(reply, kind):
    return kind.__required_keys__ <= set(reply) <= set(typing.get_type_hints(kind))


def test_replies_are_the_apis(galaxy, server, store):
    for id64, star in some(exported(store).items()):
        assert galaxy.system(id64) == star
        assert star["name"] == "Twin" or galaxy.system(star["name"]) == star
    sol = galaxy.system("sol")
    assert galaxy.system(numpy.int64(SOL)) == sol and has_type(sol, jetcone.System)
    found = galaxy.look_up(["Nowhere", numpy.int64(SOL)])
    assert found["systems"] == [None, sol] and has_type(found, jetcone.Found)
    located = galaxy.locate("Eol Prou RS-T d3-95")
    assert located == server.get("/v1/locate", system="Eol Prou RS-T d3-95")
    assert has_type(located, jetcone.Location)

    near = server.get("/v1/near", system="Sol", radius=200, limit=3, **{"class": "N,K"})
    assert has_type(near["systems"][0], jetcone.Neighbour)
    for centre in "Sol", SOL, sol, (0, 0, 0), {"x": 0, "y": 0, "z": 0}:
        assert galaxy.near(centre, radius=200, limit=3, classes=["N", "K"]) == near
    assert galaxy.near(x=1, y=2, z=3, scoopable=True) == server.get(
        "/v1/near", x=1, y=2, z=3, scoopable="true")
    fuel = galaxy.near_fuel("Sol", ship="explorer", fuel=1)
    assert fuel == server.post("/v1/fuel", {"system": "Sol", "ship": "explorer", "fuel": 1})
    assert has_type(fuel, jetcone.Fuel) and has_type(fuel["systems"][0], jetcone.FuelStop)

    route = galaxy.route(sol, "Jumped", via=[galaxy.system("Rich")], range=numpy.float32(60))
    assert has_type(route, jetcone.Route) and has_type(route["hops"][0], jetcone.Hop)
    assert has_type(route["legs"][0], jetcone.Leg)
    assert route | {"plan_ms": 0} == server.post(
        "/v1/route", {"from": "Sol", "to": "Jumped", "via": ["Rich"], "range": 60}) | {"plan_ms": 0}
    assert galaxy.changes("now") == {"changes": [], "cursor": cursor_of(store), "more": False}


def test_refusals_carry_the_code_and_the_details(galaxy, store):
    for code, detail, error in [
        ("unknown_system", "suggestions", refused(galaxy.system, "Renamer")),
        ("ambiguous_system", "candidates", refused(galaxy.near, "Twin")),
        ("no_route", "min_range_ly", refused(galaxy.route, "Sol", "Rich", range=1)),
        ("cursor_expired", "oldest_cursor", refused(galaxy.changes, "00000000-1")),
    ]:
        assert error.code == code and error.details[detail] and str(error).startswith(code)
        assert pickle.loads(pickle.dumps(error)).details == error.details
    for cause, error in {
        "NUL": refused(galaxy.system, "Sol\0ar"),
        "rang": refused(galaxy.route, "Sol", "Rich", rang=1),
        "position": refused(galaxy.near, (1, 2)),
        "limit": refused(galaxy.changes, "now", limit=-1),
        "wait": refused(galaxy.changes, "now", wait=26),
        "x0, x1": refused(galaxy.systems, box=(1, 2, 3)),
        "lower end": refused(galaxy.systems, box=(1, 0, 0, 1, 0, 1)),
        "classes": refused(galaxy.systems, classes=[]),
        "colour": refused(galaxy.systems, columns=["x", "colour"]),
        "only once": refused(galaxy.systems, columns="x,x"),
    }.items():
        assert error.code == "bad_request" and cause in error.message
    with galaxy:
        systems = galaxy.systems()
    assert "closed" in refused(galaxy.system, "Sol").message
    assert by_id64(pyarrow.table(systems)) == exported(store)


def test_changes_come_in_pages_and_can_be_waited_for(server, store):
    for i, galaxy in enumerate([jetcone.open(store.path), jetcone.connect(server.url)]):
        page = galaxy.changes("oldest", limit=2)
        assert page == server.get("/v1/changes", since="oldest", limit=2) and page["more"]
        assert has_type(page, jetcone.Changes) and has_type(page["changes"][0], jetcone.Change)
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(galaxy.changes, cursor_of(store), wait=25)
            store.add([system(f"New {i}", 9, 9)])
        assert waiting.result()["changes"][0]["system"] == galaxy.system(f"New {i}")


def test_systems_equal_the_export_whatever_is_selected(galaxy, store):
    systems = galaxy.systems()
    table = pyarrow.table(systems)
    table.validate(full=True)
    everything = exported(store)
    assert by_id64(table) == everything and systems.cursor == cursor_of(store)
    assert table.schema.names == list(everything[SOL]) and table["id64"].type == pyarrow.int64()
    assert set(ODD_NAMES) < set(table["name"].to_pylist())
    assert all(any(table[name].to_pylist()) for name in table.schema.names)

    assert by_id64(galaxy.systems([(0, 110), (-1, 1), (-1, 1)], ["N", "K"]).to_arrow()) == some_of(
        exported(store, "--box", "0,110,-1,1,-1,1", "--class", "N,K"))
    assert by_id64(galaxy.systems([-numpy.inf, numpy.inf] * 3).to_arrow()) == everything
    assert galaxy.systems(classes="X").to_arrow() == table.schema.empty_table()
    for classes in "N,DA", "unknown,G":  # Without names, the first come from the highway.
        stars = some_of(exported(store, "--class", classes))
        for name in table.schema.names[1:]:
            assert by_id64(galaxy.systems(classes=classes, columns=[name, "id64"]).to_arrow()) == {
                id64: {name: star[name], "id64": id64} for id64, star in stars.items()}


def some_of(stars):
    return dict(some(stars.items()))


def test_every_tool_reads_the_stream_exactly(galaxy, store):
    import pandas  # Here, so that only one of the processes takes the time to load them.
    import polars
    systems, everything = galaxy.systems(), exported(store)
    assert max(everything) > 2**53
    assert by_id64(polars.DataFrame(systems).to_arrow()) == everything
    assert by_id64(pyarrow.table(duckdb.sql("FROM systems"))) == everything
    frame = pandas.DataFrame.from_arrow(systems)
    assert dict(zip(frame["id64"], frame["name"])) == {
        id64: star["name"] for id64, star in everything.items()}


def test_a_data_set_has_every_system_in_its_region_and_the_cursor(galaxy, store, folder):
    assert galaxy.to_parquet(folder / "new/set") == cursor_of(store)
    files = some((folder / "new").glob("set/*/*"))
    for file in files:
        assert pyarrow.parquet.read_metadata(file).metadata[b"jetcone.cursor"] == cursor_of(
            store).encode()
    rows = by_id64(pyarrow.parquet.read_table(folder / "new/set"))
    for row in rows.values():
        assert row.pop("region") == "x{}_y{}_z{}".format(*(int(row[axis] // 8000 * 8000)
                                                           for axis in "xyz"))
    assert rows == exported(store) == by_id64(pyarrow.table(duckdb.sql(
        f"SELECT * EXCLUDE region FROM '{folder}/new/set/**/*.parquet'")))

    assert refused(galaxy.to_parquet, folder / "new/set").code == "bad_input"
    assert sorted((folder / "new").glob("*/*/*")) == sorted(files)
    for box, names in ((-30, 0.5, 0, 1, -1, 0), {"Rich", "Sol"}), ((5e5, 6e5) * 3, set()):
        galaxy.to_parquet(folder / str(box[0]), box=box, classes="G,DA", columns="name")
        assert set(pyarrow.parquet.read_table(folder / str(box[0]))["name"].to_pylist()) == names


def test_many_batches_from_a_store_and_a_server_are_the_same(twin, serve, folder):
    local, remote = jetcone.open(twin.path), jetcone.connect(serve(twin, "--listen", 0).url)
    table = local.systems().to_arrow()
    assert len(table) == twin.json("status")["systems"] and table["x"].num_chunks > 3
    assert remote.systems().to_arrow() == table
    narrow = local.systems(columns="scoopable,id64").to_arrow()
    assert narrow == table.select(["scoopable", "id64"])
    for name, galaxy in {"local": local, "remote": remote}.items():
        galaxy.to_parquet(folder / name)
        assert pyarrow.parquet.read_table(folder / name, partitioning=None).sort_by(
            "id64") == table.sort_by("id64")


def test_systems_stay_as_they_were_and_a_folder_opens_twice(store):
    store.add([system("First", 1)])
    before, systems = exported(store), jetcone.open(store.path).systems()
    one, other = jetcone.open(store.path), jetcone.open(store.path / "index/..")
    store.add([system("Second", 2)])
    store.run("compact")
    one.close()
    assert other.system("Second")["x"] == 2 and by_id64(systems.to_arrow()) == before
    assert refused(jetcone.open, store.path / "index").code == "bad_input"


def test_a_forked_process_is_refused_the_folder_that_its_parent_has_open(store):
    store.add([system("First", 1)])
    assert python("-c", """import os, sys, jetcone
galaxy = jetcone.open(sys.argv[1])
if os.fork() == 0:
    try: galaxy.system("First")
    except jetcone.Error as error: print(error.code)
else: os.wait()""", store.path).communicate()[0] == "bad_request\n"


def test_damage_is_an_error_and_leaves_no_data_set(store, folder):
    store.add([system("Damaged", 1)])
    for pack in some((store.path / "index").glob("*.pack")):
        pack.chmod(0o644)
        pack.write_bytes(re.sub(b"Damaged", b"Dented!", pack.read_bytes()))
    galaxy = jetcone.open(store.path)
    assert refused(galaxy.systems().to_arrow).code == "damaged"
    assert refused(galaxy.to_parquet, folder / "out/set").code == "damaged"
    assert list((folder / "out").iterdir()) == []


@pytest.fixture
def proxy():
    """Answers each request with the next of `replies`: a status, headers and a body."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            proxy.asked = self.path, self.headers["Authorization"]
            status, headers, body = proxy.replies.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        yield proxy
        proxy.shutdown()


def test_what_is_not_a_whole_answer_is_an_error_without_the_password(proxy):
    galaxy = jetcone.connect(f"http://me:s%40cret@127.0.0.1:{proxy.server_port}/stars/")
    cursor, rows = {"Jetcone-Cursor": "7f3a9c21-1"}, b"id64,name\n1,Sol\n"
    read = galaxy.systems(columns="name").to_arrow
    proxy.replies = [(200, cursor, rows)]
    assert read().to_pylist() == [{"name": "Sol"}]
    assert proxy.asked == ("/stars/v1/export?format=csv",
                           "Basic " + base64.b64encode(b"me:s@cret").decode())
    for kind, call, reply in [
        (jetcone.Unreachable, read, (502, {}, b"<html>")),
        (jetcone.Error, read, (401, {}, b"[]")),
        (jetcone.Error, read, (200, {}, rows)),
        (jetcone.Error, read, (200, cursor, b"a,b\n1,2\n")),
        (jetcone.Unreachable, read, (200, cursor, rows[:-2])),
        (jetcone.Unreachable, read, (200, cursor | {"Content-Length": "99"}, rows)),
        (jetcone.Unreachable, read,
         (200, cursor | {"Transfer-Encoding": "chunked"}, b"10\r\n" + rows + b"\r\n")),
        (jetcone.Unreachable, read,
         (200, cursor | {"Content-Encoding": "gzip"}, gzip.compress(rows)[:-4])),
        (jetcone.Unreachable, lambda: galaxy.system("Sol"), (200, {}, b"<html>")),
    ]:
        proxy.replies = [reply]
        error = refused(call)
        assert (type(error), error.code) == (kind, "io_error"), reply
        assert "cret" not in f"{error} {galaxy}"
    assert refused(jetcone.connect, "localhost:8080").code == "bad_request"


INTERRUPTED = """
import os, signal, sys, tempfile, threading, time, jetcone
galaxy = jetcone.open(sys.argv[1])
ends = [galaxy.near((at, at, at), scoopable=True)["systems"][0] for at in (-170, 170)]
galaxy.sync("stars.duckdb")
galaxy.to_parquet("first")
for name, call in {
    "route": lambda: galaxy.route(*ends, via=ends[::-1] * 100, ship="mandalay", algorithm="bfs",
                                  time_limit_ms=3_600_000),
    "changes": lambda: galaxy.changes("now", wait=25),
    "to_arrow": lambda: galaxy.systems().to_arrow(),
    "to_parquet": lambda: galaxy.to_parquet(tempfile.mkdtemp(dir=".")),
    "sync": lambda: galaxy.sync("stars.duckdb", verify=True),
}.items():
    try:
        threading.Timer(0.15, os.kill, [os.getpid(), signal.SIGINT]).start()
        while True:
            call()
    except KeyboardInterrupt:
        print(name)
"""


def test_ctrl_c_stops_long_calls(twin, folder):
    """Another thread sends it, which could not run if the endless plot held the GIL."""
    with python("-c", INTERRUPTED, twin.path, cwd=folder) as process:
        try:
            stopped = process.communicate(timeout=PATIENCE_S)[0].split()
        finally:
            process.kill()
    assert stopped == ["route", "changes", "to_arrow", "to_parquet", "sync"]
    assert list(folder.glob(".*")) == []


def test_the_wheel_carries_its_libraries_and_its_types(store):
    needed = subprocess.check_output(["ldd", INSTALLED / "jetcone/libjetcone.so"], text=True)
    outside = {name for name, path in re.findall(r"(\S+) => (\S+)", needed)
               if not os.path.realpath(path).startswith(os.path.realpath(INSTALLED))}
    assert "liblmdb" in needed and outside <= {"libc.so.6", "libm.so.6", "libpthread.so.0"}
    assert (INSTALLED / "jetcone/py.typed").exists()
    assert (INSTALLED / f"jetcone-{jetcone.__version__}.dist-info").exists()


def test_the_example_draws_the_highway(store, folder):
    store.add([system("Sol", 0, star="G"), system("Jet", -40, star="N"),
               system("Colonia", -250, star="G")])
    taken = snapshot(store, folder / "taken")
    with python(ROOT / "examples/highway.py", taken.path, folder / "highway.png") as process:
        assert process.wait() == 0
    assert (folder / "highway.png").read_bytes().startswith(b"\x89PNG")
