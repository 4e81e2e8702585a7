"""schemas/ against real replies. A field that no schema describes fails too."""
import functools
import json
import re
from urllib.parse import urlencode

import pytest
from jsonschema import Draft202012Validator as Validator, FormatChecker, ValidationError

from game import LOADOUT, Game
from harness import ROOT, Store, some
from pipes import fill_with_oddities, lines, manifest_of, snapshot
from stars import system
from test_spansh import DRIVE, FORM


@functools.cache
def load(name):
    return json.loads((ROOT / "schemas" / name).read_text())


def expand(node, file):
    """Replaces each reference by its target, and closes each object to further fields."""
    if isinstance(node, list):
        return [expand(item, file) for item in node]
    if not isinstance(node, dict):
        return node
    own = {key: expand(value, file) for key, value in node.items() if key != "$ref"}
    if "$ref" in node:
        name, _, pointer = node["$ref"].partition("#")
        target = functools.reduce(dict.__getitem__, pointer.split("/")[1:], load(name or file))
        target = expand(target, name or file)
        if "properties" in own:
            own["properties"] |= target["properties"]
            own["required"] = own.get("required", []) + target.get("required", [])
        return target | own
    if "properties" in own and not file.startswith("route"):
        own.setdefault("additionalProperties", False)
    return own


def check(value, schema):
    schema = expand(load(schema), schema) if isinstance(schema, str) else schema
    Validator(schema, format_checker=FormatChecker()).validate(value)


PATHS = expand(load("openapi.json")["paths"], "openapi.json")


def check_error(reply):
    check(reply, expand({"$ref": "#/components/schemas/Error"}, "openapi.json"))


class Inspector:
    """Asks a server, and holds each request and reply to the OpenAPI document."""

    def __init__(self, server):
        self.server, self.seen = server, set()

    def check_request(self, operation, params, body):
        described = {}
        for parameter in operation.get("parameters", []):
            described |= parameter["schema"].get("properties",
                                                 {parameter["name"]: parameter["schema"]})
        check(params, {"properties": described, "additionalProperties": False})
        if body is not None:
            for kind in some(operation["requestBody"]["content"].values()):
                check(body, kind["schema"])

    def __call__(self, status, path, params={}, json_body=None, form=None, headers={}, tcp=False):
        template = path if path in PATHS else next(
            key for key in PATHS if re.fullmatch(re.sub(r"{\w+}", "[^/]+", key), path))
        method = "get" if "get" in PATHS[template] and not (form or json_body) else "post"
        operation = PATHS[template][method]
        if status < 300:
            self.check_request(operation, params, form or json_body)

        query = urlencode(params, doseq=True).replace("=True", "=true")
        body = urlencode(form, doseq=True) if form else json_body and json.dumps(json_body)
        response = self.server.request(method.upper(), f"{path}?{query}", body,
                                       FORM if form else headers, tcp)
        assert response.status == status, response.body
        fallback = status >= 400 if path.startswith("/api/") else status in (500, 507)
        promise = operation["responses"]["default" if fallback else str(status)]
        self.seen.add(operation["operationId"])
        assert all(header in response.headers for header in promise.get("headers", ()))
        if "content" not in promise:
            return None
        kind = response.headers.get_content_type()
        schema = promise["content"][kind].get("schema")
        reply = json.loads(response.body) if schema and "json" in kind else response.body
        if schema:
            check(reply.decode() if isinstance(reply, bytes) else reply, schema)
        return reply


@pytest.fixture
def ask(store, serve, relay, folder):
    game = Game(folder / "journals")
    server = fill_with_oddities(store, serve, relay, "--listen", 0, "--journal", game.path)
    server.hear(relay, b"not zlib")
    store.add([system("Twin", 200), system("Twin", 300)])
    return Inspector(server)


def test_every_schema_is_sound_and_can_refuse():
    for path in some((ROOT / "schemas").glob("*.schema.json")):
        Validator.check_schema(load(path.name))
        with pytest.raises(ValidationError):
            check({"cursor": "7f3a9c21-1"}, path.name)


