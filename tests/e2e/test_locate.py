"""Systems that nobody has visited: where they are, and routes towards them."""
import math

import pytest

from lanes import SHIP
from pipes import correct
from stars import address, system

# The boxel Eol Prou RS-T d3, of which Colonia is number 94.
CENTRE = (-9545, -945, 19775)
UNVISITED = {"id64": address(CENTRE, 95), "name": "Eol Prou RS-T d3-95",
             **dict(zip("xyz", CENTRE)), "radius_ly": 70, "known": False}


def star(name, dx, dy=0, code="K", **more):
    """So far from that centre."""
    return system(name, CENTRE[0] + dx, CENTRE[1] + dy, CENTRE[2], code, **more)


def point(dx, dy=0):
    return {"x": CENTRE[0] + dx, "y": CENTRE[1] + dy, "z": CENTRE[2]}


TRAIL = [star(f"Trail {i}", 30 * i - 330) for i in range(9)]  # The last is 90 ly short.


def plot(server, to, status=200, **fields):
    vessel = {} if "range" in fields else {"ship": SHIP}
    reply = server.post("/v1/route", {"from": "Trail 0", "to": to, **vessel, **fields}, status)
    return reply.get("error", reply)


def end(route):
    return route["hops"][-1]["name"], route["short_by_ly"]


@pytest.fixture
def along(store, serve):
    """Serves the trail and some more stars."""
    def start(*more):
        store.add([*TRAIL, *more])
        return serve(store, "--listen", 0)
    return start


def test_names_and_addresses_are_decoded_with_no_store(store):
    for text in "eol prou rs-t D3-95", ' "Eol Prou\u00a0RS\u2013T d3-95"', UNVISITED["id64"]:
        assert store.json("locate", text) == UNVISITED
    assert "-9545, -945, 19775, to within 70 ly" in store.run("locate", UNVISITED["id64"]).out
    pleiades = store.json("locate", "pleiades sector hr-w d1-79")
    assert (pleiades["name"], pleiades["id64"]) == ("Pleiades Sector HR-W d1-79", 2724879894859)
    assert store.json("locate", 2724879894859) == pleiades
    for text in "Sol", "Eol Prou RS-U d3-95", 42, 2**55 + UNVISITED["id64"], 2**64 - 1:
        assert store.json("locate", text, status=5)["error"]["code"] == "unknown_system"
    assert not store.path.exists()


def test_a_known_system_is_located_exactly_by_either_name(along, store):
    colonia = star("Colonia", 14.5, id64=address(CENTRE, 94))
    server = along(colonia)
    expected = {"id64": colonia["id64"], "name": "Colonia", **colonia["coords"], "radius_ly": 0,
                "known": True}
    for text in "colonia", "Eol Prou RS-T d3-94", colonia["id64"]:
        assert server.get("/v1/locate", system=text) == expected
        assert store.json("locate", text) == expected
    assert store.json("locate", UNVISITED["name"], "--server", server.url) == UNVISITED
    assert server.get("/v1/locate", 404, system="Colonai")["error"]["suggestions"] == ["Colonia"]
    assert server.get("/v1/locate", 400)["error"]["message"].startswith("system: give")


@pytest.mark.parametrize("name", ["Invented RS-T d3-%d", "Synuefe RS-T d3-%d"])
def test_the_stores_own_name_for_a_sector_comes_first(store, name):
    store.add([star(name % 1, 0, id64=address(CENTRE, 1))])
    for text in (name % 95).upper(), UNVISITED["id64"]:
        assert store.json("locate", text) == {**UNVISITED, "name": name % 95}
    assert store.json("locate", UNVISITED["name"]) == UNVISITED

    correct(store, {"id64": address(CENTRE, 1), "name": "Renamed"})
    assert store.json("locate", UNVISITED["id64"]) == UNVISITED
    assert store.json("locate", name % 95, status=None).get("id64") != UNVISITED["id64"]


def test_a_stray_report_moves_no_sector(store):
    elsewhere = (CENTRE[0] - 1280, *CENTRE[1:])
    store.add([star("Eol Prou RS-T d3-1", 9, id64=address(CENTRE, 1)),
               star("Invented RS-T d3-2", 0, id64=address(CENTRE, 2)),
               system("Eol Prou RS-T d3-3", *elsewhere, id64=address(elsewhere, 3))])
    for text in UNVISITED["name"], UNVISITED["id64"]:
        assert store.json("locate", text) == UNVISITED


