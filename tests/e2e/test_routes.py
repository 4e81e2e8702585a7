"""Every field of a route request, through the command and through /v1/route alike."""
import csv
import gzip
import json
import re

import jsonschema
import pytest

from harness import ROOT, jetcone, some
from lanes import IDS, LANES, ODD_NAME, SHIP, lane_y, lanes_server  # noqa: F401
from stars import system

REQUEST, ROUTE = (
    jsonschema.Draft202012Validator(json.loads((ROOT / "schemas" / name).read_text()))
    for name in ("route-request.schema.json", "route.schema.json"))
ENDINGS = {"bad_request": (2, 400), "no_route": (3, 422), "unknown_system": (5, 404),
           "ambiguous_system": (5, 409)}
LOADOUT = {"event": "Loadout", "Ship": "testship", "UnladenMass": 95, "MaxJumpRange": 48,
           "FuelCapacity": {"Main": 25, "Reserve": 0.5},
           "Modules": [{"Item": "int_hyperdrive_size5_class5"},
                       {"Item": "int_fuelscoop_size2_class5"}]}


def spelt(value):
    """A value as a pilot would type it."""
    if not isinstance(value, dict):
        return value if isinstance(value, str) else json.dumps(value)
    if "x" in value:
        return ",".join(map(str, value.values()))
    if "dry_mass" in value or not value or any(isinstance(v, list) for v in value.values()):
        return json.dumps(value)
    return ",".join(f"{name}={figure}" for name, figure in value.items())


def words(request):
    flags = [word for name, value in request.items() if name not in ("from", "to")
             for item in (value if isinstance(value, list) else [value])
             for word in ("--" + name.replace("_", "-"), spelt(item))]
    return [spelt(request["from"]), spelt(request["to"]), *flags]


def across(lane, **fields):
    """From one end of the lane to the other, by ship unless something else is given."""
    vessel = {} if fields.keys() & {"range", "carrier"} else {"ship": SHIP}
    end = 2 if lane == "Fork" else len(LANES[lane]) - 1
    return {"from": f"{lane} 0", "to": f"{lane} {end}", **vessel, **fields}


def plot(server, lane, **fields):
    request = across(lane, **fields)
    REQUEST.validate(request)
    route = server.post("/v1/route", request)
    ROUTE.validate(route)
    assert {**server.store.json("route", *words(request)), "plan_ms": route["plan_ms"]} == route
    return route


def refusal(server, lane, code, **fields):
    request = across(lane, **fields)
    exit_status, http_status = ENDINGS[code]
    error = server.post("/v1/route", request, status=http_status)["error"]
    assert error["code"] == code
    assert server.store.json("route", *words(request), status=exit_status)["error"] == error
    return error


def column(route, name):
    return [hop[name] for hop in route["hops"]]


def table(server, lane, *flags, **fields):
    return server.store.run("route", *words(across(lane, **fields)), *flags).out


def test_a_route_has_exact_figures(server):
    route = plot(server, "Line")
    assert (route["jumps"], route["refuels"], route["distance_ly"]) == (12, 1, 456)
    assert route["ship"] == SHIP
    assert route["cursor"] == server.get("/v1/status")["cursor"]
    assert (route["warnings"], route["cut_short"]) == ([], False)
    assert route["optimal"] == (route["lower_bound"] == 12)
    first = route["hops"][1]
    assert first.items() >= server.get(f"/v1/systems/{IDS['Line 1']}").items()
    assert (first["distance_ly"], first["fuel_used"], first["fuel"]) == (38, 4.5125, 20.4875)
    assert route["fuel_used"] == pytest.approx(sum(column(route, "fuel_used")), abs=0.001)


def test_systems_may_be_names_ids_or_positions(server):
    route = plot(server, "Line", **{"from": IDS["Line 1"], "via": [str(IDS["Line 0"]), "line 3"],
                                    "to": {"x": 77, "y": lane_y("Line"), "z": -1}})
    assert column(route, "name") == [f"Line {number}" for number in (1, 0, 1, 2, 3, 2)]
    assert column(plot(server, "Line", to="Line 0"), "name") == ["Line 0"]


