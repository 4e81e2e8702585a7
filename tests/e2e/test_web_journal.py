"""The web page of a pilot whose server follows their journal."""
import pytest

from browser import GALAXY, STREET
from game import LOADOUT, SECRET, Game, arrival, load_game
from stars import system

FIND = system("My find", 315, 20)


@pytest.fixture
def game(page, store, serve, folder):
    game = Game(folder / "journals")
    game.log(load_game(), LOADOUT, arrival(FIND, "Location"))
    game.status(fuel=21.5)
    store.add(GALAXY)
    page.server = serve(store, "--listen", 0, "--journal", game.path)
    return game


def fly(page, game, record):
    game.log(arrival(record))
    page.poll()
    page.expect("#place", f"You are at {record['name']}")


def test_the_page_plots_as_route_here_does(page, game, store):
    game.log({"event": "JetConeBoost", "BoostValue": 4.0})
    page.open()
    page.expect("#place", "You are at My find")
    assert page.find("[name=fuel]").get_attribute("placeholder").startswith("21.5")
    page.plot(to="Street 60")

    route = store.json("route", "here", "Street 60", "--journal", game.path)
    assert page.hops() == [hop["name"] for hop in route["hops"]]
    assert page.texts("#hops td:last-child") == [f"{hop['fuel']:.1f}" for hop in route["hops"]]
    assert page.texts("#vessel, #to-do") == ["Asp Explorer, 45.0 ly · 7 t of cargo",
                                             "already supercharged"]
    assert SECRET not in page.browser.page_source + page.run("return JSON.stringify(localStorage)")


def test_the_page_follows_the_ship_and_plots_again_after_a_wrong_turn(page, game):
    page.open("here", "Street 5", via=["Street 12", "Street 7"], vessel="journal")
    assert page.hops()[:5] == ["My find", "Street 11", "Street 12", "Street 11", "Street 10"]
    for row, number in enumerate([11, 12, 11], 1):
        fly(page, game, STREET[number])
        page.expect("#at-name", f"Street {number}")
        assert page.marked() == row and page.text("#at-label").startswith("You are at")
    assert page.texts(".passed [name=via]") == ["Street 12"] and page.seen("#old") == []

    page.click("#hops tr:last-child td")
    page.click("#to-ship")
    assert page.marked() == 3

    # This is on the route, but beyond a stop that has yet to be made.
    fly(page, game, STREET[6])
    page.expect("#ends", "Street 6 to Street 5")
    assert page.hops() == ["Street 6", "Street 7", "Street 6", "Street 5"]

    fly(page, game, STREET[7])
    page.expect("#at-name", "Street 7")
    page.plot()
    page.expect("#ends", "Street 7 to Street 5")
    assert page.seen("[name=via]") == []


def test_a_ship_that_lies_on_a_later_leg_has_made_no_stop(page, game):
    page.open("Street 9", "My find", via="Street 5", vessel="asp")
    assert page.hops()[-1] == "My find"
    page.texts("#from-here")
    assert page.marked() == 0 and page.seen("#alarm, #to-ship") == []


def test_the_page_warns_before_a_jump_that_would_strand_the_ship(page, game):
    page.open("here", "Street 20", vessel="journal")
    page.hops()
    assert page.seen("#alarm") == []

    # The gauge drops before the arrival is written.
    game.log({"event": "StartJump", "JumpType": "Hyperspace"})
    game.status(fuel=3)
    page.poll()
    page.expect("#tank", "3.0 t")
    assert page.text("#at-label") == "You are leaving" and page.seen("#alarm") == []

    game.log(arrival(FIND, "Location"))
    page.poll()
    page.expect("#alarm", "You have 3.0 t of fuel, and it takes")
    page.click("#alarm button")
    page.expect_none("#alarm")
    assert "scoop" in page.texts("#hops .steps")

    game.log({**LOADOUT, "MaxJumpRange": 40.0})
    page.poll()
    page.expect("#alarm", "Your ship is not the one")
    page.plot(vessel="mandalay")
    page.expect("#vessel", "Mandalay")
    page.click("#alarm button")
    page.expect("#vessel", "Asp Explorer, 40.0 ly")
    page.click("#reverse")
    assert page.texts("[name=to]") == [f"My find #{FIND['id64']}"]


def test_anyone_else_gets_a_page_that_knows_of_no_pilot(page, game):
    page.command("Network.enable")
    page.command("Network.setExtraHTTPHeaders", headers={"X-Forwarded-For": "127.0.0.1"})
    try:
        page.open("here", "Street 20", vessel="journal")
        page.expect(".complaint", "There is no journal here")
        assert "My find" not in page.browser.page_source
    finally:
        page.command("Network.setExtraHTTPHeaders", headers={})
