"""The web page: saying what route is wanted, and being told what is wrong."""
import json

from selenium.webdriver import Keys

from browser import BIG_ID64, BY_HOUSE
from game import LOADOUT, SECRET
from harness import some, wait_for
from stars import address

API_WORDS = "_", "[", "preset", "--"


def complaint_at(page, field):
    """Its words, which must be the page's own."""
    selector = f".field:has([name={field}][aria-invalid]) .complaint p"
    text = page.text(selector)
    assert not any(word in text for word in API_WORDS), text
    return text


def test_a_pilot_plots_and_copies_by_keyboard_alone(page):
    page.open()
    page.press(Keys.TAB, Keys.TAB, "street 2")
    wait_for(lambda: page.run("return document.querySelector('#names [value=\"Street 29\"]')"))
    page.press(Keys.TAB, "Street 60", *[Keys.TAB] * 5, "20", Keys.ENTER)

    route = page.server.post("/v1/route", {"from": "Street 2", "to": "Street 60",
                                           "ship": "explorer", "fuel": 20})
    assert page.hops() == [hop["name"] for hop in route["hops"]]
    assert page.texts("#totals dd")[:2] == [str(route["jumps"]), str(route["refuels"])]
    assert len(page.texts("#hops .refuel")) == route["refuels"]
    assert page.box("#fuel .level")["height"] > 20

    page.find("#fuel-here").send_keys(Keys.TAB)
    page.press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
    assert page.clipboard() == route["hops"][2]["name"]
    assert all(name.startswith(page.server.url) for name in some(page.run(
        "return performance.getEntriesByType('resource').map(entry => entry.name)")))


def test_a_pasted_ship_is_shown_and_outlasts_a_reload(page):
    page.open("Street 0", "Street 30", vessel="mandalay", cargo=9, neutrons="false")
    first = page.hops()
    page.fill(vessel="loadout", ship=json.dumps(LOADOUT))
    page.plot(to="Streat 20")
    page.texts(".complaint")
    page.browser.refresh()

    page.expect("#understood", "Asp Explorer, 45.0 ly, 32 t tank")
    assert page.texts("[name=ship], [name=to]") == ["Streat 20", json.dumps(LOADOUT)]
    assert page.hops() == first and page.seen("#old")

    page.plot(to="Street 20")
    page.expect("#vessel", "Asp Explorer", "9 t of cargo")
    table = page.texts("#hops td")
    page.click("#link")
    link = page.clipboard()
    assert SECRET not in link
    page.run("localStorage.clear()")
    page.browser.get(link)
    page.hops()
    assert page.texts("#hops td") == table and not page.find("[name=neutrons]").is_selected()


def test_each_wrong_name_offers_a_way_on(page):
    assert float(BIG_ID64) != BIG_ID64
    page.open("Streat 0", "Island", via="Twin", vessel="range", range=50, neutrons="false")
    assert complaint_at(page, "from") == "No system is known as “Streat 0”."
    assert complaint_at(page, "via") == "Several systems are named “Twin”. Which one?"
    page.press(Keys.ENTER)

    page.expect(".complaint", "Twin, class G, at 0 / 30 / 0", "Twin, class G, at 900 / 0 / 5")
    page.press(Keys.TAB, Keys.ENTER)
    page.click("#trouble button", "Plot with a range of 50")
    assert page.hops()[0] == "Street 0" and page.hops()[-1] == "Island"
    assert page.texts("[name=via]") == [f"Twin #{BIG_ID64}"]
    assert str(BIG_ID64) in page.find("#hops tr:has(.stop) .name").get_attribute("title")


def test_an_error_goes_when_the_form_changes(page):
    page.open("Street 0", "Streat 9", **BY_HOUSE)
    page.expect(".complaint", "Did you mean Street 9?")
    page.click("#reverse")
    assert page.seen(".complaint, [aria-invalid]") == []

    page.plot()
    page.click(".complaint button", "Did you mean Street 9?")
    page.expect("#ends", "Street 9 to Street 0")