@pytest.mark.parametrize("lane, fields, boosts", [
    ("Jet", {}, ["none", "neutron"]),
    ("Jet", {"neutrons": False}, ["none"] * 6),
    ("Jet", {"range": 30, "neutron_boost": 5}, ["none", "neutron"]),
    ("Jet", {"range": 30}, ["none", "neutron", "none"]),
    ("Jet", {"objective": "time", "times": {"boosted": 1000}}, ["none"] * 6),
    ("Jet", {"effort": "quick", "time_limit_ms": 60000}, ["none", "neutron"]),
    ("Jet", {"effort": "thorough"}, ["none", "neutron"]),
    ("Dwarf", {}, ["none", "none"]),
    ("Dwarf", {"white_dwarfs": True}, ["white_dwarf"]),
    ("Dwarf", {"white_dwarfs": True, "range": 28, "dwarf_boost": 2}, ["white_dwarf"]),
    ("Binary", {}, ["none"] * 4),
    ("Binary", {"secondary_boosts": True}, ["neutron"]),
    ("Binary", {"secondary_boosts": True, "max_companion_ls": 500}, ["none"] * 4),
    ("Gap", {"supercharged": True}, ["neutron"]),
    ("Gap", {"supercharged": "white_dwarf", "to": "Gap 1"}, ["white_dwarf"]),
    ("Gap", {"injections": "when-needed", "injection_stock": {"standard": 2}}, ["standard"] * 2),
    ("Line", {"injections": "when-needed"}, ["none"] * 12),
    ("Thrift", {}, ["none"] * 4),
    ("Thrift", {"objective": "fuel"}, ["none"] * 5),
    ("Fork", {}, ["none"] * 2),
    ("Fork", {"avoid": ["Fork 1"]}, ["none"] * 3),
    ("Fork", {"avoid": [{"x": 36, "y": lane_y("Fork"), "z": 0, "radius": 5}]}, ["none"] * 3),
    ("Fork", {"algorithm": "astar", "greediness": 1, "ellipse": 0.1, "range": 40}, ["none"] * 2),
    ("Gap", {"gates": [{"from": "Gap 0", "to": "Gap 2"}]}, ["gate"]),
    ("Lock", {"permits": "all"}, ["none"] * 2),
    ("Lock", {"permits": ["Bleia", "Shinrarta Dezhra", "Lock 1"]}, ["none"] * 2),
])
def test_an_option_shapes_the_route(server, lane, fields, boosts):
    assert column(plot(server, lane, **fields), "boost") == boosts + ["none"]


@pytest.mark.parametrize("lane, fields, reason", [
    ("Gap", {}, "range"),
    ("Gap", {"injections": "when-needed", "injection_stock": {"basic": 9}}, None),
    ("Line", {"cargo": 40}, "range"),
    ("Line", {"range": 38, "margin_ly": 0.1}, "range"),
    ("Line", {"ship": {**SHIP, "scoop_rate": 0}}, "fuel"),
    ("Dry", {"max_companion_ls": 0}, "fuel"),
    ("Lock", {}, "permits"),
    ("Line", {"avoid": ["Line 5"]}, "avoid"),
])
def test_no_route_says_why(server, lane, fields, reason):
    assert reason in (refusal(server, lane, "no_route", **fields)["reason"], None)


def test_the_least_range_works(server):
    least = refusal(server, "Gap", "no_route", range=30)["min_range_ly"]
    assert 55 <= least <= 55.55
    assert plot(server, "Gap", range=least)["jumps"] == 2


def test_a_ship_that_falls_short_is_told_its_own_reach(server):
    ship = {**SHIP, "dry_mass": 95, "tank": 25, "max_fuel_per_jump": 5, "max_range": 48,
            "booster_ly": 0}
    error = refusal(server, "Gap", "no_route", ship=ship, cargo=40, margin_ly=1)
    assert "this ship makes 29.00 ly on a full tank" in error["message"]


