"""--allow-origin: which pages may call the API, and what they still cannot see."""
import json

import pytest

from harness import jetcone
from test_privacy import PATH, TRIP, follow_journal  # noqa: F401
from test_settings import reload

TOOL = "https://tool.example"
LEAVE = "Access-Control-Allow-Origin"


def ask(server, origin, path="/v1/status", method="GET", body=None, tcp=True):
    return server.request(method, path, body and json.dumps(body), {"Origin": origin}, tcp)


def test_only_a_named_origin_may_read_and_sighup_changes_which(store, serve, folder):
    config = folder / "conf"
    config.write_text("listen = 0\n")
    server = serve(store, "--config", config)
    assert LEAVE not in ask(server, TOOL).headers
    assert ask(server, TOOL, method="OPTIONS").status == 405

    reload(server, config, "listen = 0\nallow-origin = HTTPS://Tool.example:443/\n"
                           "allow-origin = http://[::1]:3000\n")
    for origin in TOOL, "http://[::1]:3000":
        for path in "/v1/status", "/v1/systems/Nowhere", "/api-v1/system", "/v1/export":
            reply = ask(server, origin, path)
            assert reply.headers[LEAVE] == origin and "Origin" in reply.headers.get_all("Vary")
    preflight = ask(server, TOOL, "/v1/route", "OPTIONS")
    assert (preflight.status, preflight.headers[LEAVE]) == (204, TOOL)
    assert "Content-Type" in preflight.headers["Access-Control-Allow-Headers"]
    for origin in "http://tool.example", TOOL + ".other", TOOL + ":8443", "null", "*", "":
        reply = ask(server, origin)
        assert LEAVE not in reply.headers and reply.headers["Vary"] == "Origin"


@pytest.mark.parametrize("allowed, origin", [
    (TOOL, TOOL), ("http://localhost:3000",) * 2, ("*", "http://localhost:3000")])
def test_an_allowed_origin_is_neither_the_pilot_nor_the_operator(follow, allowed, origin):
    server = follow("--allow-origin", allowed)
    for path in PATH, "/v1/here":
        assert ask(server, server.url, path).status == 200
        refusal = ask(server, origin, path)
        assert (refusal.status, refusal.headers[LEAVE]) == (404, allowed)
    assert ask(server, server.url, "/v1/route", "POST", TRIP).status == 200
    assert ask(server, origin, "/v1/route", "POST", TRIP).status == 422

    for path, body in (("/api-v1/sphere-systems?systemName=Street+0", None),
                       ("/v1/systems", {"systems": ["My find"]})):
        method = "POST" if body else "GET"
        assert b"My find" in ask(server, server.url, path, method, body).body
        assert b"My find" not in ask(server, origin, path, method, body).body
    assert b"My find" not in server.request("GET", "/v1/export").body

    for path in "/metrics", "/v1/snapshot/manifest.json", "/v1/compact":
        assert LEAVE not in ask(server, origin, path).headers
    assert ask(server, origin, "/v1/compact", "POST").status == 403
    assert LEAVE not in ask(server, origin, tcp=False).headers


@pytest.mark.parametrize("origins", [
    ["tool.example"], [TOOL + "/app"], ["https://*.example"], ["null"], ["https://"],
    [TOOL + "\r\nX: y"], [TOOL + "x" * 300], [TOOL] * 17])
def test_what_no_browser_would_send_is_refused(folder, origins):
    flags = [f"--allow-origin={origin}" for origin in origins]
    assert "--allow-origin: give" in jetcone("serve", "--data", folder, *flags, status=2).err
