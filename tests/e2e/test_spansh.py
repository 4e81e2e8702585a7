"""Spansh's API, asked as its clients ask."""
import ast
import json
import re
from urllib.parse import urlencode

import pytest

from lanes import IDS, ODD_NAME, lane_y, lanes_server  # noqa: F401
from stars import jump, system

FORM = {"Content-Type": "application/x-www-form-urlencoded; charset=UTF-8"}
NEUTRON, GALAXY, CARRIER = "/api/route", "/api/generic/route", "/api/fleetcarrier/route"
# The ship of lanes.py, as a plugin describes it.
DRIVE = {"optimal_mass": 240, "max_fuel_per_jump": 5, "fuel_multiplier": 0.0125, "fuel_power": 2,
         "base_mass": 95.5, "tank_size": 25, "internal_tank_size": 0.5}


def submit(server, path, params, way="body", status=202):
    query = urlencode(params, doseq=True)
    response = (server.request("POST", path, query, FORM, tcp=True) if way == "body"
                else server.request(way, f"{path}?{query}", tcp=True))
    assert response.status == status, response.body
    return ast.literal_eval(response.body.decode())  # As one client does.


def finish(server, job, status=200):
    while (response := server.request("GET", f"/api/results/{job}", tcp=True)).status == 202:
        assert json.loads(response.body).keys() == {"job", "status", "state", "parameters"}
    assert response.status == status, response.body
    return json.loads(response.body)


def plot(server, path, params):
    return finish(server, submit(server, path, params)["job"])


def galaxy(server, start, end, **params):
    reply = plot(server, GALAXY, {"source": start, "destination": end, **DRIVE, **params})
    return reply["result"]["jumps"]


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize("way", ["body", "POST", "GET"])
def test_the_job_cycle_in_each_way_of_submitting(server, way):
    accepted = submit(server, NEUTRON, {"from": "jet 0", "to": "Jet 6", "range": "30.0",
                                        "efficiency": 80, "a_key_of_its_own": 1}, way)
    job = accepted["job"]
    assert accepted == {"job": job, "status": "queued"}
    assert re.fullmatch(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}", job)

    reply = finish(server, job)
    assert finish(server, job) == reply
    rows = reply["result"].pop("system_jumps")
    given = {"range": "30.0", "efficiency": "80", "via": []}
    assert reply == {
        "job": job, "status": "ok", "state": "completed",
        "parameters": {"from": "jet 0", "to": "Jet 6", **given},
        "result": {"source_system": "Jet 0", "destination_system": "Jet 6", "distance": 180,
                   "job": job, "total_jumps": 2, **given}}
    assert rows[1] == {"system": "Jet 1", "id64": IDS["Jet 1"], "x": 30, "y": lane_y("Jet"), "z": 0,
                       "distance_jumped": 30, "distance_left": 150, "jumps": 1,
                       "neutron_star": True}
    assert (column(rows, "jumps"), column(rows, "distance_jumped")) == ([0, 1, 2], [0, 30, 150])


def test_neutron_waypoints_and_multiplier(server):
    rows = plot(server, NEUTRON, {"from": "Line 0", "to": "Line 9", "range": 40,
                                  "via": [" Line 4", "Line 2\r\n"]})["result"]["system_jumps"]
    assert column(rows, "system") == ["Line 0", "Line 4", "Line 2", "Line 9"]
    assert column(rows, "jumps") == [0, 4, 2, 7]
    rows = plot(server, NEUTRON, {"from": "Jet 0", "to": "Jet 6", "range": 30,
                                  "supercharge_multiplier": 6})["result"]["system_jumps"]
    assert column(rows, "jumps") == [0, 1, 1]


@pytest.mark.parametrize("path, params, error", [
    (NEUTRON, {"from": "Jet 0", "to": "Jet 1"}, "from, to and range are required"),
    (NEUTRON, {"from": "None", "to": "Nor", "range": 9}, "Could not find starting system"),
    (NEUTRON, {"from": "Jet 0", "to": "Nor", "range": 9}, "Could not find finishing system"),
    (NEUTRON, {"from": "Jet 0", "to": "Jet 1", "range": 9, "via": "Nor"},
     "Could not find via system"),
    (NEUTRON, {"from": "Twin", "to": "Jet 1", "range": 9},
     "Several systems are named Twin; give the id64 of the starting system"),
    (NEUTRON, {"from": "Jet 0", "to": "Jet 1", "range": "nan"},
     "range must be a number from 1 to 100000"),
    (NEUTRON, {"from": b"\xff", "to": "Jet 1", "range": 9}, "from is not UTF-8"),
    (NEUTRON, {"via": ["Jet 0"] * 1001}, "There are more than 1000 parameters"),
    (GALAXY, {"source": 1, "destination": "Jet 1", **DRIVE}, "Could not find starting system"),
    (GALAXY, {"source": "Jet 0", "destination": "Jet 1"}, "optimal_mass is required"),
    (GALAXY, {"source": "Jet 0", "destination": "Jet 1", **DRIVE, "use_supercharge": 2},
     "use_supercharge must be 0 or 1"),
    (CARRIER, {"source": "Haul 0", "destinations": ["Haul 1", "Nor"]},
     "Could not find finishing system"),
])
def test_bad_input_is_refused_at_submit(server, path, params, error):
    assert submit(server, path, params, status=400) == {"error": error}


