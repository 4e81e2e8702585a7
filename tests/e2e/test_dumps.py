"""A server that seeds itself from a host of dumps, and keeps itself complete."""
import json
import resource
import signal
import subprocess
import time

import pytest

from dump_host import DAY_S, HOUR_S, NAMES, packed, stamp
from harness import PROMTOOL, wait_for
from stars import jump, system
from test_schemas import Inspector

GALAXY = [system(f"Star {i}", i % 150 * 20, i // 150 * 20, star="G") for i in range(20000)]
SEED = packed(GALAXY)
HOME, FAR = system("Home", -10), system("Far", -900)


def status(server):
    return server.get("/v1/status")


def await_seed(server):
    wait_for(lambda: status(server)["seeding"] is None, "the seed")


def await_faults(server):
    return wait_for(lambda: status(server)["faults"], "a fault")


def look_again(server):
    server.process.send_signal(signal.SIGHUP)


def await_merges(server, count):
    wait_for(lambda: server.log.read_text().count(" merged ") >= count, "the merges")


def test_a_new_store_seeds_itself_and_meanwhile_denies_nothing(store, serve, relay, host):
    seed = host.publish("systems", SEED, HOUR_S, hold_at=len(SEED) // 2)
    host.publish("systems_1day", [system("Daily", -20)], HOUR_S)
    server = serve(store, "--dumps", host.url, relay=relay)
    server.hear(relay, jump(HOME), jump(FAR), jump(system("Near", -15)))
    wait_for(lambda: status(server)["seeding"]["bytes"] == seed.hold_at, "half of the seed")

    ask = Inspector(server)
    now = ask(200, "/v1/status")
    assert now["complete_until"] is None and now["seeding"]["url"] == f"{host.url}/systems.json.gz"
    assert 0 < now["seeding"]["percent"] < 100 and now["seeding"]["seconds_left"] > 0
    assert server.metrics()["jetcone_seeding"] == 1
    assert 0 < server.metrics()["jetcone_dump_progress_ratio"] < 1
    subprocess.run([PROMTOOL, "check", "metrics"], input=server.request("GET", "/metrics").body,
                   check=True)
    assert "% done, about" in store.run("status").out

    for path in ("/readyz", "/v1/systems/Star%207", "/v1/systems/12345", "/v1/systems?name=Nope",
                 "/v1/near?system=Nope", "/v1/snapshot/manifest.json", "/v1/export",
                 "/api-v1/system?systemName=Nope", "/api-v1/systems?systemName=Nope",
                 "/api-v1/cube-systems?systemName=Home"):
        assert server.get(path, status=503)["error"]["code"] == "seeding", path
    for ends in (("Home", "Star 7"), ("Home", "Far"), ("Home", {"x": 500, "y": 0, "z": 0})):
        request = {"from": ends[0], "to": ends[1], "range": 30}
        assert server.post("/v1/route", request, status=503)["error"]["code"] == "seeding"
    server.post("/v1/systems", {"systems": ["Home", "Nope"]}, status=503)
    assert "seeded" in server.get("/api/route?from=Home&to=Nope&range=30", status=503)["error"]
    for command in (("system", "Star 7"), ("route", "Home", "Far", "--range", 30)):
        assert store.json(*command, status=6)["error"]["code"] == "seeding"
    found = server.post("/v1/route", {"from": "Home", "to": "Near", "range": 30,
                                      "permits": ["Sol"]})
    assert found["jumps"] == 1 and "seeded" in found["warnings"][0]

    time.sleep(1)
    seed.hold_at = None
    await_seed(server)
    await_merges(server, 2)
    server.get("/readyz")
    assert server.post("/v1/route", {"from": "Home", "to": "Star 7", "range": 30})["jumps"] == 7
    assert server.get("/v1/systems/Nope", status=404)["error"]["code"] == "unknown_system"
    assert status(server)["systems"] == len(GALAXY) + 4
    assert status(server)["complete_until"] == stamp(seed.made_s)
    assert [gap["from"] for gap in server.feed()["gaps"]] == [stamp(seed.made_s)]
    assert "% done, about" in server.log.read_text()
    assert host.downloads() == ["systems", "systems_1day"] and status(server)["faults"] == []
    assert all(headers["User-Agent"].startswith("jetcone/") for *_, headers in host.requests)
    assert not list((store.path / "downloads").iterdir())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_download_resumes_after_a_restart(store, serve, host, how):
    seed = host.publish("systems", SEED, hold_at=len(SEED) // 2)
    server = serve(store, "--dumps", host.url)
    wait_for(lambda: status(server)["seeding"]["bytes"] == seed.hold_at, "half of the seed")
    server.stop(how)
    store.run("system", "Star 7", status=6)

    host.publish("systems", SEED).made_s = seed.made_s
    await_seed(serve(store, "--dumps", host.url))
    assert store.json("status")["systems"] == len(GALAXY) and host.sent["systems"] == len(SEED)


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_cut_download_goes_on_at_once(store, serve, host, knows_ranges):
    seed = host.publish("systems", SEED, cut_at=len(SEED) // 3, knows_ranges=knows_ranges)
    server = serve(store, "--dumps", host.url)
    assert f"{host.url}/systems.json.gz" in await_faults(server)[0]["message"]
    seed.cut_at = None
    await_seed(server)
    assert status(server)["systems"] == len(GALAXY)
    assert host.sent["systems"] == len(SEED) + (0 if knows_ranges else len(SEED) // 3)


def test_a_seed_meets_whatever_the_store_already_holds(store, serve, relay, host):
    store.run("import", "-", input=b"name,x,y,z,class\nStand-in,40,0,0,G\n")
    store.add([{**GALAXY[3], "bodies": []}, GALAXY[4], HOME])
    store.run("forget", GALAXY[4]["id64"])
    host.publish("systems", SEED)
    server = serve(store, "--dumps", host.url)
    await_merges(server, 1)
    assert store.json("verify")["systems"] == len(GALAXY) - 1 + 1
    assert [server.get("/v1/systems", name=name)["systems"] for name in ("Stand-in", "Star 4")] == [
        [], []]
    assert server.get("/v1/systems/Star%203")["class"] == "G"


def test_two_editions_are_never_joined(store, serve, host):
    host.publish("systems", SEED, DAY_S, cut_at=len(SEED) // 2)
    server = serve(store, "--dumps", host.url, "--dumps-every", "200ms")
    await_faults(server)
    host.publish("systems", GALAXY[::-1][:15000])
    await_seed(server)
    assert status(server)["systems"] == 15000


NEWS = [system("Newcomer", -30), *GALAXY[:2000]]
BREAKAGES = {
    "404": (packed(NEWS), {"status": 404}, "status 404"),
    "500": (packed(NEWS), {"status": 500}, "status 500"),
    "cut": (packed(NEWS), {"cut_at": 5000}, "systems_1day"),
    "truncated": (packed(NEWS)[:5000], {}, "truncated"),
    "damaged": (packed(NEWS)[:-8] + bytes(8), {}, "checksum"),
    "empty": (b"", {}, "is empty"),
    "no systems": (packed([]), {}, "is empty"),
    "page": (b"<!DOCTYPE html><title>Oops</title>" * 99999, {}, "HTML"),
    "new layout": (packed([NEWS[0], *({**one, "id64": "x"} for one in NEWS)]), {}, "be used"),
}


@pytest.fixture
def seeded(store):
    """A store that is complete up to an hour ago, without companions."""
    systems = json.dumps([{key: GALAXY[0][key] for key in ("id64", "name", "coords")}])
    store.run("import", "-", "--covers", f"..{stamp(time.time() - HOUR_S)}", input=systems.encode())
    return store


@pytest.mark.parametrize("kind", BREAKAGES)
def test_a_broken_file_changes_nothing_is_told_and_is_tried_again(seeded, serve, host, kind):
    body, faults, words = BREAKAGES[kind]
    host.publish("systems_1day", body, 60, **faults)
    host.publish("systems_1week", NEWS, 2 * HOUR_S)
    before = seeded.json("status")
    server = serve(seeded, "--dumps", host.url.replace("//", "//user:secret@"))
    wait_for(lambda: "the next try" in server.log.read_text(), "the failure")

    [fault] = status(server)["faults"]
    assert fault["part"] == "dumps" and words in fault["message"]
    assert f"{host.url}/systems_1day.json.gz" in fault["message"]
    assert "secret" not in server.log.read_text()
    assert server.metrics()['jetcone_failing{part="dumps"}'] == 1
    for key in ("systems", "cursor", "complete_until"):
        assert status(server)[key] == before[key]

    mended = host.publish("systems_1day", NEWS)
    look_again(server)
    wait_for(lambda: status(server)["faults"] == [], "the recovery")
    assert status(server)["complete_until"] == stamp(mended.made_s)
    server.get("/v1/systems/Newcomer")


def test_a_stalled_download_is_given_up(seeded, serve, host):
    daily = host.publish("systems_1day", NEWS, hold_at=5000)
    server = serve(seeded, "--dumps", host.url)
    assert "Timeout" in await_faults(server)[0]["message"]
    daily.hold_at = None
    await_merges(server, 1)
    server.get("/v1/systems/Newcomer")


def test_a_file_of_no_known_time_covers_nothing(seeded, serve, host):
    host.publish("systems_1day", NEWS).made_s = 0
    assert "Last-Modified" in await_faults(serve(seeded, "--dumps", host.url))[0]["message"]


def test_a_broken_file_leads_to_the_next(seeded, serve, relay, host):
    host.publish("systems_1day", NEWS, status=502)
    host.publish("systems_1week", b"<html>")
    fortnight = host.publish("systems_2weeks", NEWS)
    host.publish("systems_1month", NEWS)
    server = serve(seeded, "--dumps", host.url, relay=relay)
    await_merges(server, 1)
    assert status(server)["complete_until"] >= stamp(fortnight.made_s)
    assert host.downloads() == ["systems_1week", "systems_2weeks"]
    assert len(status(server)["faults"]) == 2


def test_a_failing_host_is_left_in_peace(store, serve, host):
    host.publish("systems", SEED, status=503, retry_after_s=600)
    server = serve(store, "--dumps", host.url, "--dumps-every", "50ms")
    await_faults(server)
    time.sleep(0.5)
    assert [name for _, name, _ in host.requests].count("systems") == 1
    assert status(server)["seeding"]["stage"] == "waiting"


def test_a_full_disk_loses_nothing(store, serve, host):
    seed = host.publish("systems", SEED, hold_at=1000)
    server = serve(store, "--dumps", host.url)
    size = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (65536, size[1]))
    seed.hold_at = None
    wait_for(lambda: "the next try" in server.log.read_text(), "the failure")
    wait_for(lambda: any(fault["code"] == "disk_full" and "/systems.json.gz" in fault["message"]
                         for fault in status(server)["faults"]), "the fault")
    assert status(server)["systems"] == 0 and server.metrics()["jetcone_disk_full"] == 1

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, size)
    look_again(server)
    await_seed(server)
    assert store.json("verify")["systems"] == len(GALAXY)


def publish_all(host, age_s=0):
    for i, name in enumerate(NAMES):
        host.publish(name, [system(name, -50 - i, star="N", companions=[("K", 40)])], age_s)


def test_a_daily_dump_is_merged_once_and_a_brief_restart_costs_no_more(store, serve, relay, host):
    publish_all(host, 600)
    server = serve(store, "--dumps", host.url, "--dumps-every", "50ms", relay=relay)
    await_merges(server, 2)
    server.hear(relay, jump(HOME))
    server.stop(signal.SIGKILL)

    host.requests.clear()
    server = serve(store, "--dumps", host.url, "--dumps-every", "50ms", relay=relay)
    server.hear(relay, jump(HOME))
    wait_for(lambda: len(host.requests) >= 3, "some looks")
    assert all(method == "HEAD" and name == "systems_1day" and headers["If-Modified-Since"]
               for method, name, headers in host.requests)
    assert server.feed()["gaps"]

    time.sleep(1)
    publish_all(host)
    wait_for(lambda: server.feed()["gaps"] == [], "the gaps to close")
    assert host.downloads() == ["systems_1day"] and server.feed()["companion_gaps"] == []


@pytest.mark.parametrize("days, files", [
    (0.1, ["galaxy_1day"]), (4, ["systems_1week", "galaxy_7days"]),
    (120, ["systems_6months", "galaxy_1month"])])
def test_an_outage_is_filled_with_its_companions(store, serve, relay, host, days, files):
    store.run("import", "-", "--covers", f"..{stamp(time.time() - days * DAY_S)}",
              input=packed(GALAXY[:9]))
    publish_all(host, -2)
    server = serve(store, "--dumps", host.url, relay=relay)
    await_merges(server, 1 + len(files))
    assert host.downloads() == ["systems_1day", *files] and server.feed()["gaps"] == []
    assert len(server.feed()["companion_gaps"]) == (days > 28)
    assert server.get(f"/v1/systems/{files[-1]}")["companion_ls"] == 40


def test_the_operator_can_ask_for_the_whole_galaxy(store, serve, host):
    publish_all(host)
    await_merges(serve(store, "--dumps", host.url, "--seed", "galaxy"), 2)
    assert host.downloads() == ["galaxy", "systems_1day"]


def test_without_dumps_a_store_is_not_seeding(store, serve, host):
    serve(store, "--dumps", host.url).stop()
    assert store.json("status")["seeding"]["stage"] == "waiting"
    assert status(serve(store, "--dumps", "none"))["seeding"] is None
    store.run("system", "Sol", status=5)


@pytest.mark.parametrize("flags, words", [
    (("--dumps", "/srv/dumps"), "http://"), (("--seed", "galaxy"), "--dumps too"),
    (("--dumps", "http://127.0.0.1:9/systems.json.gz"), "folder"),
    (("--dumps", "http://127.0.0.1:9", "--seed", "all"), "systems or galaxy"),
    (("--dumps", "http://127.0.0.1:9", "--replica-of", "http://127.0.0.1:9"), "no other source")])
def test_wrong_flags_are_refused(store, flags, words):
    assert words in store.run("serve", *flags, status=2).err
