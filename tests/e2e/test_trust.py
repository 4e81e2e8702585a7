"""An open feed: disputes, history, and taking changes back."""
import json
import signal
import subprocess
import time

import pytest

from harness import PROMTOOL, Store, some, wait_for
from pipes import apply, await_level, correct, cursor_of, exported, lines, share, snapshot
from stars import envelope, jump, place, scan, sent_by, system
from test_schemas import Inspector, check

STREET = [system(f"Street {i}", 20 * i, star="T") for i in range(21)]
TRIP = {"from": "Street 0", "to": "Street 20", "range": 25}
LIES = [sent_by("Faulty/0.9", scan(star, "N")) for star in STREET]


@pytest.fixture
def server(store, serve, relay):
    store.add(STREET)
    return serve(store, *share(), relay=relay)


def known(server, record):
    return server.get(f"/v1/systems/{record['id64']}", status=None)


def test_one_program_cannot_put_false_neutron_stars_on_a_route(server, relay):
    server.hear(relay, *LIES, *LIES, *(sent_by("Faulty/1.0", lie) for lie in LIES))
    route = server.post("/v1/route", TRIP)
    assert route["jumps"] == 20 and {hop["boost"] for hop in route["hops"]} == {"none"}
    assert (route["hops"][4]["class"], route["hops"][4]["disputed"]) == ("T", ["class"])

    server.hear(relay, sent_by("Other/1", scan(STREET[4], "N")), scan(STREET[5], "T"))
    assert [(known(server, star)["class"], known(server, star)["disputed"])
            for star in STREET[4:7]] == [("N", []), ("T", []), ("T", ["class"])]
    assert server.post("/v1/route", TRIP)["jumps"] == 16


def test_a_dump_of_today_or_the_operator_settles_a_dispute(store, server, relay):
    server.hear(relay, *LIES)
    store.add([{**STREET[1], "date": LIES[0]["message"]["timestamp"]}, STREET[2]])
    correct(store, {"id64": STREET[3]["id64"], "class": "T"})
    assert [known(server, star)["disputed"] for star in STREET[1:4]] == [[], ["class"], []]


@pytest.mark.parametrize("compacts", [False, True])
def test_a_disputed_star_gives_neither_boost_nor_fuel(store, serve, relay, compacts):
    jet, fuel = system("Jet", 0, star="N"), system("Fuel", 10, star="K")
    store.add([jet, fuel, system("Far", 90)])
    server = serve(store, relay=relay)
    trip = {"from": "Jet", "to": "Far", "range": 25}
    assert server.post("/v1/route", trip)["jumps"] == 1
    server.hear(relay, scan(jet, "T"), scan(fuel, "T"))
    if compacts:
        server.post("/v1/compact")
    server.post("/v1/route", trip, status=422)
    low = {"from": "Fuel", "to": "Far", "ship": "mandalay", "fuel": 0.05}
    assert server.post("/v1/route", low, status=422)["error"]["code"] == "no_route"


def test_a_hop_says_when_its_star_rests_on_one_report(store, server, relay):
    found = system("Found", 10, 5)
    server.hear(relay, scan(found, "N"))
    route = Inspector(server)(200, "/v1/route", json_body=TRIP)
    (hop,) = [hop for hop in route["hops"] if hop["warning"]]
    assert hop["name"] == "Found" and "boost" in hop["warning"] and "class" in hop["unconfirmed"]
    assert "Found" in route["warnings"][0]
    assert "unconfirmed" in store.run("route", "Street 0", "Street 20", "--range", 25).out

    server.hear(relay, scan(found, "N"))
    assert server.post("/v1/route", TRIP)["warnings"]
    server.hear(relay, sent_by("Other/1", scan(found, "N")))
    assert server.post("/v1/route", TRIP)["warnings"] == []


