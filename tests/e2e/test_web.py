"""The web page, in headless Chromium."""
import json
import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

from dump_host import stamp
from harness import some, wait_for
from stars import address, jump, system

TAG = '<img src=x onerror="document.title=1">'
BIG_ID64 = address((900, 0, 0), 2**19 + 1)
STREET = [system(f"Street {number}", number * 30, star="K") for number in range(31) if number != 1]
GALAXY = STREET + [
    system(TAG, 30, star="M"),
    system("=Formula", 30, 0, 25, star="N"),
    system("Twin", 0, 30, star="G"),
    system("Twin", 900, 0, 5, star="G", id64=BIG_ID64),
    system("Island", 1400),
]
LOADOUT = {"event": "Loadout", "Ship": "asp", "ShipName": "Private", "UnladenMass": 400,
           "MaxJumpRange": 45, "FuelCapacity": {"Main": 16},
           "Modules": [{"Item": "int_hyperdrive_size5_class5"},
                       {"Item": "int_fuelscoop_size6_class5"}]}


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in ("headless=new", "no-sandbox", "disable-gpu", "disable-dev-shm-usage",
                 "disable-background-networking", "disable-component-update",
                 "force-prefers-reduced-motion",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument("--" + flag)
    # Naming the driver keeps Selenium from fetching one.
    driver = shutil.which("chromedriver")
    assert driver, "install Chromium or Chrome, and its chromedriver"
    with webdriver.Chrome(service=Service(driver), options=options) as browser:
        yield browser


class Page:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server

    def run(self, script, *args):
        return self.browser.execute_script(script, *args)

    def open(self, query="", width=1200):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 760, "deviceScaleFactor": 1, "mobile": width < 600})
        self.browser.get(f"{self.server.url}/{query}")
        self.texts("#presets option")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        """Waits for some."""
        script = """return [...document.querySelectorAll(arguments[0])]
                        .map((found) => found.textContent || found.value)"""
        return wait_for(lambda: self.run(script, selector), selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def hops(self):
        return self.texts("#request[aria-busy=false] ~ #result:not([hidden]) td button")

    def pasted(self):
        box = self.find("[name=to]")
        box.clear()
        box.send_keys(Keys.CONTROL, "v")
        return box.get_property("value")

    def await_densities(self, count):
        script = """return performance.getEntriesByType("resource")
                        .filter(({ name }) => name.includes("density")).length"""
        wait_for(lambda: self.run(script) >= count, "the maps")

    def picture(self, canvas="#top canvas"):
        return self.run("""await new Promise(requestAnimationFrame);
                           return document.querySelector(arguments[0]).toDataURL()""", canvas)


@pytest.fixture
def page(browser, store, serve, relay):
    """The test also fails if a script does, or if the page's policy blocks anything."""
    store.add(GALAXY)
    yield Page(browser, serve(store, "--listen", 0, relay=relay))
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_a_pilot_plots_and_copies_by_keyboard_alone(page):
    page.open()
    page.press(Keys.TAB, Keys.TAB, "street 2")
    wait_for(lambda: "Street 29" in page.texts("#names option"), "completions")
    page.press(Keys.TAB, "Street 30")
    page.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, "20", Keys.ENTER)

    route = page.server.post("/v1/route", {"from": "Street 2", "to": "Street 30",
                                           "ship": "explorer", "fuel": 20})
    assert page.hops() == [hop["name"] for hop in route["hops"]]
    assert page.texts("#totals dd")[:2] == [str(route["jumps"]), str(route["refuels"])]
    assert len(page.texts(".tag.refuel")) == route["refuels"]
    assert page.find("#fuel .level").size["height"] > 20

    page.find("#link").send_keys(Keys.TAB)
    page.press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
    assert page.pasted() == route["hops"][2]["name"]
    assert all(name.startswith(page.server.url) for name in some(page.run(
        "return performance.getEntriesByType('resource').map(entry => entry.name)")))


def test_names_stay_text_in_the_page_and_the_csv(page, store, folder):
    page.open("?from=Street+0&via=%3DFormula&to=Street+9&vessel=range&range=31")
    assert page.hops()[:3] == ["Street 0", TAG, "=Formula"]
    assert page.run("return document.querySelectorAll('main img').length") == 0
    page.find("tr:nth-child(2) button").click()
    assert page.pasted() == TAG

    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                 {"behavior": "allow", "downloadPath": str(folder)})
    for flags in ["--range", 31], ["--carrier"]:
        saved = folder / "Street 0 to Street 9.csv"
        page.find("#csv").click()
        expected = store.run("route", "Street 0", "Street 9", "--via", "=Formula",
                             "--format", "csv", *flags).out
        assert wait_for(lambda: saved.exists() and saved.read_text(), "the file") == expected
        saved.unlink()
        page.open("?from=Street+0&via=%3DFormula&to=Street+9&vessel=carrier")
        page.hops()


