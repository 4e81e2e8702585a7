"""EDSM's API, asked as its clients ask."""
import json
import math
import random
from urllib.parse import urlencode

import pytest

from lanes import IDS, ODD_NAME, lane_y, lanes_server  # noqa: F401
from stars import jump, system
from test_spansh import FORM, column

EVERY_PART = {"showId": 1, "showCoordinates": 1, "showPermit": 1, "showInformation": 1,
              "showPrimaryStar": 1}


def names(server, query):
    return column(server.get("/api-v1/" + query), "name")


@pytest.mark.parametrize("way", ["query", "form", "json"])
def test_a_system_has_the_parts_that_were_asked_for(server, way):
    def ask(**params):
        if way == "query":
            return server.get("/api-v1/system", tcp=True, **params)
        body, headers = ((urlencode(params), FORM) if way == "form" else
                         (json.dumps(params), {"Content-Type": "application/json"}))
        return json.loads(server.request("POST", "/api-v1/system/", body, headers).body)

    assert ask(systemName="lock 1", showId=0, apiKey="ignored") == {"name": "Lock 1"}
    assert ask(systemName="Lock 1", **EVERY_PART) == {
        "name": "Lock 1", "id": IDS["Lock 1"], "id64": IDS["Lock 1"],
        "coords": {"x": 35, "y": lane_y("Lock"), "z": 0}, "coordsLocked": True,
        "requirePermit": True, "information": {},
        "primaryStar": {"type": "K (Yellow-Orange) Star", "name": "Lock 1", "isScoopable": True}}
    assert ask(systemName=ODD_NAME) == {"name": ODD_NAME}
    assert ask(systemName="Jet 1", systemId64=IDS["Far Serial*"]) == {"name": "Far Serial*"}
    assert ask(systemName="Nowhere") == ask(systemId64=7) == []


def test_older_and_looser_spellings(server):
    plain = server.get("/api-v1/system", systemName="Jet 1", showCoordinates=1, showId=1)
    for query in ("sysname=Jet+1&coords=1&showid=1", "systemName=Jet%201&showId&showCoordinates",
                  "systemName=Jet+1&showId=True&showCoordinates=true&systemId=27"):
        assert server.get("/api-v1/system?" + query) == plain


def test_a_shared_name_gives_one_system_and_the_ids_of_the_rest(server):
    twins = column(server.get("/v1/systems", name="Twin")["systems"], "id64")
    reply = server.get("/api-v1/system", systemName="Twin", **EVERY_PART)
    assert [reply["id64"], *reply["duplicates"]] == twins and reply["primaryStar"] is None


def test_systems_by_the_start_of_a_name_or_by_a_list(server):
    assert names(server, "systems?systemName=gap") == ["Gap 0", "Gap 1", "Gap 2"]
    assert names(server, "systems?systemName[]=gap") == []
    for first, rest in ("[]", "[]"), ("[0]", "[1]"), ("", ""):
        assert names(server, f"systems?onlyKnownCoordinates=1&systemName{first}=line+1&" + "&".join(
            f"systemName{rest}={name}" for name in ("Nor", "Twin"))) == ["Line 1", "Twin", "Twin"]
    reply = server.request("POST", "/api-v1/systems", json.dumps({"systemName": ["Line 1"] * 1000}),
                           {"Content-Type": "application/json"})
    assert json.loads(reply.body) == [{"name": "Line 1"}] * 1000
    assert len(names(server, "systems?" + "&systemName%5B%5D=Line+1" * 1000)) == 1000
    server.get("/api-v1/systems?" + "&systemName%5B%5D=Line+1" * 1001, status=400)

    for query, count in {"startDateTime=2024-01-01+12:00:00": 3, "onlyUnknownCoordinates=1": 0,
                         "startDateTime=2024-01-02+00:00:00": 0, "endDateTime=2023-12-31": 0,
                         "endDateTime=2024-01-01+00:00:00": 3}.items():
        assert len(names(server, "systems?systemName=Gap&" + query)) == count


def test_spheres_and_cubes_hold_what_brute_force_finds(store, serve, relay):
    dice = random.Random(18)
    stars = [system(f"Star {i}", *(dice.randrange(-4800, 4800) / 32 for _ in "xyz"))
             for i in range(2000)]
    stars += [system("Centre", 0), system("Edge", 50), system("Corner", 50, -50, 50)]
    store.add(stars[20:])
    server = serve(store, relay=relay)
    server.hear(relay, *map(jump, stars[:20]))

    for centre, at in (({"systemName": "centre"}, (0, 0, 0)),
                       ({"x": 10.01, "y": -3.3, "z": 7.77}, (10.01, -3.3, 7.77))):
        offsets = {star["name"]: [its - middle for its, middle in zip(star["coords"].values(), at)]
                   for star in stars}
        for shape, size, holds in [
                ("sphere", {}, lambda offset: math.hypot(*offset) <= 50),
                ("sphere", {"radius": 999, "minRadius": 50},
                 lambda offset: 50 <= math.hypot(*offset) <= 100),
                ("cube", {}, lambda offset: max(map(abs, offset)) <= 50),
                ("cube", {"size": 999}, lambda offset: max(map(abs, offset)) <= 100)]:
            inside = sorted((math.hypot(*offset), name) for name, offset in offsets.items()
                            if holds(offset))
            reply = server.get(f"/api-v1/{shape}-systems", **centre, **size)
            assert len(inside) > 20 and column(reply, "name") == [name for _, name in inside]
            assert column(reply, "distance") == [round(distance, 2) for distance, _ in inside]
    assert names(server, "sphere-systems?systemName=Nowhere") == []


def test_a_system_whose_address_is_unknown_shows_none(store, serve):
    store.run("import", "-", input=b"name,x,y,z\nStand-in,90,1,1\n")
    assert serve(store).get("/api-v1/system", systemName="Stand-in", showId=1)["id64"] is None


@pytest.mark.parametrize("query, status, cause", [
    ("system", 400, "give systemName"), ("system?systemId=27", 400, "EDSM's systemId"),
    ("system?systemId64=Sol", 400, "systemId64"), ("system?systemName=x&showId=2", 400, "showId"),
    ("systems?startDateTime=2024-01-01", 400, "/v1/changes"),
    ("systems?systemName=x&endDateTime=soon", 400, "endDateTime"),
    ("sphere-systems?x=1&y=2", 400, "z is required"), ("cube-systems?size=-1", 400, "size"),
    ("distances", 404, "no /api-v1/distances")])
def test_what_cannot_be_answered_is_refused(server, query, status, cause):
    assert cause in server.get("/api-v1/" + query, status=status)["error"]["message"]