def test_the_document_has_every_endpoint_of_the_router():
    rows = re.findall(r'{"(GET|POST)", "(/[^"]*)"', (ROOT / "src/http/router.c").read_text())
    assert len(rows) > 10
    for method, pattern in rows:
        assert any(re.fullmatch(pattern.replace("*", ".+"), path) and method.lower() in methods
                   for path, methods in PATHS.items()), pattern


def ask_the_plotters(ask):
    for path, form in {
        "/api/route": {"from": "Sol", "to": "Jumped", "range": 60, "via": ["Locked"]},
        "/api/generic/route": {"source": "Sol", "destination": "Renamed", **DRIVE, "tank_size": 6},
        "/api/fleetcarrier/route": {"source": "Sol", "destinations": ["Jumped", "Rich"]},
        "/api/tourist/route": {"source": "Sol", "destination": ["Jumped", "Rich"], "range": 500},
    }.items():
        for job in ask(202, path, form), ask(202, path, form=form):
            while ask.server.request("GET", f"/api/results/{job['job']}").status == 202:
                pass
            assert ask(200, f"/api/results/{job['job']}")["result"]


def test_every_operation_answers_as_described(ask):
    for path in "/healthz /readyz /metrics /v1/status /v1/presets / /v1/systems/Renamed".split():
        ask(200, path)
    ask(200, "/openapi.json")
    ask(200, "/v1/here")
    ask(200, "/v1/read/ship", json_body=LOADOUT)
    for name in "style.css", "icon.svg", "main.js":
        ask(200, f"/web/{name}")
    assert ask(200, "/v1/systems", {"prefix": "p", "limit": 5})["systems"]
    assert ask(200, "/v1/near", {"x": 0, "y": 0, "z": 0, "radius": 500, "limit": 99})["systems"]
    assert ask(200, "/v1/near", {"system": "Sol", "class": "G", "scoopable": True})["systems"]
    assert ask(200, "/v1/systems", json_body={"systems": ["Sol", "Twin", 7]})["unresolved"]
    assert ask(200, "/v1/export", {"format": "csv", "class": "N", "spreadsheet": True})
    assert ask(200, "/v1/export", {"format": "csv"}, json_body={"buckets": 3, "only": [1]})
    assert ask(200, "/v1/export/regions")["regions"]
    assert any(ask(200, "/v1/export/digests", {"box": "0,99,0,99,0,99", "buckets": 3})["digests"])
    thirsty = {"system": "Sol", "ship": "explorer", "fuel": 1}
    assert ask(200, "/v1/near", thirsty) == ask(200, "/v1/fuel", json_body=thirsty)
    hops = [{"boost": "none", "distance_ly": ly} for ly in (0, 10, 100)]
    events = [{"event": "Location", "SystemAddress": 10477373803}, LOADOUT]
    assert ask(200, "/v1/flight", json_body={"events": events, "hops": hops})["trouble"]
    for name in "Sol", "Eol Prou RS-T d3-95":
        ask(200, "/v1/locate", {"system": name})
    ask(200, "/v1/density", {"plane": "zy", "x0": -9, "x1": 9, "z0": 0, "z1": 600})
    for vessel in {"range": 60}, {"ship": "explorer"}, {"carrier": {}}:
        ask(200, "/v1/route", json_body={"from": "Sol", "to": "Jumped", **vessel})
    for params in {"limit": 100, "wait": 1}, {"records": True}:
        assert ask(200, "/v1/changes", {"since": "oldest", **params})["changes"]
    ask(200, "/v1/compact")
    for name in "manifest.json", ask(200, "/v1/snapshot/manifest.json")["root"]:
        for status, headers in {200: {}, 206: {"Range": "bytes=1-2"}, 304: {"If-None-Match": "*"},
                                416: {"Range": "bytes=99999-"}}.items():
            ask(status, f"/v1/snapshot/{name}", headers=headers)

    shown = {f"show{part}": 1 for part in ("Id", "Coordinates", "Permit", "Information",
                                           "PrimaryStar")}
    for path in "system", "systems", "sphere-systems", "cube-systems":
        form = {"systemName": "Twin" if path == "system" else "Sol", **shown}
        assert ask(200, f"/api-v1/{path}", form) == ask(200, f"/api-v1/{path}", form=form) != []

    ask_the_plotters(ask)
    for path in "systems", "systems/field_values/system_names", "search/systems":
        ask(200, f"/api/{path}", {"q": "S"})
    ask(200, "/api/system/10477373803")
    ask(200, "/api/nearest", {"x": 1, "y": 2, "z": 3})
    assert ask(200, "/api/systems/search", json_body={
        "filters": {"name": {"value": "S*"}, "distance": {"max": "500"}}, "size": 3,
        "sort": [{"distance": {"direction": "desc"}}], "reference_system": "Sol"})["results"]
    assert ask.seen == {operation["operationId"] for methods in PATHS.values()
                        for operation in methods.values()}


