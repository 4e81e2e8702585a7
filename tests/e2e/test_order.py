"""Stops in the best order, and what a route says of its stops and legs."""
import json
import random

import pytest

from lanes import IDS, SHIP, lane_y, lanes_server  # noqa: F401
from test_spansh import column, plot, submit

TOURIST = "/api/tourist/route"


def route(server, via, status=200, **fields):
    vessel = {} if fields.keys() & {"ship", "carrier"} else {"range": 40}
    return server.post("/v1/route", {"from": "Line 4", "via": via, "order": "best", **vessel,
                                     **fields}, status=status)


def line(*numbers):
    return [f"Line {number}" for number in numbers]


def stops(reply):
    return [(hop["name"], hop["stop"]) for hop in reply["hops"] if hop["stop"] is not None]


@pytest.mark.parametrize("objective", ["jumps", "time", "fuel"])
@pytest.mark.parametrize("vessel", [{}, {"ship": SHIP}])
@pytest.mark.parametrize("end, jumps",
                         [(None, 11), ("Line 0", 18), ("Line 4", 18), ("Line 12", 12)])
def test_each_kind_of_end(server, objective, vessel, end, jumps):
    via = line(11, 2, 7, 3)
    reply = route(server, via, to=end, objective=objective, **vessel)
    assert reply["jumps"] == jumps >= reply["lower_bound"]
    assert reply["hops"][-1]["name"] == (end or "Line 11")
    assert sorted(stops(reply), key=lambda stop: stop[1]) == list(zip(via, range(4)))
    assert len(reply["legs"]) == 4 + (end is not None)


def test_the_legs_of_a_given_order_add_up(server):
    reply = route(server, line(11, 2, 2, 7), order="given", to="Line 5", ship=SHIP)
    legs = reply["legs"]
    assert stops(reply) == [("Line 11", 0), ("Line 2", 1), ("Line 7", 3)]
    assert column(legs, "from") == line(4, 11, 2, 2, 7)
    assert column(legs, "to") == line(11, 2, 2, 7, 5)
    assert column(legs, "stop") == [0, 1, 2, 3, None]
    assert column(legs, "jumps") == [7, 9, 0, 5, 2]
    for total in "refuels", "seconds", "distance_ly", "fuel_used":
        assert 0 < sum(column(legs, total)) == pytest.approx(reply[total], abs=0.005)


def test_a_boost_decides_the_way_round(server):
    for via in ["Jet 1", "Jet 5"], ["Jet 5", "Jet 1"]:
        reply = route(server, via, **{"from": "Jet 4", "range": 30})
        assert (column(reply["legs"], "to"), reply["jumps"]) == (["Jet 1", "Jet 5"], 4)


def test_a_gate_decides_it(server):
    reply = route(server, line(1, 11), gates=[{"from": "Line 12", "to": "Line 0"}])
    assert (column(reply["legs"], "to"), reply["jumps"]) == (line(11, 1), 10)


def test_a_carrier_is_ordered(server):
    reply = route(server, ["Haul 9", "Haul 1", "Haul 5"], carrier={}, **{"from": "Haul 2"})
    assert column(reply["legs"], "to") == ["Haul 1", "Haul 5", "Haul 9"]
    assert sum(column(reply["legs"], "fuel_used")) == reply["fuel_used"] > 0


def test_places_that_are_no_system_move_with_their_stops(server):
    far, near = ({"x": 38 * number, "y": lane_y("Line") + off, "z": 0}
                 for number, off in ((12, 15), (6, 9)))
    reply = route(server, [far, "Line 8", near])
    assert stops(reply) == [("Line 6", 2), ("Line 8", 1), ("Line 12", 0)]
    assert reply["short_by_ly"] == 15
    assert "stops at Line 6, 9 ly" in reply["warnings"][0]
    assert "ends at Line 12, 15 ly" in reply["warnings"][1]


def test_the_most_stops(server):
    via = line(*random.Random(1).choices(range(13), k=200))
    reply = route(server, via, to="Line 4", ship=SHIP)
    assert reply["jumps"] == 24 and not reply["cut_short"]
    assert sorted(column(reply["legs"], "stop")[:-1]) == list(range(200))
    assert len(route(server, via, to="Line 4", order="given", algorithm="astar")["legs"]) == 201
    assert "200" in route(server, via + line(1), status=400)["error"]["message"]


def test_refusals(server):
    assert route(server, line(1), 400, order="given")["error"]["message"].startswith("to: ")
    assert route(server, [], 400)["error"]["message"].startswith("via: ")
    error = route(server, [*line(1, 9), "Gap 1"], 422)["error"]
    assert (error["code"], error["reason"]) == ("no_route", "range")


def test_the_command(server):
    words = ("route", "Line 4", "--range", 40, "--order", "best", "--via-file", "-")
    stdin = b"Line 9\nLine 3\n"
    rows = [row.split() for row in server.store.run(*words, input=stdin).out.splitlines()]
    assert rows[2][1:3] + rows[2][-2:] == ["Line", "3", "stop", "2"]
    assert ["2", "Line", "9", "6", "228"] in [row[:5] for row in rows]
    remote = server.store.run(*words, "--json", "--server", server.url, input=stdin)
    assert stops(json.loads(remote.out)) == [("Line 3", 1), ("Line 9", 0)]


def test_the_tourist_plotter(server):
    form = {"source": "line 4", "destination": line(9, 3, 6), "final_destination": "",
            "range": "40", "loop": "0"}
    reply = plot(server, TOURIST, form)
    rows = reply["result"].pop("system_jumps")
    assert reply["parameters"] == {"destinations": form.pop("destination"), **form}
    assert reply["result"] == {"source_system": "Line 4", "destination_systems": line(9, 3, 6),
                               "range": "40", "job": reply["job"]}
    assert column(rows, "system") == line(4, 3, 6, 9)
    assert (column(rows, "jumps"), column(rows, "distance")) == ([0, 1, 3, 3], [0, 38, 114, 114])
    assert rows[0] == {"system": "Line 4", "id64": IDS["Line 4"], "x": 152, "y": lane_y("Line"),
                       "z": 0, "distance": 0, "jumps": 0}


@pytest.mark.parametrize("form, visited, jumps", [
    ({"destination": "Jet 6"}, [0, 6, 0], 12),
    ({"destination": "Jet 6", "final_destination": "Jet 6"}, [0, 6], 6),
    ({"destination": ["Jet 2", "Jet 1"], "final_destination": "Jet 3", "loop": 1}, range(4), 3)])
def test_how_a_tour_ends(server, form, visited, jumps):
    rows = plot(server, TOURIST, {"source": "Jet 0", "range": 30, **form})["result"]["system_jumps"]
    assert column(rows, "system") == [f"Jet {number}" for number in visited]
    assert sum(column(rows, "jumps")) == jumps


@pytest.mark.parametrize("destination, words", [
    ([], "are required"), (["Nowhere"], "Could not find"), (line(1) * 201, "more than 200")])
def test_a_faulty_tour(server, destination, words):
    form = {"source": "Line 0", "range": 40, "destination": destination}
    assert words in submit(server, TOURIST, form, status=400)["error"]
