"""/v1/density against counting by hand."""
import collections
import random

import pytest

from stars import jump, scan, system

CELL_LY = 250


def counted(records, plane):
    cells = collections.Counter()
    for record in records:
        cell = tuple(record["coords"][axis] // CELL_LY * CELL_LY for axis in plane)
        cells["systems", cell] += 1
        cells["neutron_stars", cell] += record["bodies"][0]["subType"] == "Neutron Star"
    return +cells


def served(reply):
    left, bottom = reply["corner"]
    cells = collections.Counter()
    for kind in "systems", "neutron_stars":
        assert len(reply[kind]) == reply["rows"] * reply["columns"]
        for index, count in enumerate(reply[kind]):
            row, column = divmod(index, reply["columns"])
            if count:
                cells[kind, (left + column * CELL_LY, bottom + row * CELL_LY)] = count
    return cells


def test_each_plane_counts_every_system_once(store, serve, relay):
    dice = random.Random(1)
    records = [system(f"Star {number}", *(round(dice.gauss(0, ly)) for ly in (900, 200, 4000)),
                      star=dice.choice("KMN")) for number in range(2000)]
    store.add(records)
    server = serve(store, relay=relay)
    records.append(system("Pending", -40000, 7000, 60000, star="N"))
    server.hear(relay, jump(records[-1]), scan(records[-1], "N"))

    for plane in "xz", "zy", "xy":
        assert served(server.get("/v1/density", plane=plane)) == counted(records, plane)
    inside = [record for record in records if -250 <= record["coords"]["x"] < 500]
    assert served(server.get("/v1/density", plane="zy", x0=-1, x1=250)) == counted(inside, "zy")
    assert server.get("/v1/density", y0=20000)["systems"] == []


@pytest.mark.parametrize("params, field", [
    ({"plane": "xx"}, "plane"), ({"x0": 1, "x1": 0}, "x1"), ({"z0": "far"}, "z0"), ({"w": 1}, "w"),
])
def test_a_wrong_parameter_is_named(store, serve, params, field):
    assert field in serve(store).get("/v1/density", status=400, **params)["error"]["message"]