def test_the_served_document_is_the_same_but_refers_to_no_other(store, serve, folder):
    served = serve(store).get("/openapi.json")
    assert {ref[0] for ref in re.findall(r'"\$ref": "([^"]*)', json.dumps(served))} == {"#"}
    (folder / "served.json").write_text(json.dumps(served))

    def gist(paths):
        return re.sub(r'"(\$schema": "[^"]*"|additionalProperties": false),? ?', "",
                      json.dumps(paths, sort_keys=True)).replace(", }", "}")

    assert gist(expand(served["paths"], str(folder / "served.json"))) == gist(PATHS)


def test_refusals_are_as_described(ask, serve, folder):
    def route(status, to, **more):
        return ask(status, "/v1/route", json_body={"from": "Sol", "to": to, "range": 1, **more})

    empty = Inspector(serve(Store(folder / "empty")))
    for code, detail, reply in [
        ("bad_request", "message", ask(400, "/v1/near", {"radius": "far"})),
        ("bad_request", "message", ask(400, "/v1/changes")),
        ("bad_request", "message", route(400, "Rich", colour="red")),
        ("read_only", "message", ask(403, "/v1/compact", tcp=True)),
        ("unknown_system", "suggestions", ask(404, "/v1/systems/Renamer")),
        ("unknown_system", "suggestions", route(404, "Renamer")),
        ("unknown_system", "nearest", route(404, {"x": 0, "y": 90000, "z": 0})),
        ("ambiguous_system", "unresolved", route(409, "Renamer", via=["Twin"])),
        ("not_found", "message", ask(404, "/v1/snapshot/manifest.json", tcp=True)),
        ("not_found", "message", ask(404, "/web/none.js")),
        ("ambiguous_system", "candidates", ask(409, "/v1/near", {"system": "Twin"})),
        ("cursor_expired", "oldest_cursor", ask(410, "/v1/changes", {"since": "00000000-1"})),
        ("too_large", "message", route(413, "x" * 2**20)),
        ("no_route", "min_range_ly", route(422, "Rich")),
        ("no_route", "gap", route(422, "Rich")),
        ("no_route", "partial", route(422, "Rich")),
        ("busy", "message", empty(503, "/readyz")),
    ]:
        assert reply["error"]["code"] == code and reply["error"][detail]
    assert empty(200, "/v1/snapshot/manifest.json")["root"] is None

    ask(400, "/api/route", {"from": "Nowhere"})
    ask(404, "/api/results/none")
    ask(400, "/api/route", {"from": "Sol", "to": "Rich", "range": 1})


def test_what_the_commands_write_is_as_described(ask, store, folder):
    check(manifest_of(snapshot(store, folder / "taken")), "manifest.schema.json")
    changes = lines(store.run("changes", "--since", "oldest").out)
    assert {key for change in changes for key in change} == {
        "cursor", "sequence", "time", "source", "id64", "system", "removed"}
    for change in changes:
        check(change, "change.schema.json")
    for star in some(lines(store.run("export").out)):
        check(star, "system.schema.json")