def test_a_carrier_shows_the_tritium_in_tank_and_hold_together(page):
    page.open("?from=Street+0&to=Island" + "&via=Island&via=Street+0" * 4 + "&vessel=carrier")
    page.hops()
    start = page.server.post("/v1/route", {"from": "Street 0", "to": "Island", "carrier": {},
                                           "via": ["Island", "Street 0"] * 4})["hops"][0]
    assert start["tritium_stored"] > 0
    assert page.texts("#hops tr > :last-child")[:2] == ["Tritium", f"{start['restock']:,}"]


def test_a_link_repeats_a_pasted_loadout_without_its_name(page):
    page.open("?from=Street+0&to=Street+30&neutrons=false&cargo=9&effort=quick&vessel=asp")
    page.hops()
    Select(page.find("[name=vessel]")).select_by_value("loadout")
    page.run("arguments[0].value = arguments[1]", page.find("textarea"), json.dumps(LOADOUT))
    page.find("#plot").click()
    page.hops()
    table = page.texts("td")
    assert "16 t tank" in page.texts("#fuel figcaption")[0]

    page.find("#link").click()
    link = page.pasted()
    assert "Private" not in link
    page.open(link.removeprefix(page.server.url + "/"))
    page.hops()
    assert page.texts("td") == table
    assert not page.find("[name=neutrons]").is_selected()


def test_each_error_offers_a_way_on(page):
    assert float(BIG_ID64) != BIG_ID64
    page.open("?from=Streat+0&via=Twin&to=Island&vessel=range&range=50&neutrons=false")
    assert page.texts("#trouble button")[0] == "Did you mean Street 0?"
    page.press(Keys.ENTER)

    assert page.texts("[aria-invalid]") == ["Twin"]
    assert page.texts("#trouble button") == ["Twin, class G, at 0 / 30 / 0",
                                             "Twin, class G, at 900 / 0 / 5"]
    page.press(Keys.TAB, Keys.ENTER)

    assert page.texts("#trouble button")[0].startswith("Plot with a range of 50")
    page.press(Keys.ENTER)
    assert page.hops()[-2:] == ["Twin", "Island"]
    assert page.find("[name=via]").get_property("value") == f"Twin #{BIG_ID64}"


def test_the_maps_move_and_show_new_stars(page, relay):
    page.open()
    assert page.texts("#census") == [f"{len(GALAXY)} systems, 1 neutron star"]
    assert page.texts("#feed[data-health=none] summary") == ["No messages"]
    page.await_densities(2)
    canvas = page.find("#top canvas")
    canvas.send_keys("0")
    fitted = page.picture()
    for move in (lambda: canvas.send_keys(Keys.LEFT),
                 lambda: canvas.send_keys("+"),
                 ActionChains(page.browser).drag_and_drop_by_offset(canvas, 40, 40).perform):
        move()
        assert page.picture() != fitted
        page.find("[data-zoom=fit]").click()
        assert page.picture() == fitted

    side = page.picture("#side canvas")
    page.server.hear(relay, jump(system(TAG + " II", 700, 20, 100)), b"noise")
    wait_for(lambda: page.texts("#news") == [f"Just reported: {TAG} II"], "the news")
    assert page.picture() != fitted and page.picture("#side canvas") != side
    page.run("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.texts("#feed[data-health=poor] summary") == ["Live, 1 gap"]
    time.sleep(1)
    page.server.store.add([system(TAG + " II", 700, 20, 100)],
                          "--covers", f"..{stamp(time.time())}")
    page.run("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.texts("#feed[data-health=good] summary")[0].startswith("Live")
    assert "Rejected: bad_compression1" in page.texts("#feed-counts div")


def test_it_fits_a_phone_and_zooms_by_pinching(page):
    page.open("?from=Street+0&to=Street+3&vessel=range&range=31", width=360)
    assert TAG in page.hops()
    assert page.run("return [document.documentElement.scrollWidth,"
                    " document.querySelector('#hops').scrollWidth]") == [360, 360]
    assert page.run("return document.querySelector('tbody').getBoundingClientRect().top") < 400

    page.run("document.querySelector('#top').scrollIntoView()")
    page.await_densities(3)
    before = page.picture()
    for kind, spreads in ("touchStart", [-20, 20]), ("touchMove", [-60, 60]), ("touchEnd", []):
        page.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [
            {"x": 180 + spread, "y": 400, "id": finger} for finger, spread in enumerate(spreads)]})
    assert page.picture() != before
    assert page.run("return visualViewport.scale") == 1