def test_fuel_options(server):
    assert min(column(plot(server, "Line", reserve=12), "fuel")) >= 12
    assert set(column(plot(server, "Line", refuel="always"), "fuel")[:-1]) == {25}
    assert plot(server, "Line", cargo=5, to="Line 1")["hops"][1]["fuel_used"] == pytest.approx(
        5 * (38 / 38.4) ** 2)
    low = plot(server, "Line", fuel=1)["hops"][0]
    assert (low["refuel"], low["fuel"]) == (True, 25)
    assert sorted(column(plot(server, "Dry"), "cruise_to_scoop_ls"))[-2:] == [0, 1000]


def test_times_add_up(server):
    assert plot(server, "Jet")["seconds"] == 53 + 65
    assert plot(server, "Jet", times={"jump": 10, "boosted": 25, "refuel": 0})["seconds"] == 35


def test_a_pilot_is_told_where_not_to_fill_up(server):
    """The last jump needs a ship so light that topping up two systems earlier would spoil it."""
    assert server.post("/v1/route", across("Light"), status=422)
    route = plot(server, "Light", top_up_safe=False)
    lightest = 4800 / 42.55 - 95
    assert route["hops"][2]["max_fuel"] == pytest.approx(lightest)
    limit = route["hops"][1]["scoop_limit"]
    assert limit - 5 * (38 * (95 + limit) / 4800) ** 2 == pytest.approx(lightest, abs=1e-4)
    assert re.search(r"Light 1 .* do not scoop above 22\.1 t\n",
                     table(server, "Light", top_up_safe=False))


@pytest.mark.parametrize("lane, fields, warning", [
    ("Dry", {"fuel": 4, "reserve": 3, "max_companion_ls": 0, "to": "Dry 0"}, "no known scoopable"),
    ("Light", {"fuel": 4, "reserve": 3, "from": "Light 2", "to": "Light 0"}, "reserve"),
    ("Line", {"ship": {**SHIP, "scoop_rate": 0}, "to": "Line 2"}, "no fuel scoop"),
    ("Lock", {"to": "Lock 1"}, "Lock 1 needs a permit"),
    ("Line", {"range": 40, "cargo": 5}, "cargo has no effect"),
    ("Line", {"injection_stock": {"basic": 1}}, "injection_stock has no effect"),
    ("Line", {"injections": "never", "injection_stock": {"basic": 1}}, "injection_stock has no"),
    ("Haul", {"carrier": {"refuel_at": ["Line 0"]}}, "misses a system of refuel_at"),
    ("Haul", {"carrier": {"fuel_loaded": 500}}, "tritium runs out at Haul 7"),
])
def test_warnings(server, lane, fields, warning):
    assert [text for text in plot(server, lane, **fields)["warnings"] if warning in text]
    assert warning in table(server, lane, **fields)


def test_a_regions_permit_silences_the_warning(store):
    store.add([system("Outside", -43, 155, 36980), system("Inside", -43, 155, 37000)])
    flags = "Outside", "Inside", "--range", 30
    assert store.json("route", *flags)["warnings"] == ["Inside needs a permit."]
    assert store.json("route", *flags, "--permits", "Bleia")["warnings"] == []


def test_a_carrier_loads_what_it_needs(server):
    route = plot(server, "Haul", carrier={"capacity_used": 20000})
    aboard = route["hops"][0]["restock"]
    assert (route["jumps"], route["refuels"], route["fuel_used"]) == (15, 1, aboard)
    for hop in route["hops"][1:]:
        assert hop["fuel_used"] == int(5.5 + 490 * (45000 + aboard) / 200000)
        aboard -= hop["fuel_used"]
        assert (hop["fuel"], hop["tritium_stored"]) == (min(aboard, 1000), max(aboard - 1000, 0))

    depot = plot(server, "Haul", via=["Haul 9"], carrier={"refuel_at": ["Haul 9"]})
    assert [hop["name"] for hop in depot["hops"] if hop["restock"]] == ["Haul 0", "Haul 9"]
    assert depot["warnings"] == []
    assert "load 66 t of tritium" in server.store.run("route", "Haul 0", "Haul 1", "--carrier").out


