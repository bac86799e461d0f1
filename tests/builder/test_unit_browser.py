"""Taps that come faster than the site answers, and what a redraw leaves as it was."""

import pytest
from playwright.sync_api import expect

from tests.builder.conftest import add_unit, line, url

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 600)])
def test_quick_taps_all_count_and_the_player_keeps_their_place(
    new_page, owner, roster, width, height
):
    squad = add_unit(roster, "Line Squad")
    page = new_page(signed_in_as=owner, width=width, height=height)
    page.goto(url("line", roster, squad))
    options = page.locator("#unit-options")
    troopers = options.locator(f"#line-{line(roster, 'Trooper').id}")
    price = page.locator(".unit-pane-head .unit-price")

    def button(name):
        return troopers.get_by_role("button", name=name)

    held = []
    page.route("**/line/*/", lambda route: held.append(route), times=1)
    for name in ("One more", "One more", "Scattergun", "Service rifle", "Scattergun"):
        button(name).click()
    button("Arc gun").dblclick()
    button("One more").click()
    held[0].continue_()
    expect(price).to_contain_text(str(36 + 11 * 18 + 16 + 15))
    expect(troopers.get_by_role("spinbutton")).to_have_value("11")

    troopers.get_by_role("spinbutton").fill("9")
    page.keyboard.press("Enter")
    expect(price).to_contain_text(str(36 + 9 * 18 + 16 + 15))
    expect(troopers.get_by_role("spinbutton")).to_be_focused()

    options.locator("summary").first.click()
    horn = options.get_by_role("button", name="Signal horn")
    horn.scroll_into_view_if_needed()
    horn.focus()
    top = horn.bounding_box()["y"]
    page.keyboard.press("Space")
    expect(price).to_contain_text(str(36 + 9 * 18 + 16 + 15 + 10))
    expect(horn).to_be_focused()
    assert horn.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(options.locator("details").first).not_to_have_attribute("open", "")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_undo_waits_for_taps_that_are_being_saved(new_page, owner, roster):
    page = new_page(signed_in_as=owner, width=360)
    page.goto(url("line", roster, add_unit(roster, "Line Squad")))
    assert page.locator(".step-change bdi").bounding_box()["width"] > 50
    held = []
    page.route("**/line/*/", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="One more Trooper").click()
    page.get_by_role("button", name="Signal horn").first.click()
    page.locator("#undo").click()
    held[0].continue_()
    expect(page.get_by_text("Undid: Line Squad: took Signal horn")).to_be_visible()
    expect(page.locator(".unit-pane-head .unit-price")).to_contain_text(str(36 + 10 * 16))


def test_taps_that_could_not_be_sent_are_owned_up_to_and_sent_again(new_page, owner, roster):
    page = new_page(signed_in_as=owner)
    page.goto(url("line", roster, add_unit(roster, "Line Squad")))
    held = []
    page.route("**/line/*/", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="One more Trooper").click()
    page.get_by_role("button", name="Signal horn").first.click()
    held[0].abort()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".unit-pane-head .unit-price")).to_contain_text(str(36 + 10 * 16 + 10))
