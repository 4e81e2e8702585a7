"""The web page: reading a route, and keeping it while it is flown."""
import re

from browser import BY_HOUSE, TAG
from harness import wait_for
from stars import system


def is_in_view(page, selector, within):
    inner, outer = page.box(selector), page.box(within)
    return outer["top"] <= inner["top"] and inner["bottom"] <= outer["bottom"]


def test_the_route_and_the_place_outlast_a_reload_and_the_tab(page):
    page.open("Street 0", "Street 60", **BY_HOUSE)
    hops = page.hops()
    page.click("#hops tr:nth-child(41) td")
    page.block("v1/route")
    for come_back in page.browser.refresh, page.open:
        come_back()
        assert page.hops() == hops and page.marked() == 40
        assert is_in_view(page, "[aria-current]", "#hops")
        assert page.text("#left") == "20 jumps left · 18 min"

    page.click("#close")
    page.browser.get("about:blank")
    page.open()
    assert page.texts("[name=from]") == [""] and page.seen("#result") == []


def test_arrived_moves_on_and_copies_the_next_name(page):
    page.open("Street 2", "Street 9", **BY_HOUSE)
    page.click("#next")
    assert page.clipboard() == "Street 3"
    page.click("#arrived")
    assert (page.marked(), page.text("#at-name"), page.clipboard()) == (1, "Street 3", "Street 4")


def test_a_route_is_marked_as_old_and_says_what_it_is_for(page):
    page.open("Street 0", "Street 9", vessel="mandalay")
    page.hops()
    assert page.seen("#old") == []
    for change in {"vessel": "asp"}, {"to": "Street 20"}, {"cargo": "4"}:
        page.fill(**change)
        assert "Old route" in page.text("#old")
        assert page.texts("#ends, #vessel") == ["Street 0 to Street 9",
                                                "Mandalay, engineered, 77.9 ly"]
        page.click("#restore")
        assert page.seen("#old") == []


def test_back_and_forward_lead_through_the_routes(page):
    page.open()
    page.plot(start="Street 0", to="Street 9")
    first = page.hops()
    page.click("#arrived")
    page.plot(to="Street 20", vessel="asp")
    second = page.hops()

    page.browser.back()
    page.expect("#ends", "Street 0 to Street 9")
    assert page.hops() == first and page.marked() == 1 and page.seen("#old") == []
    assert page.texts("[name=to], [name=vessel]") == ["Street 9", "explorer"]
    page.browser.forward()
    page.expect("#ends", "Street 0 to Street 20")
    assert page.hops() == second


def test_the_route_stays_while_the_server_is_away_and_the_error_does_not(page):
    page.open("Street 0", "Street 9", **BY_HOUSE)
    hops = page.hops()
    page.click("#arrived")
    page.block("v1/")
    page.plot()
    page.expect("#trouble", "The server cannot be reached.")
    assert page.hops() == hops and page.marked() == 1
    page.poll()
    page.expect("#feed-state", "Server unreachable")

    page.block()
    page.poll()
    page.expect_none(".complaint")
    assert page.hops() == hops and page.marked() == 1


def test_plotting_again_from_a_row_leaves_out_the_stops_that_were_made(page):
    page.open("Street 20", via=["Street 10", "Street 40"], end="loop", vessel="anaconda")
    hops = page.hops()
    assert page.texts("#hops tr:has(.stop) .name") == ["Street 10", "Street 40"]
    assert hops[15] == "Street 15"
    page.click("#hops tr:nth-child(16) td")
    page.click("#replot")

    page.expect("#ends", "Street 15 to Street 20")
    assert page.hops() == hops[15:] and page.texts("[name=via]") == ["Street 40"]
    planned = page.server.post("/v1/route", {"from": "Street 20", "to": "Street 20", "ship":
                                             "anaconda", "via": ["Street 10", "Street 40"]})["hops"]
    arriving = planned[14]["fuel"] - planned[15]["fuel_used"]
    assert 0 <= arriving - float(page.text("[name=fuel]")) < 0.01


def test_a_row_says_what_to_do_as_the_command_does(page, store, serve):
    store.add([system(f"Jet {number}", number * 200, star="N", companions=[("K", 247)])
               for number in range(30)])
    page.server = serve(store, "--listen", 0)
    page.open("Jet 0", "Jet 29", vessel="mandalay", fuel=1)
    page.hops()

    table = store.run("route", "Jet 0", "Jet 29", "--ship", "mandalay", "--fuel", 1).out
    told = [re.split(r"\d\.\d  ", line)[-1] for line in table.splitlines()[1:30]]
    assert page.texts("#hops .steps") == told + [""]
    assert page.text("#to-do") == told[0] == "scoop at the companion, 247 ls away; supercharge"
    assert "repair the drive" in told[22]


def test_fuel_near_a_row_is_listed(page):
    page.open("Porch", "Lane 5", vessel="asp")
    page.click("#fuel-here")
    page.expect("#nearby h2", "Fuel near Porch")
    page.find("#nearby input").send_keys("0.02\n")
    reply = page.server.post("/v1/fuel", {"system": "Porch", "ship": "asp", "fuel": 0.02})
    page.expect("#nearby [role=status]", f"up to {reply['reach_ly']:.1f} ly")
    assert page.texts("#nearby .name") == [one["name"] for one in reply["systems"]]

    page.find("#nearby input").clear()
    page.find("#nearby input").send_keys("0\n")
    page.expect("#nearby [role=status]", "No known fuel is within reach")
    page.click("#nearby .close")
    page.expect_none("#nearby")


def test_names_stay_text_in_the_page_and_the_csv(page, folder):
    page.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    page.open(TAG, "Street 9", via="=Formula", vessel="range", range=31)
    assert page.hops()[:2] == [TAG, "=Formula"] and TAG in page.text("#ends")
    assert page.run("return document.querySelectorAll('main img').length") == 0
    page.click("#hops .name")
    assert page.clipboard() == TAG

    for vessel, flags in ("range", ["--range", 31]), ("carrier", ["--carrier"]):
        page.plot(start="Street 0", vessel=vessel)
        page.hops()
        page.click("#csv")
        saved = folder / "Street 0 to Street 9.csv"
        expected = page.server.store.run("route", "Street 0", "Street 9", "--via", "=Formula",
                                         "--format", "csv", *flags).out
        assert wait_for(lambda: saved.exists() and saved.read_text(), "the file") == expected
        saved.unlink()