@pytest.mark.parametrize("fields, message", [
    ({"range": 30, "ship": "asp"}, "range: give only one of"),
    ({"range": 0}, "range: give a number from 0.01 to 100000, not 0"),
    ({"range": "far"}, 'range: give a number from 0.01 to 100000, not "far"'),
    ({"neutron_boost": 6}, "neutron_boost: it goes with range"),
    ({"fuel": 26}, "fuel: the tank holds 25 t"),
    ({"reserve": 25}, "reserve: the tank holds 25 t"),
    ({"effort": "max"}, 'effort: give quick, normal or thorough, not "max"'),
    ({"times": {"jmup": 3}}, "times.jmup: there is no such field; try jump"),
    ({"injection_stock": {"basic": 1.5}}, "injection_stock.basic: give a whole number"),
    ({"avoid": [{"x": 0, "y": 0, "z": 0, "radius": -1.5}]}, "avoid[0].radius: give a number"),
    ({"via": ["Line 1"] * 201}, "via: give at most 200, not 201"),
    ({"ship": "sidewinder"}, 'ship: there is no preset "sidewinder"; the presets are explorer'),
    ({"ship": {**SHIP, "tank": -1}}, "ship.tank: give a number"),
    ({"carrier": {"capacity_used": 25001}}, "carrier.capacity_used:"),
])
def test_a_bad_request_names_the_field_and_the_mend(server, fields, message):
    assert refusal(server, "Line", "bad_request", **fields)["message"].startswith(message)


def test_mistyped_names_get_suggestions(server):
    error = refusal(server, "Line", "unknown_system", via=["Line 2", "Thrfit 1"])
    assert error["message"].startswith("via[1]: ") and "Thrift 1" in error["suggestions"]
    assert len(refusal(server, "Line", "ambiguous_system", to="Twin")["candidates"]) == 2

    error = server.post("/v1/route", across("Line", white_dwarves=True), status=400)["error"]
    assert error["message"] == "white_dwarves: there is no such field; try white_dwarfs"
    error = server.post("/v1/route", across("Line", gates=["Line 2"]), status=400)["error"]
    assert error["message"].startswith("gates[0]: give an object with from and to")
    assert "--white-dwarfs" in server.store.run("route", "A", "B", "--white-dwarves", status=2).err
    assert "ship" in server.store.run("route", "Line 0", "Line 1", status=2).err


def test_the_schema_and_the_help_name_the_same_fields():
    flags = set(re.findall(r"^  --([a-z-]+)", jetcone("route", "--help").out, re.MULTILINE))
    fields = {flag.replace("-", "_") for flag in flags} | {"from", "to"}
    own = {"format", "server", "journal", "commander", "plot_memory", "via_file",
           "data", "config", "json", "help"}
    assert fields - own == REQUEST.schema["properties"].keys()


def test_the_table_tells_a_pilot_what_to_do(server):
    assert re.search(r"\n +1 +Jet 1 +N +30\.0 +150 +22\.2 +supercharge\n", table(server, "Jet"))
    assert "Jet 0 to Jet 6: 2 jumps, 1 supercharge, 0 refuels, 180 ly" in table(server, "Jet")
    assert "scoop at the companion, 1,000 ls away\n" in table(server, "Dry")
    assert "  scoop\n" in table(server, "Line")
    assert "neutron star, 800 ls away\n" in table(server, "Binary", "--secondary-boosts")
    assert "already supercharged\n" in table(server, "Gap", "--supercharged")
    assert "injection\n" in table(server, "Gap", injections="when-needed")
    assert "Fuel" not in table(server, "Jet", "--no-neutrons", range=30)
    assert "2 jumps" in table(server, "Jet", "--server", server.url)