def test_the_feed_cannot_make_a_name_ambiguous_or_change_one(server, relay):
    first = system("Fresh", 0, 900)
    docked = envelope({"event": "Docked", **place({**STREET[1], "name": "Wrong"})})
    server.hear(relay, jump(system("Street 0", 5000)), jump(system("street 0", 6000)), jump(first),
                jump(system("Fresh", 7000)), docked, sent_by("Other/1", docked),
                jump({**STREET[2], "name": "Wrong"}))
    for name, meant in (("Street 0", STREET[0]), ("street 0", STREET[0]), ("Fresh", first)):
        assert server.get("/v1/near", system=name)["systems"][0]["id64"] == meant["id64"]
    assert [(known(server, star)["name"], known(server, star)["disputed"])
            for star in STREET[1:3]] == [("Street 1", []), ("Street 2", ["name"])]


def test_a_route_keeps_out_of_a_disputed_place_until_honest_jumps_heal_it(server, relay):
    real = system("Bridge", 420)
    false = system("Bridge", 421, id64=real["id64"])
    server.hear(relay, sent_by("Faulty/1", jump(false)), jump(real), jump(system("Beyond", 440)))
    server.post("/v1/route", {**TRIP, "to": "Beyond"}, status=422)
    assert "disagree" in server.post("/v1/route", {**TRIP, "to": "Bridge"})["warnings"][0]
    server.hear(relay, sent_by("Other/1", jump(real)))
    assert server.post("/v1/route", {**TRIP, "to": "Beyond"})["hops"][-2]["x"] == 420


def test_history_gives_each_change_its_source_and_the_value_before(store, server, relay):
    server.hear(relay, LIES[3])
    correct(store, {"id64": STREET[3]["id64"], "class": "K"})
    store.run("forget", STREET[3]["id64"])
    lie, pin, removal = store.json("history", "Street 3")["changes"]
    assert lie["source"] == {"kind": "feed", "sender": "Faulty", "version": "0.9"}
    assert (lie["before"]["disputed"], lie["reported"]["class"]) == ([], "N")
    assert (pin["source"], pin["before"]["class"]) == ({"kind": "operator"}, "T")
    assert [lie["sequence"] + 1, pin["sequence"] + 1] == [pin["sequence"], removal["sequence"]]
    assert store.json("history", STREET[3]["id64"])["changes"][-1] == removal
    for change in some(server.get("/v1/changes", since="oldest")["changes"]):
        assert any(change.items() <= full.items() for full in (lie, pin, removal))
        check(change, "change.schema.json")

    told = store.run("history", "street 3").out
    assert "Faulty/0.9" in told and "reported as N" in told and "K  (was T)" in told
    assert "not changed" in store.run("history", "Street 4").out
    store.run("history", "Nowhere", status=5)


def test_senders_are_counted_in_bounded_room_and_stay_text(store, server, relay):
    odd = 'Say "\\" \x1b[31m\n' + "é" * 80
    server.hear(relay, *LIES, sent_by("Faulty/0.9", envelope({"event": "Scan"})),
                *(sent_by(f"Fake {i}/1", jump(STREET[0])) for i in range(300)),
                sent_by(odd + "/1", jump(STREET[0])))
    feed = Inspector(server)(200, "/v1/status")["feed"]
    assert feed["senders"][0] == {"sender": "Faulty", "version": "0.9", "messages": 22,
                                  "changes": 21, "disputes": 21, "rejected": 1}
    assert len(feed["senders"]) == 100 and feed["other_senders"]["messages"] == 202
    assert "Faulty/0.9: 22 messages, 21 changes, 21 disputes" in store.run("status").out
    metrics = server.request("GET", "/metrics").body
    subprocess.run([PROMTOOL, "check", "metrics"], input=metrics, check=True)
    assert b"\x1b" not in metrics
    assert server.metrics()['jetcone_sender_disputes_total{sender="Faulty",version="0.9"}'] == 21


