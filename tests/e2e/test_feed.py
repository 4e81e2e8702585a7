"""From a relay's frames to answers."""
import signal
import zlib

from harness import Relay, wait_for
from stars import envelope, jump, place, scan, system


def test_a_reported_system_is_known_at_once(store, serve, relay):
    server = serve(store, relay=relay)
    assert server.get("/readyz", status=503)["error"]["code"] == "busy"

    newcomer = system("Newcomer", 1.5, -2.25, 3.03125)
    server.hear(relay, jump(newcomer), scan(newcomer, "N"), scan(newcomer, "K", 420))

    found = server.get(f"/v1/systems/{newcomer['id64']}")
    assert (found["name"], found["x"], found["y"], found["z"]) == ("Newcomer", 1.5, -2.25, 3.03125)
    assert (found["class"], found["scoopable"], found["companion_ls"]) == ("N", False, 420)
    assert store.json("system", "newcomer") == found
    assert server.get("/v1/status")["pending"] == 1
    server.get("/readyz")


def test_malformed_messages_are_counted_and_skipped(store, serve, relay):
    server = serve(store, relay=relay)
    good = jump(system("Survivor", 10))
    server.hear(relay, b"", b"not zlib", zlib.compress(b"{broken"),
                zlib.compress(b" " * (64 << 20)), envelope({}, "nonsense/1"), good)

    feed = store.json("status")["feed"]
    assert feed["rejected"] == {"bad_compression": 2, "bad_json": 1, "too_large": 1,
                                "unknown_schema": 1}
    assert (feed["received"], feed["accepted"], feed["dropped"]) == (6, 1, 0)
    assert server.get("/v1/status")["systems"] == 1


def test_a_repeated_report_writes_nothing(store, serve, relay):
    server = serve(store, relay=relay)
    message = scan(system("Twice", 10), "G")
    server.hear(relay, message)
    cursor = server.get("/v1/status")["cursor"]
    server.hear(relay, message, message)
    assert server.get("/v1/status")["cursor"] == cursor


def test_a_burst_loses_nothing(store, serve, relay):
    server = serve(store, "--compact-every", "50ms", relay=relay)
    server.hear(relay, *(jump(system(f"Burst {i}", i * 3)) for i in range(10000)))
    assert server.get("/v1/status")["systems"] == 10000
    wait_for(lambda: server.get("/v1/status")["pending"] == 0, "the periodic compaction")
    assert server.get("/v1/status")["systems"] == 10000


def test_a_late_or_restarted_relay_is_heard(store, serve, relay):
    relay.close()
    server = serve(store, "--relay", relay.endpoint)
    for life in range(2):
        again = Relay(relay.endpoint)
        again.await_subscriber()
        server.hear(again, jump(system(f"Life {life}", life)))
        again.close()
    assert server.get("/v1/status")["systems"] == 2
    assert server.feed()["reconnects"] >= 1


def test_a_silent_relay_is_connected_again(store, serve, relay):
    server = serve(store, "--relay-silence", "300ms", relay=relay)
    relay.await_subscriber()
    assert server.feed()["reconnects"] >= 1
    wait_for(lambda: relay.send(jump(system("After", 1))) or server.feed()["accepted"])


def test_a_frame_that_costs_the_connection_does_not_end_the_feed(store, serve, relay):
    server = serve(store, relay=relay)
    relay.send(bytes(17 << 20))
    relay.await_subscriber()
    server.hear(relay, jump(system("After", 1)))
    assert server.feed()["accepted"] == 1


def test_several_relays_feed_one_store(store, serve, relay):
    second = Relay()
    server = serve(store, "--relay", second.endpoint, relay=relay)
    second.await_subscriber()
    server.hear(relay, jump(system("First", 1)))
    server.hear(second, jump(system("Second", 2)))
    second.close()
    assert server.get("/v1/status")["systems"] == 2


def test_a_relay_may_be_on_ipv6(store, serve):
    """This address for loopback takes an IPv6 socket, and works in a container that has no ::1."""
    relay = Relay("tcp://[::ffff:127.0.0.1]:*")
    assert "[" in relay.endpoint
    serve(store, relay=relay).hear(relay, jump(system("Six", 6)))
    relay.close()
    assert store.json("system", "Six")["x"] == 6


def test_nothing_about_the_uploader_is_kept(store, serve, relay):
    server = serve(store, relay=relay)
    message = jump(system("Visited", 1))
    message["header"].update(uploaderID="Jameson")
    server.hear(relay, message, {**message, "$schemaRef": "rejected"})
    store.run("compact")
    kept = b"".join(path.read_bytes() for path in (server.log, *store.path.rglob("*"))
                    if path.is_file())
    assert b"Visited" in kept and b"Jameson" not in kept


def test_weak_facts_give_way_to_firm_ones_and_never_the_reverse(store, serve, relay):
    server = serve(store, relay=relay)
    real = system("Real", 10)
    rumour = system("Rumour", 11, id64=real["id64"])
    hearsay = [envelope(place(rumour), "navbeaconscan/1"),
               envelope({"Route": [{**place(real), "StarClass": "N"}]}, "navroute/1")]

    def after(*messages):
        server.hear(relay, *messages)
        found = server.get(f"/v1/systems/{real['id64']}")
        return found["name"], found["x"], found["class"], found["unconfirmed"]

    assert after(hearsay[0]) == ("Rumour", 11, None, ["position", "name"])
    assert after(hearsay[1]) == ("Real", 10, "N", ["class"])
    assert after(scan(real, "K"), *hearsay) == ("Real", 10, "K", [])


def test_what_was_visible_survives_a_kill(store, serve, relay):
    server = serve(store, relay=relay)
    server.hear(relay, jump(system("Durable", 7)))
    server.stop(signal.SIGKILL)
    assert store.json("system", "Durable")["x"] == 7
    assert serve(store).get("/v1/systems", name="durable")["systems"][0]["x"] == 7