@pytest.mark.parametrize("path, params", [
    (NEUTRON, {"from": "Gap 0", "to": "Gap 2", "range": 30}),
    (GALAXY, {"source": "Gap 0", "destination": "Gap 2", **DRIVE}),
    (CARRIER, {"source": "Gap 0", "destinations": ["Line 0"]}),
])
def test_no_route_is_refused_at_submit(server, path, params):
    reply = submit(server, path, params, status=400)
    assert reply.keys() == {"error"} and reply["error"].startswith("there is no route")


def test_unknown_jobs_and_services(server):
    assert finish(server, "0" * 36, status=404) == {"error": "Unable to find route"}
    assert "no /api/riches/route" in server.get("/api/riches/route", status=400)["error"]
    refusal = server.request("POST", "/api/systems?q=Jet")
    assert (refusal.status, refusal.headers["Allow"]) == (405, "GET")
    assert "GET" in ast.literal_eval(refusal.body.decode())["error"]


def test_the_galaxy_plotter_burns_by_spanshs_formula(server):
    build = json.dumps({"Modules": ["x" * 1000] * 200})
    reply = plot(server, GALAXY, {"source": IDS["Line 0"], "destination": "Line 12", **DRIVE,
                                  "cargo": 2, "refuel_every_scoopable": 0, "max_time": 60,
                                  "algorithm": "Optimistic", "ship_build": build})
    assert reply["parameters"].items() >= {
        **DRIVE, "source_system": str(IDS["Line 0"]), "destination_system": str(IDS["Line 12"]),
        "algorithm": "optimistic", "ship_build": build, "use_supercharge": True}.items()
    assert "max_time" not in reply["parameters"]
    assert reply["result"]["refuel_every_scoopable"] is False

    rows = reply["result"]["jumps"]
    for before, row in zip(rows, rows[1:]):
        burn = 0.0125 * (row["distance"] * (97 + before["fuel_in_tank"]) / 240) ** 2
        assert row["fuel_used"] == pytest.approx(burn, abs=1e-5)
        assert row["fuel_in_tank"] == pytest.approx(
            25 if row["must_refuel"] else before["fuel_in_tank"] - burn, abs=1e-5)
    assert column(rows, "is_scoopable") == [False] + [True] * 11 + [False]
    assert rows[0] == {"name": "Line 0", "id64": IDS["Line 0"], "x": 0, "y": lane_y("Line"), "z": 0,
                       "distance": 0, "distance_to_destination": 456, "fuel_used": 0,
                       "fuel_in_tank": 25, "is_scoopable": False, "has_neutron": False,
                       "must_refuel": False, "must_inject": 0}


def test_galaxy_options(server):
    assert column(galaxy(server, "Line 0", "Line 3"), "must_refuel") == [False, True, True, False]
    assert column(galaxy(server, "Line 0", "Line 0"), "distance") == [0, 0]
    assert column(galaxy(server, "Jet 0", "Jet 6"), "has_neutron") == [False, True, False]
    assert len(galaxy(server, "Jet 0", "Jet 6", use_supercharge=0)) == 7
    assert column(galaxy(server, "Binary 0", "Binary 4"), "has_neutron") == [True, False]
    assert len(galaxy(server, "Binary 0", "Binary 4", exclude_secondary=1)) == 5
    assert column(galaxy(server, "Gap 0", "Gap 2", is_supercharged=1), "has_neutron") == [False] * 2
    assert len(galaxy(server, "Gap 0", "Gap 2", range_boost=15.5)) == 3
    assert min(column(galaxy(server, "Line 0", "Line 12", refuel_every_scoopable=0,
                             reserve_size=10), "fuel_in_tank")) >= 10

    needed = {"use_injections_when_required": 1}
    assert column(galaxy(server, "Gap 0", "Gap 2", **needed), "must_inject") == [1, 1, 0]
    assert column(galaxy(server, "Line 0", "Line 2", **needed), "must_inject") == [0, 0, 0]
    freely = galaxy(server, "Line 0", "Line 2", use_injections=1)
    assert (column(freely, "must_inject"), freely[1]["fuel_used"]) == ([1, 0], 4.5125)

    for algorithm, rows in {"guided": 5, "pessimistic": 5, "Fuel Jumps": 5, "fuel": 6}.items():
        route = galaxy(server, "Thrift 0", "Thrift 5", algorithm=algorithm)
        assert len(route) == rows
        assert any(column(route, "must_refuel")) == ("uel" not in algorithm)


