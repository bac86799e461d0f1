import pytest
from playwright.sync_api import expect

from tests.markers.tables import lay_city

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

ON_SCREEN = """([x, y]) => {
  const svg = document.querySelector(".map-window svg");
  svg.scrollIntoView();
  const [left, top] = svg.dataset.origin.split(" ").map(Number);
  const spot = new DOMPoint(left + x * svg.dataset.scale, top + y * svg.dataset.scale);
  const { x: across, y: down } = spot.matrixTransform(svg.getScreenCTM());
  return [across, down];
}"""


def test_tapping_dragging_and_keys_place_and_aim(a, new_page):
    lay_city(a)
    gun, _ = a.pick("automated-turret", "demolition")
    page = new_page(signed_in_as=a.client, width=360)
    page.goto(a.url("hive_war:markers", "A"))
    line = page.locator(f"#hold-{gun}")

    def drag(start, end):
        page.wait_for_function("() => !document.querySelector('.htmx-settling')")
        page.mouse.move(*page.evaluate(ON_SCREEN, start))
        page.mouse.down()
        page.mouse.move(*page.evaluate(ON_SCREEN, end), steps=3)
        page.mouse.up()

    drag([32, 24], [32, 24])
    expect(page.locator(".checklist")).to_contain_text("Ruin 1 (Chapel)")
    line.click()
    expect(page.get_by_text("Tap the map to place it.")).to_be_visible()
    drag([10, 24], [10, 24])
    expect(line).to_contain_text('10" from the left, 24" from the top, facing the right edge')
    drag([10, 24], [20, 20])
    expect(line).to_contain_text('20" from the left, 20" from the top')
    drag([27, 20], [20, 40])
    expect(line).to_contain_text("facing the bottom edge")
    for key in ("ArrowLeft", "r", "Enter"):
        page.locator(".map-window").press(key)
    expect(line).to_contain_text('19.5" from the left, 20" from the top, facing 195°')
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