def test_a_link_with_an_unknown_ship_or_choice_says_so(page):
    for link in {"vessel": "corvette"}, {"ship": "corvette"}:
        page.open("Street 0", "Street 9", **link)
        assert "no ship called “corvette”" in complaint_at(page, "vessel")
        assert page.seen("#result") == []

    page.open("Street 0", "Street 9", objective="fun")
    assert "“fun”" in complaint_at(page, "objective") and page.seen("#result") == []


def test_mistakes_get_the_pages_own_words_at_their_field(page):
    page.open()
    page.plot()
    assert "start" in complaint_at(page, "from") and "destination" in complaint_at(page, "to")

    page.plot(start="Porch", to="Lane 5", vessel="loadout",
              ship="https://coriolis.io/outfit/asp?code=A0p")
    assert "That is a link" in complaint_at(page, "ship")
    page.plot(ship='{"colour": "red"}')
    assert "not a whole ship" in complaint_at(page, "ship")
    page.plot(vessel="asp", fuel="99")
    assert "The tank holds 32 t" in complaint_at(page, "fuel")
    page.plot(fuel="12,5")
    assert "Give a number" in complaint_at(page, "fuel")
    page.plot(vessel="carrier", capacity_used="24000", tritium_stored="2000")
    assert "25000 t" in complaint_at(page, "capacity_used")

    page.plot(vessel="asp", fuel="0")
    assert "The fuel runs out" in complaint_at(page, "fuel")
    page.click(".complaint button", "Start with a full tank")
    assert page.hops()[-1] == "Lane 5" and page.texts("[name=fuel]") == ["32"]


def test_a_ship_with_no_route_gets_the_gap_a_partial_route_and_its_own_remedy(page):
    trip = {"from": "Lane 0", "to": "Colonia", "ship": "viper"}
    refusal = page.server.post("/v1/route", trip, status=422)["error"]
    page.open("Lane 0", "Colonia", vessel="viper")
    page.expect("#trouble p", "no way was found beyond Lane 5", "28.0 ly on")
    assert "range" not in page.text("#trouble") and page.seen(".legend .gap")
    assert {"Lane 5", "Colonia"} <= page.names_on_map().keys()

    page.click("#trouble button", "Go part of the way")
    assert page.hops() == [hop["name"] for hop in refusal["partial"]["hops"]]
    assert page.text("#short") == "Partial route: 28.0 ly short"

    page.click("#trouble button", "Use 1 standard injection")
    page.expect("#ends", "Lane 0 to Colonia")
    route = page.server.post("/v1/route", trip | refusal["remedies"][0])
    assert page.hops() == [hop["name"] for hop in route["hops"]]
    page.expect("#vessel", "Viper", "injections: 1 standard")
    assert page.seen("#short") == []
    assert page.find("[name=premium]").get_property("value") == "0"
    assert "use a standard injection" in page.texts("#hops .steps")


