"""What the feed reports is routable at once, and no compaction or crash changes an answer."""
import random
import signal

from lanes import SHIP
from stars import jump, scan, system


def names(route):
    return [hop["name"] for hop in route["hops"]]


def test_a_reported_star_bridges_two_systems_before_any_compaction(store, serve, relay):
    store.add([system("West", 0, star="K"), system("East", 70, star="K")])
    server = serve(store, "--compact-every", "never", relay=relay)
    generation = server.get("/v1/status")["generation"]
    request = {"from": "West", "to": "East", "ship": SHIP}
    assert server.post("/v1/route", request, status=422)["error"]["code"] == "no_route"

    server.hear(relay, jump(system("Bridge", 35)))
    assert names(server.post("/v1/route", request)) == ["West", "Bridge", "East"]
    assert store.json("route", "West", "East", "--range", 40)["jumps"] == 2
    status = server.get("/v1/status")
    assert (status["generation"], status["pending"]) == (generation, 1)


def test_a_scanned_neutron_star_shortens_a_long_route_before_any_compaction(store, serve, relay):
    line = [system(f"Line {i}", 38 * i, star=None if i == 50 else "K") for i in range(101)]
    store.add(line)
    server = serve(store, "--compact-every", "never", relay=relay)
    request = {"from": "Line 0", "to": "Line 100", "ship": SHIP}
    assert server.post("/v1/route", request)["jumps"] == 100

    server.hear(relay, scan(line[50], "N"))
    route = server.post("/v1/route", request)
    assert (route["jumps"], route["hops"][50]["boost"]) == (97, "neutron")
    assert server.get("/v1/status")["pending"] == 1


def scattered(dice, name):
    return system(name, dice.randrange(32 * 1500) / 32, dice.randrange(32 * 40) / 32,
                  dice.randrange(32 * 40) / 32, dice.choice(["K", "M", "T", None]))


def answers(server):
    routes = [server.post("/v1/route", {"from": {"x": start, "y": 0, "z": 0},
                                        "to": {"x": 1500 - start, "y": 0, "z": 0}, **vessel})
              for start in (0, 1400) for vessel in ({"ship": SHIP}, {"range": 30})]
    return ([{**route, "plan_ms": None} for route in routes],
            server.get("/v1/near", x=750, y=0, z=0, limit=2000),
            server.get("/v1/systems", prefix="N", limit=1000),
            server.get("/v1/systems", name="old 7"),
            server.get("/v1/status")["systems"])


def test_answers_are_the_same_before_compaction_after_it_and_after_a_kill(store, serve, relay):
    dice = random.Random(1)
    old = [scattered(dice, f"Old {i}") for i in range(1000)]
    store.add(old)
    server = serve(store, "--compact-every", "never", relay=relay)
    imported = answers(server)
    server.hear(relay, *(jump(scattered(dice, f"New {i}")) for i in range(200)),
                *(scan(record, "N") for record in old[:30]),
                *(scan(record, "K", 700) for record in old[20:50]))
    expected = answers(server)
    assert expected[0][0]["jumps"] < imported[0][0]["jumps"] and expected[-1] == 1200

    for pending in (250, 0):
        assert server.get("/v1/status")["pending"] == pending
        assert server.stop(signal.SIGKILL) == -signal.SIGKILL
        server = serve(store, "--compact-every", "never")
        assert answers(server) == expected
        assert server.post("/v1/compact")["merged"] == pending
        assert answers(server) == expected
    store.run("verify")
