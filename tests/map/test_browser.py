import pytest
from playwright.sync_api import expect

from tests.map.test_pages import pieces, send

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

ON_SCREEN = """async (inches) => {
  const { mapSvg, toUnits } = await import("/static/battles/map-canvas.js");
  const point = new DOMPoint(...toUnits(mapSvg(), inches));
  const { x, y } = point.matrixTransform(mapSvg().getScreenCTM());
  return [x, y];
}"""


class Hands:
    def __init__(self, page):
        self.page, self.screen = page, page.context.new_cdp_session(page)

    def at(self, *inches):
        self.page.locator(".map-window").scroll_into_view_if_needed()
        return self.page.evaluate(ON_SCREEN, inches)

    def handle(self, name):
        box = self.page.locator(f"[data-handle={name}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def mouse(self, start, end, meanwhile=lambda: None):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        meanwhile()
        self.page.mouse.up()

    def finger(self, *points):
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self.touch(kind, [{"x": x, "y": y}])
        self.touch("touchEnd", [])

    def touch(self, kind, points):
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def see_saved(self, piece, figures):
        """The list under the map is drawn only from what is stored."""
        expect(self.page.locator(f"#map-pieces li:has([data-choose={piece}])")).to_contain_text(
            figures
        )


def test_a_table_is_laid_and_measured_by_mouse_keyboard_and_touch(laid, b, new_page):
    page = new_page(signed_in_as=laid.client)
    page.goto(laid.url("hive_war:map"))
    hands = Hands(page)

    def the_opponent_moves_another():
        with page.expect_response(lambda answer: "seen=" in answer.url and answer.status == 200):
            send(b, pieces(b)["three"], x=50)

    hands.mouse(hands.at(47, 24), hands.at(52, 14), the_opponent_moves_another)
    hands.see_saved("two", 'centre 52" from left, 14" from top')
    hands.see_saved("three", 'centre 50" from left')
    inch = hands.at(1, 0)[0] - hands.at(0, 0)[0]
    x, y = hands.handle("size")
    hands.mouse((x, y), (x + 2 * inch, y))
    hands.see_saved("two", '8" × 6"')
    hands.mouse(hands.handle("turn"), hands.at(62, 14))
    expect(page.locator("#grip-two:not([transform])")).to_be_attached()
    assert (pieces(b)["two"].x, pieces(b)["two"].angle) == (53, 90)

    page.locator("#grip-one").focus()
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowDown", "r"):
        page.keyboard.press(key)
    hands.see_saved("one", '8" × 8.5"')
    expect(page.locator("#grip-one")).to_be_focused()
    page.locator("#piece-one-name").fill("Chapel")
    send(b, pieces(b)["one"], levels=3)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("changed on another screen")
    page.locator("#piece-save").click()
    hands.see_saved("one", "Chapel")
    assert (pieces(b)["one"].x, pieces(b)["one"].angle) == (37, 15)
    page.locator("#grip-three").press("Delete")
    expect(page.locator("#grip-three")).to_have_count(0)
    page.locator("#add-razor-wire").click()
    expect(page.get_by_role("link", name="Razor Wire").first).to_be_focused()

    page.set_viewport_size({"width": 360, "height": 740})
    hands.screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    hands.finger(hands.at(12, 11.5))
    expect(page.locator("#piece-form h2")).to_have_text("Barricade")
    for _ in range(2):
        page.locator("#zoom-in").click()
    assert hands.at(12, 10)[0] == pytest.approx(180, abs=20)
    hands.finger(hands.at(12, 10), hands.at(15, 13), hands.at(18, 16))
    hands.see_saved("wall", 'centre 18" from left, 16" from top')
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("link", name="Measure").click()
    expect(page.locator("#zoom-in")).to_be_visible()
    hands.finger(hands.at(20, 24))
    expect(page.get_by_text("Now tap the target")).to_be_visible()
    hands.finger(hands.at(60, 24))
    expect(page.locator("#verdict")).to_have_text("Blocked")
    hands.finger(hands.at(60, 24), hands.at(50, 24), hands.at(37, 24))
    expect(page.locator("#cover")).to_have_text("4+")
    page.get_by_label("Ordnance").check()
    expect(page.locator("#cover")).to_have_text("5+")


def test_a_late_answer_to_an_earlier_poll_does_not_drop_the_chosen_piece(laid, b, new_page):
    page, held = new_page(signed_in_as=laid.client), []
    page.route(lambda url: "seen=" in url, lambda route: held.append(route), times=1)
    with page.expect_request(lambda request: "seen=" in request.url):
        page.goto(laid.url("hive_war:map"))
    page.locator("#grip-two").press("Enter")
    expect(page.locator("#piece-form")).to_be_visible()
    send(b, pieces(b)["three"], x=50)
    held[0].continue_()
    held[0].request.response().finished()
    send(b, pieces(b)["three"], x=51)
    Hands(page).see_saved("three", 'centre 51" from left')
    assert page.locator("#piece-form").is_visible()


def test_a_form_sent_the_moment_that_it_is_redrawn_keeps_the_page(laid, new_page):
    page = new_page(signed_in_as=laid.client)
    page.goto(laid.url("hive_war:measure") + "?from_x=10&from_y=10&to_x=13&to_y=14")
    with page.expect_request(lambda request: "to_y=22" in request.url) as sent:
        page.evaluate("""() => {
          const form = () => document.getElementById("measure");
          const again = () => { form().elements.to_y.value = 22; form().requestSubmit(); };
          document.addEventListener("htmx:afterSwap", () => queueMicrotask(again), { once: true });
          form().requestSubmit();
        }""")
    assert not sent.value.is_navigation_request()