def test_a_list_of_stops_is_mended_in_one_go_and_put_in_the_best_order(page, folder):
    page.open(**BY_HOUSE)
    page.fill(start="Street 10")
    page.click("#add-list")
    page.fill(list="Street 14\nStreat 8\n")
    page.click("#add-pasted")
    page.expect_none("#list")
    page.click("#add-list")
    page.plot(list="\nStreat 12\n")
    page.texts(".complaint")
    (folder / "sights.csv").write_text("Street 9", "utf-16")
    page.click("#add-list")
    page.find("#list-file").send_keys(str(folder / "sights.csv"))
    assert "UTF-16" in complaint_at(page, "list")
    (folder / "sights.csv").write_text("Sights\r\nName;System\r\nRing;Street 9\r\n", "utf-8-sig")
    page.find("#list-file").send_keys(str(folder / "sights.csv"))
    page.expect_none("#list")

    page.plot()
    assert page.texts("[aria-invalid]") == ["Streat 8", "Streat 12"]
    page.find("#stops li:nth-child(2) input").send_keys(Keys.CONTROL, "a", Keys.NULL, "Street 8")
    assert page.texts("[aria-invalid]") == ["Streat 12"]
    page.click(".complaint button", "Street 12")
    assert len(page.hops()) - 1 == 4 + 6 + 4 + 3

    def legs():
        page.hops()
        return page.run("""return [...document.querySelectorAll("#legs tbody tr")]
            .map(({ cells }) => `${cells[1].textContent}: ${cells[2].textContent}`)""")

    page.plot(order="best")
    assert len(page.hops()) - 1 == 2 + 6 and legs()[-1] == "Street 14: 2"
    assert sorted(page.texts("#hops .stop")) == ["Stop 1", "Stop 2", "Stop 3", "Stop 4"]
    page.plot(end="to", to="Street 7")
    assert len(page.hops()) - 1 == 4 + 7 and legs()[-1] == "Street 7: 1"
    page.plot(end="loop")
    assert legs()[-1].startswith("Street 10") and len(page.hops()) - 1 == 12

    page.click("#legs summary")
    page.click("#legs button", "Street 14")
    assert page.text("#at-name") == "Street 14"


def test_an_unvisited_destination_says_what_is_left(page):
    unvisited = page.server.get("/v1/locate", system=address((600, 0, 200), 5))["name"]
    route = page.server.post("/v1/route", {"from": "Street 0", "to": unvisited, "ship": "asp"})
    page.open("Street 0", unvisited, vessel="asp")
    assert page.text("#short") == f"Nearest known system: {route['short_by_ly']:.0f} ly short"
    assert unvisited in page.text("#warnings")
    page.click("#hops tr:last-child td")
    assert page.text("#to-do") == f"Plot the last {route['short_by_ly']:.0f} ly in the galaxy map"


def test_a_carrier_has_the_fields_of_the_api(page):
    carrier = {"capacity_used": 8000, "fuel_loaded": 200, "tritium_stored": 50}
    page.open(vessel="carrier")
    page.click("#add-stop")
    page.fill(start="Street 0", via="Street 30", to="Island", carrier="squadron", **carrier)
    page.click("#stops .switch")
    page.plot()

    carrier |= {"mass": 15000, "capacity": 60000, "refuel_at": ["Street 30"]}
    hops = page.server.post("/v1/route", {"from": "Street 0", "via": ["Street 30"], "to": "Island",
                                          "carrier": carrier})["hops"]
    assert page.hops() == [hop["name"] for hop in hops]
    assert page.texts("#hops tr > :last-child") == ["Tritium"] + [
        str(hop["fuel"] + hop["tritium_stored"]) for hop in hops]
    assert page.texts("#hops tr:has(.stop) .steps") == [
        f"load {max(hop['restock'] for hop in hops)} t of tritium"]


def test_the_options_reach_the_server(page):
    page.open("Lane 0", "Lane 5", vessel="asp")
    page.hops()
    page.run("""const send = fetch;
                window.fetch = (path, options) => send(path, options).finally(() => {
                  if (path === "v1/route") window.sent = JSON.parse(options.body);
                });""")
    page.click("#more summary")
    options = {"scoopable_only": True, "white_dwarfs": True, "secondary_boosts": True,
               "top_up_safe": False, "objective": "time", "effort": "quick", "reserve": 2,
               "margin_ly": 0, "max_companion_ls": 9, "supercharged": "basic"}
    page.plot(**options, permits="Sol, Sirius", injections=True, premium=2)
    assert wait_for(lambda: page.run("return window.sent")) == options | {
        "from": "Lane 0", "to": "Lane 5", "ship": "asp", "permits": ["Sol", "Sirius"],
        "injections": "when-needed", "injection_stock": {"premium": 2}}
    assert page.hops() and page.text("#more summary") == "More options (7 set)"