def test_status_spells_a_sender_with_no_version_as_history_does(store, server, relay):
    server.hear(relay, sent_by("Bare/", scan(STREET[0], "N")))
    assert "from Bare\n" in store.run("history", "Street 0").out
    assert "Bare: 1 message" in store.run("status").out


def test_a_blocked_program_or_version_is_kept_out_and_a_reload_blocks_more(store, serve, relay,
                                                                           folder):
    config = folder / "conf"
    config.write_text("block-sender = faulty\nblock-sender = Other/2\n")
    server = serve(store, "--config", config, relay=relay)
    senders = ["Faulty [Linux]/1", "Other/2", "Other/2.1", "Faulty Two/1"]
    server.hear(relay, *(sent_by(name, jump(star)) for name, star in zip(senders, STREET)))
    assert {star["name"] for star in exported(store).values()} == {"Street 2", "Street 3"}

    config.write_text("block-sender = Other\n")
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "reloaded" in server.log.read_text())
    server.hear(relay, sent_by("Other/2.1", jump(STREET[9])), sent_by("Faulty/1", jump(STREET[8])))
    assert (server.feed()["rejected"], server.feed()["accepted"]) == ({"blocked": 3}, 3)


def test_a_revert_spares_what_others_said_and_reaches_replicas(store, server, relay, serve, folder):
    replica = serve(Store(folder / "replica"), "--replica-of", server.url)
    shared, invented = system("Shared", 0, 40), system("Invented", 0, 80)
    start, copy = cursor_of(store), exported(store)
    server.hear(relay, *LIES, sent_by("Faulty/0.9", scan(shared, "N")), scan(shared, "K"),
                sent_by("Faulty/0.9", jump(invented)), scan(STREET[1], "M", 70))
    server.post("/v1/compact")

    heard = cursor_of(store)
    preview = store.json("revert", "--sender", "faulty", "--dry-run")
    assert (preview["changes"], preview["systems_removed"], cursor_of(store)) == (23, 1, heard)
    assert "Removes Invented" in store.run("revert", "--sender", "Faulty", "--since",
                                           heard[:9] + "21", "--dry-run").out
    assert store.json("revert", "--sender", "Faulty/1.0")["changes"] == 0
    done = store.json("revert", "--sender", "Faulty/0.9")
    assert done | {"dry_run": True, "cursor": heard} == preview
    assert store.json("revert", "--sender", "Faulty")["changes"] == 0

    assert known(server, invented)["error"]["code"] == "unknown_system"
    assert (known(server, shared)["class"], known(server, STREET[1])["companion_ls"]) == ("K", 70)
    assert not any(star["disputed"] for star in exported(store).values())
    assert known(server, STREET[2]) == copy[STREET[2]["id64"]]
    await_level(replica, server)
    changes = lines(store.run("changes", "--since", start).out)
    assert apply(copy, changes) == exported(store) == exported(replica.store)
    assert changes == lines(replica.store.run("changes", "--since", start).out)
    assert changes[-1]["source"] == {"kind": "revert"}
    replica.store.run("revert", "--sender", "tests", status=1)

    server.hear(relay, jump(invented))
    assert known(server, invented)["name"] == "Invented"


def test_going_back_to_a_cursor_or_a_time_leaves_a_gap(store, server, relay):
    before, cursor = exported(store), cursor_of(store)
    time.sleep(1.1)  # The log's times are in whole seconds.
    server.hear(relay, *LIES, jump(system("Honest", 0, 40)))
    assert store.json("revert", "--since", "2020-01-01", "--dry-run")["changes"] == 22
    for _ in range(6):  # Until the store has noted that time as heard.
        time.sleep(1)
        server.hear(relay, jump(STREET[0]))
    store.run("revert", "--since", cursor)
    assert exported(store) == before
    first = server.get("/v1/changes", since=cursor)["changes"][0]["time"]
    assert first in [gap["from"] for gap in server.feed()["gaps"]]