def test_the_carrier_plotter(server):
    stops = [str(IDS["Haul 2"]), str(IDS["Haul 3"])]
    reply = plot(server, CARRIER, {"source": "Haul 0", "destinations": ["Haul 2", stops[1]],
                                   "capacity": 60000, "mass": 15000, "capacity_used": 5000,
                                   "calculate_starting_fuel": 1, "refuel_destinations": stops[0]})
    rows = reply["result"].pop("jumps")
    assert reply["result"] == {
        "source": str(IDS["Haul 0"]), "destinations": stops, "refuel_destinations": stops[:1],
        "capacity": 60000, "mass": 15000, "capacity_used": 5000, "calculate_starting_fuel": True,
        "fuel_loaded": 0, "tritium_stored": 0}
    assert reply["parameters"]["destination_systems"] == stops
    assert column(rows, "name") == ["Haul 0", "Haul 1", "Haul 2", "Haul 2", "Haul 3"]
    assert column(rows, "distance") == [0, 490, 490, 0, 490]
    assert column(rows, "distance_to_destination") == [980, 490, 0, 490, 0]
    assert column(rows, "is_desired_destination") == [1, 0, 1, 1, 1]
    assert column(rows, "fuel_used") == [0, 54, 54, 0, 54]
    assert column(rows, "restock_amount") == [108, 0, 54, 0, 0]
    assert column(rows, "must_restock") == [1, 0, 1, 0, 0]
    assert not any(column(rows, "has_icy_ring") + column(rows, "is_system_pristine"))

    rows = plot(server, CARRIER, {"source": "Haul 0", "destinations": "Haul 1", "fuel_loaded": 1000,
                                  "tritium_stored": 500})["result"]["jumps"]
    assert [(row["fuel_in_tank"], row["tritium_in_market"]) for row in rows] == [
        (1000, 500), (1000, 430)]


def test_name_look_ups(server):
    assert server.get("/api/systems", q="line 1") == ["Line 1", "Line 10", "Line 11", "Line 12"]
    assert server.get("/api/systems", q="Twin") == ["Twin"]
    assert server.get("/api/systems", q=ODD_NAME) == [ODD_NAME]
    assert server.get("/api/systems", q="") == server.get("/api/systems", q="Nor") == []

    record = {"name": "Far Serial*", "id64": IDS["Far Serial*"], "x": 30, "y": -3000, "z": 0,
              "needs_permit": False}
    assert record["id64"] > 2**53
    for slash in "", "/":
        assert server.get(f"/api/systems/field_values/system_names{slash}", q="far") == {
            "values": [record["name"]], "min_max": [record]}
    assert server.get("/api/search/systems", q="Far")["results"] == [record]
    assert server.get(f"/api/system/{record['id64']}") == {"record": record}
    assert server.get("/api/system/1", status=404) == {"error": "Could not find system"}
    assert server.get("/api/nearest", x=33, y=-3000, z=4) == {"system": {**record, "distance": 5}}
    assert server.get("/api/nearest", x=33, y=1, status=400) == {"error": "z is required"}


def test_the_system_search(server):
    def names(**body):
        return column(server.post("/api/systems/search", body)["results"], "name")

    def named(value):
        return {"name": {"value": value}}

    assert names(filters=named("Jet 1")) == ["Jet 1"]
    assert names(filters=named("jet 1")) == []
    assert names(filters=named("Far Serial*")) == ["Far Serial*"]
    assert names(filters=named(["Jet 2", "Nor", "Jet 1"])) == ["Jet 1", "Jet 2"]
    assert names(filters=named("Gap*"), sort=[{"distance": {"direction": "desc"}}]) == [
        "Gap 2", "Gap 1", "Gap 0"]
    assert names(reference_coords={"x": 1, "y": lane_y("Gap"), "z": 0}, size=2) == [
        "Gap 0", "Gap 1"]

    reply = server.post("/api/systems/search", {
        "filters": {"distance": {"min": "30", "max": "200"}}, "reference_system": "Line 0",
        "size": 2, "page": 1})
    assert (reply["count"], reply["from"], reply["size"]) == (5, 2, 2)
    assert column(reply["results"], "distance") == [114, 152]
    assert "population" in server.post("/api/systems/search", {"filters": {"population": {}}},
                                       status=400)["error"]


def test_a_star_from_the_feed_is_offered_and_routable_at_once(store, serve, relay):
    server = serve(store, "--listen", 0, relay=relay)
    server.hear(relay, jump(system("Newcomer", 0)), jump(system("Newcomer Too", 20)))
    assert server.get("/api/systems", q="Newcomer") == ["Newcomer", "Newcomer Too"]
    assert plot(server, NEUTRON, {"from": "Newcomer", "to": "Newcomer Too", "range": 25})[
        "result"]["total_jumps"] == 1
