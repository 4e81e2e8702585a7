"""The web page: what it shows of the server, in good health and bad."""
import signal

from browser import GALAXY, TAG
from dump_host import next_second
from harness import wait_for
from stars import jump, system

HIDE = """Object.defineProperty(document, "hidden", { value: arguments[0], configurable: true });
          document.dispatchEvent(new Event("visibilitychange"))"""


def test_an_empty_server_says_what_to_run_on_a_phone_and_with_a_relay(page, store, serve, relay):
    page.server = serve(store, "--listen", 0, relay=relay)
    page.resize(360, 740)
    page.open()
    page.expect("#advice", "knows no systems", "--dumps live", "jetcone import")
    assert page.box("#advice")["bottom"] < 740
    assert page.run("return document.documentElement.scrollWidth") == 360

    page.server.hear(relay, jump(GALAXY[0]))
    page.poll()
    page.expect("#advice", "only 1 system", "--dumps live")


def test_a_seeding_server_shows_its_progress(page, store, serve, host):
    dump = host.publish("systems", GALAXY)
    dump.hold_at = len(dump.body) // 2
    page.server = serve(store, "--listen", 0, "--dumps", host.url)
    seeding = wait_for(lambda: (now := page.server.get("/v1/status")["seeding"])["percent"] and now)
    page.open("Street 0", "Street 9")
    page.expect("#advice", "downloading the galaxy", "%")
    assert page.find("#advice progress").get_property("value") == seeding["percent"]
    page.expect("#trouble", "still loading the galaxy")

    dump.hold_at = None
    wait_for(lambda: not page.server.get("/v1/status")["seeding"], "the seed")
    page.poll()
    page.expect_none("#advice")


def test_the_feeds_health_is_shown_until_the_server_freezes(page, store, serve, relay):
    store.add(GALAXY)
    page.server = serve(store, "--listen", 0, relay=relay)
    page.open()
    page.expect("#census", f"{len(GALAXY)} systems, 1 neutron star")
    page.expect("#feed[data-health=none] summary", "No messages")

    page.server.hear(relay, jump(system("New", 700)), b"noise")
    page.poll()
    page.expect("#feed[data-health=poor] summary", "Live, 1 gap")
    store.add([system("New", 700)], "--covers", f"..{next_second()}")
    page.poll()
    page.expect("#feed[data-health=good] summary", "Live")
    page.click("#feed-state")
    assert "Rejected: bad_compression1" in page.texts("#feed-counts div")

    page.server.process.send_signal(signal.SIGSTOP)
    try:
        page.poll()
        page.expect("#feed[data-health=bad] summary", "Server unreachable")
    finally:
        page.server.process.send_signal(signal.SIGCONT)
    page.poll()
    page.expect("#feed-state", "Live")


def test_the_ships_and_the_stars_are_asked_for_again(page):
    page.block("v1/density", "v1/presets")
    page.open("Street 0", "Street 9", vessel="asp")
    page.hops()
    page.texts("#census:not(:empty)")
    black = page.picture()
    assert page.seen(".key") == [] and page.run("return ships.children.length") == 1

    page.block()
    page.poll()
    page.await_maps()
    wait_for(lambda: page.run("return ships.children.length") == 6, "the ships")
    assert page.picture() != black and page.texts("[name=vessel]") == ["asp"]


def test_every_star_that_came_while_the_tab_was_hidden_is_marked(page, store, serve, relay):
    store.add(GALAXY)
    page.server = serve(store, "--listen", 0, relay=relay)
    page.open("Street 0", "Street 60")
    page.hops()
    page.await_maps()
    before = page.picture(), page.picture("#side")

    page.run(HIDE, True)
    page.server.hear(relay, jump(system("New", 700, 20, 100)), jump(system(TAG, 900, 20, 200)))
    page.run(HIDE, False)
    page.expect("#news", f"2 reported since you came, lately {TAG}")
    assert page.picture() != before[0] and page.picture("#side") != before[1]
