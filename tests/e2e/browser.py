"""Drives the web page in headless Chromium. The tests share a browser and a server."""
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

from harness import Server, Store, wait_for
from stars import address, system

TAG = '<img src=x onerror="document.title=1">'
BIG_ID64 = address((900, 0, 0), 2**19 + 1)

# At a range of 31 ly the street is flown house by house, and a Viper can fly only the lane.
STREET = [system(TAG if number == 1 else f"Street {number}", number * 30, star="K")
          for number in range(61)]
LANE = [system(f"Lane {number}", number * 15, 0, 600, star="K") for number in range(6)]
GALAXY = STREET + LANE + [
    system("Colonia", 103, 0, 600, star="G"),
    system("Porch", 3, 0, 604, star="T"),
    system("=Formula", 30, 0, 25, star="N", companions=[("K", 247)]),
    system("Over the road", 30, 0, 275, star="M"),
    system("Twin", 0, 30, star="G"),
    system("Twin", 900, 0, 5, star="G", id64=BIG_ID64),
    system("Island", 2300),
]
BY_HOUSE = {"vessel": "range", "range": 31, "neutrons": "false"}

# Notes where each name was last written on each canvas.
SPY = """
const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  setTransform(...matrix) { this.canvas.names = {}; setTransform.apply(this, matrix); },
  fillText(text, x, y) { this.canvas.names[text] = [x, y]; fillText.call(this, text, x, y); },
});
"""


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in ("headless=new", "kiosk", "no-sandbox", "disable-gpu", "disable-dev-shm-usage",
                 "disable-background-networking", "disable-component-update",
                 "force-prefers-reduced-motion", "disable-smooth-scrolling",
                 "disable-site-isolation-trials", "disable-features=BackForwardCache,"
                 "RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,"
                 "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument("--" + flag)
    # Naming the driver keeps Selenium from fetching one.
    driver = shutil.which("chromedriver")
    assert driver, "install Chromium or Chrome, and its chromedriver"
    browser = webdriver.Chrome(service=Service(driver), options=options)
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SPY})
    return browser


class Page:
    """The page of a server. Whatever reads it waits until there is something to read."""

    def __init__(self, browser, server):
        self.browser = browser
        self.server = server

    def run(self, script, *args):
        return self.browser.execute_script(script, *args)

    def command(self, name, **params):
        return self.browser.execute_cdp_cmd(name, params)

    def resize(self, width=1300, height=800, density=1):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=density, mobile=width < 500)

    def open(self, start=None, goal=None, **fields):
        """With a link to that trip."""
        ends = {name: value for name, value in (("from", start), ("to", goal)) if value}
        query = urlencode(ends | fields, doseq=True)
        self.browser.get(f"{self.server.url}/{'?' + query if query else ''}")

    def block(self, *paths):
        """Requests for those fail, and any others no longer do."""
        self.command("Network.enable")
        self.command("Network.setBlockedURLs", urls=[f"*{path}*" for path in paths])

    def poll(self):
        """Has the page ask the server now, and not in a few seconds."""
        self.run("document.dispatchEvent(new Event('visibilitychange'))")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def seen(self, selector):
        """The text of each that is shown, or a field's value. It does not wait."""
        return self.run("""return [...document.querySelectorAll(arguments[0])]
            .filter((found) => found.checkVisibility())
            .map((found) => "form" in found && found.type !== "button" ? found.value
                                                                       : found.textContent)""",
                        selector)

    def texts(self, selector):
        return wait_for(lambda: self.seen(selector), selector)

    def text(self, selector):
        return self.texts(selector)[0]

    def expect(self, selector, *parts):
        """Waits until the first that is shown holds each part."""
        wait_for(lambda: any(all(part in text for part in parts)
                             for text in self.seen(selector)[:1]), f"{parts} in {selector}", 0.03)

    def expect_none(self, selector):
        wait_for(lambda: not self.seen(selector), f"no {selector}")

    def click(self, selector, text=""):
        """On the first that is shown, and holds the text."""
        script = """const found = [...document.querySelectorAll(arguments[0])].find((one) =>
                        one.checkVisibility() && one.textContent.includes(arguments[1]));
                    found?.scrollIntoView({ block: "nearest" });
                    return found;"""
        wait_for(lambda: self.run(script, selector, text), f"{selector} {text}").click()

    def fill(self, **fields):
        """As pasting or choosing does. For `from`, give `start`."""
        self.run("""for (const [name, value] of arguments[0]) {
            const field = document.querySelector(`[name=${name === "start" ? "from" : name}]`);
            if (!field.checkVisibility()) throw new Error(`${name} is not shown`);
            field[field.type === "checkbox" ? "checked" : "value"] = value;
            field.dispatchEvent(new Event("input", { bubbles: true }));
        }""", list(fields.items()))

    def plot(self, **fields):
        self.fill(**fields)
        self.click("#plot")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def hops(self):
        """Once the plot is done."""
        return self.texts("#request[aria-busy=false] ~ #result #hops .name")

    def marked(self):
        return int(self.text("#hops [aria-current] td"))

    def clipboard(self):
        box = self.run("return document.body.appendChild(document.createElement('input'))")
        box.send_keys(Keys.CONTROL, "v")
        return self.run("arguments[0].remove(); return arguments[0].value", box)

    def box(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect()",
                        selector)

    def on_canvas(self, script, figure="#top"):
        """Runs once it is painted."""
        return self.run(f"""for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                            const canvas = document.querySelector("{figure} canvas"); {script}""")

    def await_maps(self):
        wait_for(lambda: len(self.seen(".key")) == 2, "the stars")
        self.on_canvas("")

    def picture(self, figure="#top"):
        return self.on_canvas("return canvas.toDataURL()", figure)

    def names_on_map(self, figure="#top"):
        """Where each is written."""
        return self.on_canvas("return canvas.names", figure)


@pytest.fixture(scope="session")
def browser():
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def site():
    """A server of the GALAXY, which no test may change."""
    with tempfile.TemporaryDirectory(prefix="jetcone-") as folder:
        store = Store(Path(folder) / "data")
        store.add(GALAXY)
        server = Server(store, Path(folder) / "log", "--listen", 0)
        try:
            server.wait_until_up()
            yield server
        finally:
            assert server.stop() == 0


@pytest.fixture
def page(browser, site):
    """The test also fails if a script does, or if the page's policy blocks anything."""
    page = Page(browser, site)
    page.resize()
    yield page
    origin = page.run("return origin")
    browser.get("about:blank")
    page.block()
    page.command("Network.disable")
    page.command("Storage.clearDataForOrigin", origin=origin, storageTypes="local_storage")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