@pytest.mark.parametrize("flags, status, cause", [
    ([], 2, "--sender"), (["--since", "soon"], 2, "soon"), (["--since", "2999-01-01"], 2, "future"),
    (["--since", "0000000a-1"], 4, "does not hold")])
def test_a_revert_that_is_not_clear_changes_nothing(store, flags, status, cause):
    store.add(STREET)
    before = cursor_of(store), exported(store)
    assert cause in store.run("revert", *flags, status=status).err
    assert (cursor_of(store), exported(store)) == before


def test_doubts_travel_in_snapshots_and_exports(store, server, relay, folder):
    server.hear(relay, *LIES, scan(system("Found", 10, 5), "N"))
    assert exported(snapshot(store, folder / "taken")) == exported(store)
    for form in ("jsonl", "csv"):
        other = Store(folder / form)
        other.run("import", "-", input=store.run("export", "--format", form).stdout)
        assert exported(other) == exported(store)


def test_an_export_brings_its_pins_to_systems_that_exist(store, folder):
    other = Store(folder / "other")
    store.add(STREET)
    other.add(STREET)
    correct(store, {"id64": STREET[1]["id64"], "class": "N", "name": "Mine"})
    other.run("import", "-", input=store.run("export").stdout)
    assert exported(other) == exported(store)


PLANE = [system(f"Plane {i}", 20 * i, 300, star="K") for i in range(40)]
SWAPPED = ("name,x,y,z\n" + "".join(f"Plane {i},{20 * i},0,300\n" for i in range(40))).encode()


def test_an_import_at_odds_with_the_store_is_previewed_refused_forced_and_undone(store):
    store.add(PLANE)
    before, status = exported(store), store.json("status")
    preview = store.json("import", "-", "--dry-run", input=SWAPPED)
    assert (preview["added"], preview["duplicated"], preview["refused"]) == (40, 40, True)
    assert preview["examples"][0]["system"]["z"] == 300
    assert "Adds Plane" in store.run("import", "-", "--dry-run", input=SWAPPED).out
    assert "--force" in store.run("import", "-", input=SWAPPED, status=1).err
    reclassed = [system(star["name"], 20 * i, 300, star="N", date="2025-01-01")
                 for i, star in enumerate(PLANE)]
    store.run("import", "-", input=json.dumps(reclassed).encode(), status=1)
    assert store.json("status")["cursor"] == status["cursor"]

    assert store.json("import", "-", "--force", input=SWAPPED)["systems"] == 80
    assert store.json("import", "--undo", "--dry-run")["systems_removed"] == 40
    assert store.json("status")["systems"] == 80
    assert "removed 40" in store.run("import", "--undo").out
    assert exported(store) == before
    assert "no import to undo" in store.run("import", "--undo", status=1).err
    store.run("verify")


def test_an_import_that_began_a_history_is_undone_under_the_feed(store, server, relay):
    server.hear(relay, scan(STREET[1], "N"), jump(system("Honest", 0, 40)))
    assert store.json("import", "--undo")["new_history"]
    assert {star["name"]: (star["class"], star["disputed"]) for star in exported(store).values()
            } == {"Street 1": ("N", []), "Honest": (None, [])}
    assert server.get("/v1/status")["systems"] == 2
    store.run("verify")


def test_a_dry_run_creates_nothing(store):
    assert store.add(PLANE, "--dry-run")["added"] == 40 and not store.path.exists()
    store.run("import", status=2)
    store.run("import", "--undo", "file", status=2)


def test_a_row_with_a_known_procedural_name_somewhere_else_is_rejected(store):
    real = system("Eol Prou RS-T d3-94", -9530.5, -910.28125, 19808.125, id64=3238296097059)
    stray = {**system(real["name"], -9530.5, 19808.125, -910.28125), "id64": None}
    together = store.add([stray, real])
    assert (together["added"], together["rejected"]) == (1, {"wrong_system": 1})
    assert store.add([stray, PLANE[0]])["rejected"] == {"wrong_system": 1}