def test_the_spansh_format_is_a_finished_job_of_its_plotters(server):
    saved = json.loads(table(server, "Dwarf", "--format", "spansh", "--white-dwarfs"))
    assert (saved["status"], saved["parameters"]["algorithm"]) == ("ok", "optimistic")
    assert saved["parameters"]["destination_system"] == str(IDS["Dwarf 2"])
    assert [(row["name"], row["distance"], row["has_neutron"], row["must_inject"])
            for row in saved["result"]["jumps"]] == [("Dwarf 0", 0, True, 0),
                                                     ("Dwarf 2", 56, False, 0)]

    saved = json.loads(server.store.run("route", "Haul 0", "Haul 3", "--via", "Haul 2", "--carrier",
                                        "capacity_used=100", "--format", "spansh").out)
    assert saved["parameters"]["calculate_starting_fuel"] is True
    assert saved["result"]["destinations"] == [str(IDS["Haul 2"]), str(IDS["Haul 3"])]
    assert [(row["name"][-1], row["is_desired_destination"]) for row in
            saved["result"]["jumps"]] == [("0", 1), ("1", 0), ("2", 1), ("2", 1), ("3", 1)]


def test_csv_is_spanshs_export(server):
    assert table(server, "Jet", "--format", "csv") == (
        '"System Name","Distance","Distance Remaining","Fuel Left","Fuel Used","Refuel",'
        '"Neutron Star"\n'
        '"Jet 0","0","180","25","0","No","No"\n'
        '"Jet 1","30","150","22.1875","2.8125","No","Yes"\n'
        '"Jet 6","150","0","17.996548","4.190952","No","No"\n')
    assert table(server, "Haul", "--format", "csv", to="Haul 1", carrier={}) == (
        '"System Name","Distance","Distance Remaining","Tritium in tank","Tritium in market",'
        '"Fuel Used","Icy Ring","Pristine","Restock Tritium"\n'
        '"Haul 0","0","490","66","0","0","No","No","Yes"\n'
        '"Haul 1","490","0","0","0","66","No","No","No"\n')

    text = server.store.run("route", ODD_NAME, "Far Serial*", "--range", 30, "--format", "csv").out
    assert [row[0] for row in csv.reader(text.splitlines())][1:] == ["'" + ODD_NAME, "Far Serial*"]
    assert json.loads(table(server, "Jet", "--format", "json"))["jumps"] == 2
    server.store.run("route", "Jet 0", "Jet 1", "--range", 30, "--format", "xml", status=2)


def test_a_ship_comes_from_any_kind_of_file(server, folder):
    figures = {**SHIP, "name": "testship", "fuel_power": 2.45, "scoop_rate": 0.075}
    journal = "".join(json.dumps(event) + "\r\n" for event in [
        {"event": "Fileheader"}, {**LOADOUT, "UnladenMass": 500}, LOADOUT, {"event": "Music"}])
    for name, content in {
        "loadout.json": json.dumps(LOADOUT, indent=2).encode(),
        "slef.json": json.dumps([{"header": {}, "data": LOADOUT}]).encode(),
        "Journal.log": journal.encode("utf-8-sig"),
        "Journal.log.gz": gzip.compress(journal.encode()),
        "figures": json.dumps(figures).encode(),
    }.items():
        (folder / name).write_bytes(content)
        assert json.loads(jetcone("ship", name, "--json", cwd=folder).out) == figures
        assert server.store.json("route", "Jet 0", "Jet 6", "--ship", folder / name)[
            "ship"] == figures
    for ship in LOADOUT, journal:
        assert server.post("/v1/route", across("Jet", ship=ship))["ship"] == figures

    assert "48.00 ly at most, 40.00 ly on a full tank" in jetcone(
        "ship", "-", input=journal.encode()).out
    assert "no Loadout" in jetcone("ship", "-", input=b'{"event":"Music"}\n' * 2, status=1).err
    assert "--journal" in jetcone("ship", folder, status=1).err
    assert "SLEF" in jetcone("ship", "https://shipyard.invalid/#build", status=1).err
    assert "missing.json" in jetcone("ship", folder / "missing.json", status=1).err


def test_every_preset_flies(server):
    for name, figures in some(json.loads(jetcone("ship", "--json").out)["presets"].items()):
        assert name in jetcone("ship").out
        assert plot(server, "Thrift", to="Thrift 1", ship=name)["ship"] == figures
