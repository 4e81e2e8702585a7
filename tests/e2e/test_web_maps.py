"""The web page: its maps, in windows of every size."""
import re

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.select import Select

from browser import BY_HOUSE, TAG
from harness import wait_for
from stars import system


def click_at(page, selector, x, y):
    box = page.box(selector)
    for kind in "mousePressed", "mouseReleased":
        page.command("Input.dispatchMouseEvent", type=kind, x=box["left"] + x, y=box["top"] + y,
                     button="left", clickCount=1)


def turn_wheel(page, over):
    ActionChains(page.browser).scroll_from_origin(ScrollOrigin(over, 0, 0), 0, 90).perform()


def touch(page, *steps):
    """Each step has a place for each finger."""
    for kind, places in zip(["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"],
                            [*steps, []]):
        page.command("Input.dispatchTouchEvent", type=kind, touchPoints=[
            {"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)])


def test_the_maps_pan_zoom_and_fit(page):
    page.open()
    page.await_maps()
    canvas = page.find("#top canvas")
    fitted = page.picture()
    for move in (lambda: canvas.send_keys(Keys.LEFT),
                 lambda: canvas.send_keys("+"),
                 ActionChains(page.browser, 0).drag_and_drop_by_offset(canvas, 40, 40).perform,
                 lambda: turn_wheel(page, canvas)):
        move()
        wait_for(lambda: page.picture() != fitted, "the move")
        page.click("#fit")
        assert page.picture() == fitted


def test_the_key_gives_the_colour_of_each_count(page, store, serve):
    full = [system(f"Full {x} {z} {n}", x * 250 + 100, n, z * 250 + 100, "N" if n < 25 else "K")
            for x in range(-2, 3) for z in range(-2, 3) for n in range(30)]
    lone = [system(f"Lone {x} {z}", x * 250 + 100, 0, z * 250 + 100, star="K")
            for x in range(3, 8) for z in range(-2, 3)]
    store.add(full + lone)
    page.server = serve(store, "--listen", 0)
    page.open()
    page.expect("#top .key", "1", "30 per 250 ly square")
    ramp = re.findall(r"rgb\((\d+), (\d+), (\d+)\)",
                      page.find("#top .ramp").value_of_css_property("background-image"))

    def colour_at(share):
        """The darkest near there, as the grid's lines are lighter."""
        return page.on_canvas(f"""const copy = new OffscreenCanvas(4, 4).getContext("2d");
            copy.drawImage(canvas, -Math.round(canvas.width * {share}), -(canvas.height >> 1));
            const pixels = [...copy.getImageData(0, 0, 4, 4).data];
            return [pixels.slice(0, 3), pixels.slice(-4, -1)]
              .sort((a, b) => a[0] - b[0])[0].map(String)""")

    assert (colour_at(0.3), colour_at(0.7)) == (list(ramp[-1]), list(ramp[0]))
    Select(page.find("#counted")).select_by_visible_text("Neutron stars")
    page.expect("#top .key", "25 per 250 ly square")
    assert (colour_at(0.3), colour_at(0.7)) == (list(ramp[-1]), ["4", "6", "11"])


def test_a_short_route_fills_the_map_and_has_both_ends_named(page):
    page.open("Lane 0", "Porch", vessel="asp")
    page.hops()
    names = page.names_on_map()
    assert abs(names["Lane 0"][1] - names["Porch"][1]) > page.box("#top canvas")["height"] / 2
    assert {"Lane 0", "Porch"} <= page.names_on_map("#side").keys()

    page.plot(start="Street 0", to="0, 30, 0")  # One is straight above the other.
    page.expect("#ends", "Twin")
    names = page.names_on_map()
    assert names["Street 0"] != names["Twin"]


def test_the_maps_follow_the_mark_and_a_click_moves_it(page):
    page.open("Street 2", "Street 60", vessel="anaconda", neutrons="false")
    assert len(page.hops()) == 59
    page.await_maps()
    size = page.box("#top canvas")
    click_at(page, "#top canvas", size["width"] / 2, size["height"] / 2)
    assert page.marked() == 29
    assert page.box("[aria-current]")["bottom"] < page.box("#hops")["bottom"]
    click_at(page, "#fuel svg", page.box("#fuel svg")["width"] * 10 / 58, 20)
    assert page.marked() == 10

    for _ in range(6):
        page.click("[aria-label='Zoom in']")
    assert "Street 60" not in page.names_on_map()
    page.click("[aria-current] .name")
    for key in [Keys.DOWN] * 4 + [Keys.PAGE_DOWN, Keys.END]:
        page.press(key)
        for figure in "#top", "#side":
            assert page.text("#at-name") in page.names_on_map(figure)


def test_a_change_of_pixel_density_leaves_the_maps_as_they_were(page):
    page.open("Street 0", "Street 60", **BY_HOUSE)
    page.hops()
    page.await_maps()
    names, width = page.names_on_map(), page.on_canvas("return canvas.width")
    for density in 2, 1:
        page.resize(density=density)
        page.click("#fit")  # An emulated change sends no event, so this has the map painted.
        assert page.on_canvas("return canvas.width") == density * width
        assert page.names_on_map() == names


def test_in_a_small_window_the_maps_leave_scrolling_alone_and_nothing_covers_them(page):
    page.resize(650, 400, density=2)  # As 200% makes of the usual window.
    page.open("Street 0", "Street 60", **BY_HOUSE)
    page.hops()
    page.await_maps()
    canvas = page.find("#top canvas")
    page.run("arguments[0].scrollIntoView({ block: 'center' })", canvas)
    before, top = page.picture(), page.run("return scrollY")
    assert page.run("""const { left, top, width, height } = arguments[0].getBoundingClientRect();
        const others = [...document.querySelectorAll(".legend, figcaption, .zoom")];
        return others.map((other) => other.getBoundingClientRect()).filter((box) =>
          box.top < top + height - 1 && box.bottom > top + 1 &&
          box.left < left + width && box.right > left).length""", canvas) == 0

    turn_wheel(page, canvas)
    wait_for(lambda: page.run("return scrollY") > top, "the scrolling")
    assert page.picture() == before


def test_on_a_phone_one_finger_scrolls_and_two_zoom(page):
    page.resize(360, 740)
    page.open("Street 0", "Street 3", **BY_HOUSE)
    assert TAG in page.hops()
    assert page.run("return [document.documentElement.scrollWidth,"
                    " document.querySelector('#hops').scrollWidth]") == [360, 360]
    wait_for(lambda: 0 < page.box("#cockpit")["top"] < 300, "the route to come into view")

    page.await_maps()
    page.run("document.querySelector('#top').scrollIntoView()")
    before, top = page.picture(), page.run("return scrollY")
    touch(page, [(160, 300), (200, 300)], [(120, 300), (240, 300)])
    wait_for(lambda: page.picture() != before, "the zoom")
    assert page.run("return [visualViewport.scale, scrollY]") == [1, top]

    page.click("#fit")
    touch(page, *([(180, y)] for y in range(250, 400, 30)))
    wait_for(lambda: page.run("return scrollY") < top, "the scrolling")
    assert page.picture() == before
