"""A galaxy of short lanes, each too far from the others to reach and each with one puzzle."""
import shutil
import tempfile
from pathlib import Path

import pytest

from harness import Server, Store
from stars import address, system

# Its range is 4800 / (95 + load): 40 ly on a full tank, and 48 ly at best.
SHIP = {"dry_mass": 95, "tank": 25, "max_fuel_per_jump": 5, "fuel_power": 2, "booster_ly": 0,
        "max_range": 48, "neutron_boost": 4, "dwarf_boost": 1.5, "scoop_rate": 0.5}
ODD_NAME = '=SUM("a",1) <b>+é'

# A star is its x, then its class, its companions and its z if they are not K, none and 0.
LANES = {
    "Line": [(38 * i,) for i in range(13)],
    "Dry": [(38 * i, "T", [("K", 1000)]) for i in range(9)],
    "Jet": [(0,), (30, "N"), (60,), (90,), (120,), (150,), (180,)],
    "Dwarf": [(0, "DA"), (28,), (56,)],
    "Binary": [(0, "K", [("N", 800)]), (35,), (70,), (105,), (140,)],
    "Gap": [(0,), (55,), (110,)],
    "Light": [(0,), (38,), (76, "T"), (118.25, "T")],
    "Fork": [(0,), (35,), (70,), (15, "K", [], 30), (50, "K", [], 30)],
    "Lock": [(0,), (35,), (70,)],
    "Thrift": [(0,), (19,), (38,), (76,), (114,), (152,)],
    "Haul": [(490 * i,) for i in range(16)],
}


def lane_y(lane):
    return 2000 + 1000 * list(LANES).index(lane)


def star(lane, number, x, code="K", companions=(), z=0):
    record = system(f"{lane} {number}", x, lane_y(lane), z, code, companions)
    return {**record, "needsPermit": True} if record["name"] == "Lock 1" else record


SYSTEMS = [star(lane, number, *row) for lane, rows in LANES.items()
           for number, row in enumerate(rows)] + [
    system("Twin", 0, -2000, 0), system("Twin", 500, -2000, 0),
    system(ODD_NAME, 0, -3000, 0, "K"),
    system("Far Serial*", 30, -3000, 0, "K", id64=address((30, -3000, 0), 2**19 + 1)),
]
IDS = {record["name"]: record["id64"] for record in SYSTEMS}


@pytest.fixture(scope="module", name="server")
def lanes_server():
    """One server of these stars for a whole module, on the socket and on TCP."""
    folder = Path(tempfile.mkdtemp(prefix="jetcone-"))
    store = Store(folder / "data")
    store.add(SYSTEMS)
    server = Server(store, folder / "server.log", "--listen", 0)
    server.wait_until_up()
    yield server
    assert server.stop() == 0, server.log.read_text()
    shutil.rmtree(folder)