def test_a_route_ends_near_an_unvisited_system(along, store):
    server = along()
    for to in UNVISITED["name"].lower(), UNVISITED["id64"], str(UNVISITED["id64"]):
        route = plot(server, to)
        assert end(route) == ("Trail 8", 90)
        assert route["warnings"] == ["Eol Prou RS-T d3-95 is not known, so the route ends at "
                                     "Trail 8, 90 ly from it, give or take 70 ly."]
    assert "90 ly from it" in store.run("route", "Trail 0", to, "--range", 40).out
    assert end(plot(server, "Trail 3")) == ("Trail 3", 0)

    there_and_back = plot(server, "Trail 0", via=[UNVISITED["name"]])
    assert (there_and_back["jumps"], there_and_back["short_by_ly"]) == (16, 0)
    assert "the route stops at Trail 8, 90 ly" in there_and_back["warnings"][0]
    assert "in stars" in plot(server, "Trail 0", 404, **{"from": UNVISITED["name"]})["message"]


@pytest.mark.parametrize("stars, fields, expected", [
    ([star("Fuel", -60), star("Dry", -30, code="T")], {}, "Fuel"),
    ([star("Fuel", -60), star("Dry", -30, code="T")], {"range": 40}, "Dry"),
    ([star("Dry", -60, code="T"), star("Drier", -30, code="T"), star("Driest", -2, code="T")], {},
     "Trail 8"),
    ([star("Fuel", -60), star("Barred", -30)], {"avoid": ["Barred"]}, "Fuel"),
    ([star("Fuel", -60), {**star("Locked", -30), "needsPermit": True}], {}, "Fuel"),
    ([star("Island", 5)], {}, "Trail 8"),
    ([star("Island", 5), star("Islet", 20)], {}, "Trail 8"),
    ([star(f"Island {i}", 5 + i % 20, i // 20) for i in range(300)], {}, "Trail 8"),
], ids="fuel fixed-range stranding avoided locked island islands crowd".split())
def test_the_end_is_one_from_which_the_ship_can_go_on(along, stars, fields, expected):
    server = along(*stars)
    route = plot(server, point(0), **fields)
    last = route["hops"][-1]
    assert end(route) == (expected, math.dist(CENTRE, [last[axis] for axis in "xyz"]))
    assert len(route["warnings"]) == 1 and "from the position" in route["warnings"][0]


def test_a_position_on_a_system_means_that_system(along):
    server = along(star("Dry", -60, code="T"), star("Island", 200))
    route = plot(server, point(-60.5))
    assert (*end(route), route["warnings"]) == ("Dry", 0.5, [])
    assert plot(server, point(200), 422)["code"] == "no_route"


def test_a_ship_that_cannot_set_out_has_no_route(along):
    assert plot(along(), point(0), 422, range=5)["reason"] == "range"


def test_a_position_far_from_all_is_refused_with_the_nearest(along):
    server = along()
    assert end(plot(server, point(-90, 1000))) == ("Trail 8", 1000)
    far = point(-90, 1001)
    for fields in {"to": far}, {"from": far}, {"via": [far]}, {"avoid": [far]}:
        error = plot(server, **{"to": "Trail 1", **fields}, status=404)
        assert error["message"].endswith("the nearest is Trail 8, 1,001 ly away")
        assert error["nearest"]["name"] == "Trail 8"


def test_a_slip_that_spells_another_system_gets_suggestions(along, store):
    meant, slip = "Eol Prou RS-T d3-94", "Eol Proo RS-T d3-94"
    place = store.json("locate", slip)
    server = along(star(meant, -35, id64=address(CENTRE, 94)), star("Link", -60))
    for typed in slip, "Eol Pruo RS-T d3-94", "Eol Prou RS-U d3-94", "Eol Prou RS-T c3-94x":
        assert plot(server, typed, 404)["suggestions"][0] == meant

    store.add([system("Bystander", place["x"], place["y"], place["z"])])
    error = plot(server, slip, 404)
    assert error["suggestions"][0] == meant and str(place["id64"]) in error["message"]
    assert end(plot(server, place["id64"], range=99999)) == ("Bystander", 0)

    assert plot(server, "Eol Prou RS-T d3-49")["warnings"][1] == (
        f"If Eol Prou RS-T d3-49 is mistyped, you may mean {meant}.")

    # With a system known in that sector, the name is as likely to be right.
    store.add([system("Eol Proo RS-T d3-0", place["x"], place["y"], place["z"] + 1,
                      id64=store.json("locate", "Eol Proo RS-T d3-0")["id64"])])
    assert meant in plot(server, slip, range=99999)["warnings"][1]


def test_a_name_far_from_all_known_systems_is_refused(along):
    error = plot(along(), "Synuefe EN-H d11-96", 404)
    assert "within 1,000 ly of Synuefe EN-H d11-96" in error["message"]
    assert error["suggestions"] == [error["nearest"]["name"]]
