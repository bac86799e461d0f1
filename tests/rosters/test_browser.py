"""The roster pages in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.rosters.conftest import url
from tests.rosters.samples import small_rosz

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

AS_DROPPED_FILE = """bytes => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(bytes)], "dropped.bin"));
  return transfer;
}"""


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_drop_a_file_and_reprice_a_unit_on_a_laptop(owner, new_page):
    page = new_page(signed_in_as=owner)
    page.goto("/rosters/")
    transfer = page.evaluate_handle(AS_DROPPED_FILE, list(small_rosz()))
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": transfer})
    total = page.locator(".editor-total .figure")
    expect(total).to_have_text("335")

    page.get_by_role("link", name="Line Squad").click()
    expect(page.locator(".editor-unit")).to_contain_text("Rivet gun")
    expect(page.locator(".editor-offer")).to_be_visible()
    page.get_by_label("Points", exact=True).fill("100")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Captain").click()
    assert "not saved" in asked.value.message
    page.get_by_role("button", name="Save").click()

    expect(total).to_have_text("310")
    expect(page.get_by_role("link", name="Line Squad")).to_contain_text("Repriced from 125")


def test_paste_correct_and_add_on_a_phone(owner, new_page):
    page = new_page(signed_in_as=owner, width=360, height=640)
    page.goto("/rosters/paste/")
    page.get_by_label("Your list").fill(f"{'W' * 100} - 120\n5x Scouts (70 pts)")
    page.get_by_role("button", name="Read the list").click()
    page.get_by_role("group", name="Unit 2").get_by_label("Points").fill("80")
    assert fits(page)
    page.get_by_role("button", name="Save the roster").click()

    page.get_by_role("link", name="Add a unit").click()
    expect(page.locator(".editor-list")).to_be_hidden()
    page.get_by_label("Name").fill("Tank")
    page.get_by_label("Points", exact=True).fill("200")
    assert fits(page)
    page.get_by_role("button", name="Add", exact=True).click()

    expect(page.locator(".editor-total .figure")).to_have_text("400")
    expect(page.get_by_role("link", name="Tank")).to_be_visible()
    assert fits(page)


def test_six_tabs_share_one_line_on_a_phone(owner, roster, new_page):
    page = new_page(signed_in_as=owner, width=360, height=640)
    page.goto(roster.get_absolute_url())
    tabs = page.get_by_role("navigation", name="Roster").get_by_role("link")
    tabs.filter(has_text="Loadouts").click()
    expect(page.locator(".roster-tabs [aria-current]")).to_have_text("Loadouts")
    page.evaluate("document.fonts.ready")
    boxes = [tab.bounding_box() for tab in tabs.all()]
    assert len(boxes) == 6 and len({box["y"] for box in boxes}) == 1 and fits(page)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_another_form_does_not_drop_typed_details_without_asking(owner, roster, new_page):
    page = new_page(signed_in_as=owner)
    page.goto(url("details", roster))
    page.get_by_label("Faction").click()
    page.get_by_label("Faction").fill("Typed")
    with page.expect_event("dialog"):
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Share by link").click(no_wait_after=True)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".roster-head")).to_contain_text("Typed")
